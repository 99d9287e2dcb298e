//! The commands. Their errors are the protocol's own English strings, which controllers match on.

use super::clock::Clock;
use super::handicap::free_points;
use crate::games::go::net::Net;
use crate::games::go::point::{Color, Point, SIZES, handicap_points};
use crate::games::go::position::Position;
use crate::games::go::score::{Compensation, DEFAULT_KOMI, parse_halves, result_of};
use crate::games::go::search::{Search, Settings, stream, survey_with};
use crate::games::go::sgf::{MOST_STEPS, Record, Step};
use crate::games::go::tools::records::read_sgf;
use clap::{Args, ValueEnum};
use std::path::Path;
use std::time::Instant;

pub(super) type Reply<T = String> = Result<T, String>;
type Command = fn(&mut Engine, &[&str]) -> Reply;

const COMMANDS: &[(&str, Command)] = &[
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("name", |_, _| Ok("Ashdeck".to_owned())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").to_owned())),
    ("known_command", |_, words| only(words).map(|name| find(name).is_some().to_string())),
    ("list_commands", |_, _| Ok(COMMANDS.iter().map(|command| command.0).collect::<Vec<_>>().join("\n"))),
    ("quit", Engine::quit),
    ("boardsize", Engine::boardsize),
    ("clear_board", |engine, _| engine.clear(engine.size())),
    ("komi", Engine::komi),
    ("play", Engine::play),
    ("genmove", Engine::genmove),
    ("reg_genmove", |engine, words| {
        Ok(engine.choose(only(words)?)?.map_or("resign".into(), |point| point.to_string()))
    }),
    ("undo", Engine::undo),
    ("final_score", Engine::final_score),
    ("final_status_list", Engine::final_status_list),
    ("time_settings", Engine::time_settings),
    ("time_left", Engine::time_left),
    ("fixed_handicap", Engine::fixed_handicap),
    ("place_free_handicap", Engine::place_free_handicap),
    ("set_free_handicap", Engine::set_free_handicap),
    ("showboard", |engine, _| Ok(format!("\n{}", engine.position.board.diagram()))),
    ("loadsgf", Engine::loadsgf),
    ("list_stones", |engine, words| Ok(vertices(engine.position.board.stones(color(only(words)?)?)))),
    ("all_legal", Engine::all_legal),
    ("captures", |engine, words| Ok(engine.position.board.captures[color(only(words)?)? as usize].to_string())),
];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Ko {
    /// Only retaking a ko at once
    Simple,
    /// Any move that brings back a position
    Positional,
}

/// What the protocol leaves to the rules. The defaults are those of `gnugo --chinese-rules`.
#[derive(Args, Clone, Copy)]
pub(super) struct Rules {
    /// Which repetitions `play` refuses; the engine's own moves never repeat a position
    #[arg(long, value_enum, default_value_t = Rules::default().ko)]
    pub ko: Ko,
    /// What White gets for a handicap of n stones
    #[arg(long, value_enum, default_value_t = Rules::default().compensation)]
    pub compensation: Compensation,
}

impl Default for Rules {
    fn default() -> Self {
        Self { ko: Ko::Simple, compensation: Compensation::N }
    }
}

pub(super) struct Player {
    pub net: &'static Net,
    pub settings: Settings,
    /// The budget once the game has a time limit.
    pub playouts_on_clock: u32,
    /// The playouts that find dead stones.
    pub playouts_to_score: u32,
    pub resign_below: u32,
    pub seed: u32,
}

pub(super) struct Engine {
    rules: Rules,
    player: Player,
    position: Position,
    clocks: [Option<Clock>; 2],
    pub has_quit: bool,
}

fn find(name: &str) -> Option<Command> {
    COMMANDS.iter().find(|command| command.0 == name).map(|command| command.1)
}

fn exactly<'a, const N: usize>(words: &[&'a str]) -> Reply<[&'a str; N]> {
    words.try_into().map_err(|_| format!("syntax error: expected {N} argument{}", if N == 1 { "" } else { "s" }))
}

fn only<'a>(words: &[&'a str]) -> Reply<&'a str> {
    exactly(words).map(|[word]| word)
}

fn color(word: &str) -> Reply<Color> {
    Color::parse(word).ok_or_else(|| "syntax error: expected black or white".to_owned())
}

fn number(word: &str) -> Reply<u32> {
    word.parse().map_err(|_| "syntax error: expected a whole number".to_owned())
}

fn vertices(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}

const DONE: Reply = Ok(String::new());

impl Engine {
    pub fn new(rules: Rules, player: Player) -> Self {
        Self { rules, player, position: Position::new(9, DEFAULT_KOMI), clocks: [None; 2], has_quit: false }
    }

