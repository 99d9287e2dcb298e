//! `go match`: two GTP programs play, and our rules referee.

use super::opponent::Opponent;
use super::records::read_sgf;
use crate::games::go::move_limit;
use crate::games::go::point::{Color, Point};
use crate::games::go::position::Position;
use crate::games::go::score::{halves, parse_halves, result_of};
use crate::games::go::sgf::{Record, illegal_move};
use crate::lab::stats::interval::wilson;
use crate::terminal::files::{about, print, write_whole};
use crate::terminal::{Context, Verdict};
use crate::{Error, Result, error, text};
use clap::{Args, value_parser};
use serde_json::json;
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args)]
#[command(after_help = "Both programs start afresh for each game, with {game} in a command replaced by its number.
Games are scored by area with every stone alive. An illegal move, an exit or silence forfeits a game.

Example:
  ashdeck go match 'ashdeck go gtp mcts --seed {game}' \\
    'gnugo --mode gtp --chinese-rules --capture-all-dead --positional-superko --seed {game}'")]
pub(in crate::games::go) struct Match {
    /// The command of the program that has Black in odd games; the score is its own
    first: String,
    /// The command of the other program
    second: String,
    /// How many games to play
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Lines on the board
    #[arg(long, default_value_t = 9, value_parser = value_parser!(u8).range(5..=19))]
    size: u8,
    /// The points that White is given
    #[arg(long, default_value = "7.5", allow_negative_numbers = true, value_parser = |text: &str| parse_halves(text).ok_or("expected a number"))]
    komi: i32,
    /// The folder for the SGF files
    #[arg(long, value_name = "DIR", default_value = "match")]
    out: PathBuf,
    /// Count the games already in that folder, and play only the missing ones
    #[arg(long)]
    resume: bool,
    /// How long to wait for an answer
    #[arg(long, value_name = "SECONDS", default_value_t = 600, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
    /// Print the score as JSON
    #[arg(long)]
    json: bool,
}

/// The first program's results.
#[derive(Default)]
struct Score {
    /// Its wins as Black and as White.
    wins: [u32; 2],
    losses: u32,
    draws: u32,
    forfeits: u32,
    distinct: HashSet<Vec<(Color, Point)>>,
}

impl Match {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let file = |number: u32| self.out.join(format!("game-{number:04}.sgf"));
        if let Some(path) = (1..=self.games.min(10_000)).map(file).find(|path| !self.resume && path.exists()) {
            return Err(about(
                &path,
                error!("文件已存在；请加 --resume，或换一个 --out", "it exists; add --resume or choose another --out"),
            ));
        }
        let mut score = Score::default();
        for number in 1..=self.games {
            let (path, own) = (file(number), if number % 2 == 1 { Color::Black } else { Color::White });
            let record = if path.exists() {
                Record::first(&read_sgf(&path)?).map_err(|cause| about(&path, cause))?
            } else {
                let record = self.play(number, own, context)?;
                write_whole(&path, record.write().as_bytes())?;
                record
            };
            score.add(&record, own);
            let ([black, white], result, wins, losses) = (&record.players, &record.result, score.won(), score.losses);
            context.say(&text!(
                "第 {number} 局：{black}（黑）对 {white}（白），{result}；比分 {wins}–{losses}",
                "game {number}: {black} (B) against {white} (W), {result}; score {wins}–{losses}"
            ));
        }
        print(&format!("{}\n", score.report(self.json, context)))?;
        Ok(Verdict::Passed)
    }

    /// A program that cannot even be set up is bad input rather than a lost game.
    fn seat(&self, command: &str, number: u32) -> Result<(Opponent, String)> {
        let set_up = || {
            let patience = Duration::from_secs(self.timeout.into());
            let mut program = Opponent::start(&command.replace("{game}", &number.to_string()), patience)?;
            let name = program.ask("name")?;
            for order in
                [format!("boardsize {}", self.size), "clear_board".to_owned(), format!("komi {}", halves(self.komi))]
            {
                program.ask(&order)?;
            }
            Ok((program, name))
        };
        set_up().map_err(|cause: Error| cause.at(command))
    }

    fn play(&self, number: u32, first_color: Color, context: &Context<'_>) -> Result<Record> {
        let mut seats = [self.seat(&self.first, number)?, self.seat(&self.second, number)?];
        seats.rotate_left(first_color as usize);
        let mut position = Position::new(self.size, self.komi);
        let result = loop {
            if position.board.passes >= 2 || position.moves() >= move_limit(self.size) {
                break result_of(position.lead());
            }
            match one_move(&mut position, &mut seats) {
                Ok(true) => {}
                Ok(false) => break format!("{}+R", (!position.board.turn).letter()),
                Err((loser, cause)) => {
                    context.say(&text!(
                        "{who}判负：{cause}",
                        "{who} forfeits: {cause}",
                        who = loser.name(),
                        cause = cause.text()
                    ));
                    break format!("{}+F", (!loser).letter());
                }
            }
        };
        Ok(Record { players: seats.map(|seat| seat.1), result, ..position.record() })
    }
}

/// Whether the game goes on, which it does unless the mover resigns; or who is at fault.
fn one_move(position: &mut Position, seats: &mut [(Opponent, String); 2]) -> Result<bool, (Color, Error)> {
    let (color, number) = (position.board.turn, position.moves() + 1);
    let answer = seats[color as usize].0.ask(&format!("genmove {}", color.word())).map_err(|cause| (color, cause))?;
    if answer.eq_ignore_ascii_case("resign") {
        return Ok(false);
    }
    let point = Point::parse(&answer, position.board.size()).map_err(|cause| (color, cause))?;
    position.play(point).map_err(|rule| (color, illegal_move(number, color, point, rule)))?;
    seats[!color as usize].0.ask(&format!("play {} {point}", color.word())).map_err(|cause| (!color, cause))?;
    Ok(true)
}

impl Score {
    fn won(&self) -> u32 {
        self.wins[0] + self.wins[1]
    }

    fn add(&mut self, record: &Record, own: Color) {
        match record.winner() {
            Some(winner) if winner == own => self.wins[own as usize] += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
        self.forfeits += u32::from(record.result.ends_with("+F"));
        self.distinct.insert(record.moves().collect());
    }

    fn report(&self, as_json: bool, context: &Context<'_>) -> String {
        let Self { wins: [black, white], losses, draws, forfeits, .. } = *self;
        let (wins, distinct) = (self.won(), self.distinct.len());
        let games = wins + losses + draws;
        let points = f64::from(wins) + f64::from(draws) / 2.0;
        let (rate, [low, high]) = (points / f64::from(games), wilson(points, games.into()).unwrap_or([0.0, 1.0]));
        if as_json {
            let report = json!({
                "games": games, "distinct": distinct, "wins": wins, "winsAsBlack": black, "winsAsWhite": white,
                "losses": losses, "draws": draws, "forfeits": forfeits, "rate": rate, "interval": [low, high],
            });
            return report.to_string();
        }
        let [rate, low, high] = [rate, low, high].map(|share| share * 100.0);
        let report = text!(
            "第一个程序 {games} 局胜 {wins} 局（执黑 {black}，执白 {white}）：{rate:.1}%，95% 区间 {low:.1}–{high:.1}%\n不同的对局 {distinct}，和棋 {draws}，判负 {forfeits}",
            "The first program won {wins} of {games} ({black} as Black, {white} as White): {rate:.1}%, 95% interval {low:.1}–{high:.1}%\nDistinct games {distinct}, draws {draws}, forfeits {forfeits}"
        );
        report.get(context.lang).to_owned()
    }
}