    /// A command that fails changes nothing.
    pub fn execute(&mut self, name: &str, arguments: &[&str]) -> Reply {
        find(name).ok_or("unknown command")?(self, arguments)
    }

    fn size(&self) -> u8 {
        self.position.board.size()
    }

    fn quit(&mut self, _: &[&str]) -> Reply {
        self.has_quit = true;
        DONE
    }

    fn clear(&mut self, size: u8) -> Reply {
        self.position = Position::new(size, self.position.komi);
        self.clocks = self.clocks.map(|clock| clock.map(Clock::restarted));
        DONE
    }

    fn boardsize(&mut self, words: &[&str]) -> Reply {
        let size = u8::try_from(number(only(words)?)?).ok().filter(|size| SIZES.contains(size));
        self.clear(size.ok_or("unacceptable size")?)
    }

    fn komi(&mut self, words: &[&str]) -> Reply {
        // The protocol takes any float, and no board has this many points.
        let komi = only(words)?.parse::<f64>().map(|komi| komi.clamp(-10_000.0, 10_000.0).to_string());
        self.position.komi = komi.ok().and_then(|komi| parse_halves(&komi)).ok_or("syntax error: expected a number")?;
        DONE
    }

    /// Either side may be asked to move at any time.
    fn turned_to(&self, word: &str) -> Reply<Position> {
        let mut position = self.position.clone();
        (position.board.turn, position.superko) = (color(word)?, self.rules.ko == Ko::Positional);
        Ok(position)
    }

    /// Each move costs more than the last, so an endless run of passes must be stopped.
    fn before_move_by(&self, word: &str) -> Reply<Position> {
        if self.position.steps().len() >= MOST_STEPS {
            return Err(format!("illegal move: a game holds at most {MOST_STEPS} moves and set-up points"));
        }
        self.turned_to(word)
    }

    fn play(&mut self, words: &[&str]) -> Reply {
        let [who, vertex] = exactly(words)?;
        let mut position = self.before_move_by(who)?;
        let point = Point::parse(vertex, *SIZES.end()).map_err(|_| "syntax error: expected a vertex or pass")?;
        position.play(point).map_err(|_| "illegal move")?;
        self.position = position;
        DONE
    }

    fn genmove(&mut self, words: &[&str]) -> Reply {
        let who = only(words)?;
        let Some(point) = self.choose(who)? else { return Ok("resign".to_owned()) };
        self.position.push(Step::Move(color(who)?, point));
        Ok(point.to_string())
    }

    /// The engine's move, or `None` to resign. It keeps to superko, and so is legal under any server's rule.
    fn choose(&mut self, who: &str) -> Reply<Option<Point>> {
        let mut position = self.before_move_by(who)?;
        position.superko = true;
        let (player, started) = (&self.player, Instant::now());
        let clock = &mut self.clocks[position.board.turn as usize];
        let allowance = clock.map(|clock| clock.allowance(position.board.empties().len() as u32));
        let playouts = if clock.is_some() { player.playouts_on_clock } else { player.settings.playouts };
        let mut search = Search::new(
            player.net,
            &position,
            Settings { playouts, ..player.settings },
            stream(player.seed, &position),
        );
        search.run(|| allowance.is_none_or(|allowance| started.elapsed() < allowance));
        let (favourite, best) = (search.candidates()[0], search.best());
        if let Some(clock) = clock {
            clock.spend(started.elapsed());
        }
        let is_hopeless = search.playouts() >= 100 && favourite.win_permille < 10 * player.resign_below;
        Ok((!is_hopeless).then_some(best.point))
    }

    fn set_position(&mut self, position: Position, handicap: u16) {
        self.position = position;
        (self.position.handicap, self.position.compensation) = (handicap, self.rules.compensation);
    }

    fn undo(&mut self, _: &[&str]) -> Reply {
        let steps = self.position.steps();
        let last = steps.iter().rposition(|step| matches!(step, Step::Move(..))).ok_or("cannot undo")?;
        self.set_position(Position::after(self.size(), self.position.komi, &steps[..last]), self.position.handicap);
        DONE
    }

    fn all_legal(&mut self, words: &[&str]) -> Reply {
        let position = self.turned_to(only(words)?)?;
        Ok(vertices(Point::all(self.size()).filter(|point| position.check(*point).is_ok())))
    }

    fn dead_stones(&self) -> Vec<Point> {
        survey_with(&self.position, self.player.playouts_to_score).all_dead(&self.position.board)
    }

    /// An opponent may pass without capturing, so the dead stones come off first.
    fn final_score(&mut self, _: &[&str]) -> Reply {
        Ok(result_of(self.position.with_dead(&self.dead_stones()).lead()))
    }

    fn final_status_list(&mut self, words: &[&str]) -> Reply {
        let wanted = only(words)?;
        if !["alive", "dead", "seki"].contains(&wanted) {
            return Err("syntax error: expected alive, dead or seki".to_owned());
        }
        let (board, dead) = (&self.position.board, self.dead_stones());
        // A shared liberty that neither side can fill.
        let is_standoff = |point: &Point| {
            let touches = |color: Color| {
                point.sides().iter().any(|side| board.cell(*side) == color.into() && !dead.contains(side))
            };
            Color::BOTH.into_iter().all(|color| touches(color) && board.liberties_after(*point, color, 2) < 2)
        };
        let status = |head: Point| match () {
            () if dead.contains(&head) => "dead",
            () if board.liberties(head, 8).iter().any(is_standoff) => "seki",
            () => "alive",
        };
        let heads = Point::all(self.size()).filter(|point| board.head(*point) == *point && status(*point) == wanted);
        Ok(heads.map(|head| vertices(board.chain(head))).collect::<Vec<_>>().join("\n"))
    }

    fn time_settings(&mut self, words: &[&str]) -> Reply {
        let [main, period, stones] = exactly(words)?.map(number);
        self.clocks = [Clock::new(main?, period?, stones?); 2];
        DONE
    }

    fn time_left(&mut self, words: &[&str]) -> Reply {
        let [who, seconds, stones] = exactly(words)?;
        let (who, seconds, stones) = (color(who)?, number(seconds)?, number(stones)?);
        if let Some(clock) = &mut self.clocks[who as usize] {
            clock.set(seconds, stones);
        }
        DONE
    }

    fn place_handicap(&mut self, stones: &[Point]) -> Reply {
        if self.position.board.empties().len() < usize::from(self.size()).pow(2) {
            return Err("board not empty".to_owned());
        }
        self.set_position(Position::with_handicap(self.size(), self.position.komi, stones), stones.len() as u16);
        DONE
    }

    fn fixed_handicap(&mut self, words: &[&str]) -> Reply {
        let count = u8::try_from(number(only(words)?)?).ok();
        let stones = count.and_then(|count| handicap_points(self.size(), count)).ok_or("invalid number of stones")?;
        self.place_handicap(&stones)?;
        Ok(vertices(stones))
    }

    fn place_free_handicap(&mut self, words: &[&str]) -> Reply {
        let count =
            Some(number(only(words)?)? as usize).filter(|count| (2..usize::from(self.size()).pow(2)).contains(count));
        let stones = free_points(self.size(), count.ok_or("invalid number of stones")?);
        self.place_handicap(&stones)?;
        Ok(vertices(stones))
    }

    fn set_free_handicap(&mut self, words: &[&str]) -> Reply {
        let stones: Vec<Point> = words.iter().filter_map(|word| Point::parse(word, self.size()).ok()).collect();
        let is_fresh = |(index, stone): (usize, &Point)| *stone != Point::PASS && !stones[..index].contains(stone);
        let fits = stones.len() == words.len() && (2..usize::from(self.size()).pow(2)).contains(&stones.len());
        if fits && stones.iter().enumerate().all(is_fresh) {
            self.place_handicap(&stones)
        } else {
            Err("bad vertex list".to_owned())
        }
    }

    /// Loads the position before a move, or the last one, and answers with the colour to play.
    fn loadsgf(&mut self, words: &[&str]) -> Reply {
        // The protocol has no quotes, so a name with spaces comes as several words.
        let (file, before) = match words {
            [] => return Err("syntax error: expected a file and an optional move number".to_owned()),
            [file @ .., last] if !file.is_empty() && number(last).is_ok() => (file.join(" "), number(last)?),
            file => (file.join(" "), u32::MAX),
        };
        let unloadable = |cause| format!("cannot load file: {cause}");
        let mut record = read_sgf(Path::new(&file)).and_then(|text| Record::first(&text)).map_err(unloadable)?;
        let mut moves = record.steps.iter().enumerate().filter(|(_, step)| matches!(step, Step::Move(..)));
        if let Some((index, &Step::Move(color, _))) = moves.nth(before.saturating_sub(1) as usize) {
            record.steps.truncate(index);
            record.steps.push(Step::Turn(color));
        }
        record.replay().map_err(unloadable)?;
        let komi = record.komi.unwrap_or(self.position.komi);
        self.set_position(Position::after(record.size, komi, &record.steps), record.handicap);
        Ok(self.position.board.turn.word().to_owned())
    }
}
