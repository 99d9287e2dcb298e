//! What the page does with commands, changes of position and the worker's answers.

use super::analysis::{Analysis, request};
use super::import::{import, opening};
use super::{OPPONENTS, OVERLAYS, Overlay, STRENGTHS, Ui};
use crate::games::go::Go;
use crate::games::go::point::{Color, Point, SIZES, handicap_points};
use crate::games::go::position::Position;
use crate::games::go::score::{DEFAULT_KOMI, result_of};
use crate::games::go::search::survey;
use crate::games::go::sgf::{Record, no_record, trees};
use crate::scene::{Host, Input};
use crate::{Game, Result, text};

/// The least time between two moves that the reader only watches.
const WATCH_MILLIS: u32 = 350;

/// All that a reaction to one input needs.
pub(super) struct Reaction<'a, 'b> {
    pub game: &'a Go,
    pub state: &'a Position,
    pub ui: &'a mut Ui,
    pub host: &'a mut Host<'b>,
}

impl Reaction<'_, '_> {
    pub fn handle(&mut self, input: Input<'_>) {
        match input {
            Input::Opened { .. } => self.ui.ops_seen = self.host.playthrough().ops().len(),
            Input::Changed { by_player } => self.changed(by_player),
            Input::Command(name, value) => self.command(name, value),
            Input::JobDone("move", Ok(answer)) if self.ui.thinking => {
                let analysis = Analysis::read(answer);
                self.host.play(analysis.best);
                self.ui.reply = Some((self.state.board.turn, analysis));
            }
            Input::JobDone("look", Ok(answer)) => self.ui.analysis = Some(Analysis::read(answer)),
            Input::JobDone(_, Err(cause)) => {
                self.ui.thinking = false;
                self.host.notice(cause.clone());
            }
            _ => {}
        }
    }

    fn changed(&mut self, by_player: bool) {
        let ops = self.host.playthrough().ops().len();
        let before = std::mem::replace(&mut self.ui.ops_seen, ops);
        if ops != before + 1 {
            self.ui.reply = None;
        }
        let aimed = std::mem::take(&mut self.ui.aimed);
        self.ui.cursor = self.ui.cursor.filter(|point| !aimed && point.is_on(self.state.board.size()));
        // Scripts, links and the timeline get exactly the position that they asked for.
        let due = by_player && self.ui.is_computers_turn(self.state);
        let (undone, watching) = (ops + 1 == before && ops > 0, self.ui.computer == [true; 2]);
        if due && undone && !watching {
            self.host.seek(ops - 1);
        } else if due && watching && !undone {
            self.think(false);
            self.host.after(WATCH_MILLIS, "watch", ops);
        } else {
            self.think(due && !undone);
        }
    }

    /// Drops any thinking, then starts on the computer's move or on the overlay.
    fn think(&mut self, to_move: bool) {
        let (seed, ui) = (self.host.playthrough().spec().seed, &mut *self.ui);
        let is_over = self.game.is_over(self.state);
        self.host.cancel_jobs();
        (ui.thinking, ui.analysis) = (to_move && !is_over, None);
        match ui.overlay {
            _ if is_over => {}
            _ if to_move => self.host.start_job("move", request(ui.playouts, seed, false)),
            Overlay::None => {}
            Overlay::Search => self.host.start_job("look", request(ui.playouts.max(STRENGTHS[1]), seed, false)),
            overlay => self.host.start_job("look", request(0, seed, overlay == Overlay::Territory)),
        }
    }

    fn command(&mut self, name: &str, value: &str) {
        let size = self.state.board.size();
        match name {
            "cursor" => self.move_cursor(value),
            "aim" => (self.ui.cursor, self.ui.aimed) = (Point::parse(value, size).ok(), true),
            "pass" => self.pass(),
            "passAnyway" => self.host.play(Point::PASS),
            "move" => self.think(true),
            "watch" if value.parse() == Ok(self.ui.ops_seen) => self.think(self.ui.is_computers_turn(self.state)),
            "side" => {
                self.ui.computer =
                    OPPONENTS.iter().find(|option| option.0 == value).map_or([false; 2], |option| option.1);
                self.think(self.ui.is_computers_turn(self.state));
            }
            "overlay" => {
                self.ui.overlay =
                    OVERLAYS.iter().find(|option| option.0 == value).map_or(Overlay::None, |option| option.1);
                self.think(self.ui.thinking);
            }
            "strength" => {
                self.ui.playouts = value.parse().unwrap_or(self.ui.playouts);
                self.think(self.ui.thinking);
            }
            "size" => self.offer_game(
                value.parse().ok().filter(|size| SIZES.contains(size)).unwrap_or(size),
                self.game.handicap(),
            ),
            "handicap" => self.offer_game(size, value.parse().unwrap_or(0)),
            "newGame" => {
                self.ui.ops_seen = 0;
                self.host.load(std::mem::take(&mut self.ui.pending), Vec::new());
            }
            "open" => self.host.open_file("opened", ".sgf"),
            "opened" => {
                if let Err(cause) = self.open(value) {
                    self.host.notice(text!(
                        "无法打开棋谱：{cause}",
                        "The record cannot be opened: {cause}",
                        cause = cause.text()
                    ));
                }
            }
            "save" => self.save(),
            _ => {}
        }
    }

    fn move_cursor(&mut self, key: &str) {
        let size = self.state.board.size();
        let Some(cursor) = self.ui.cursor else {
            self.ui.cursor = Some(Point::at(size / 2, size / 2));
            return;
        };
        let side = ["ArrowDown", "ArrowLeft", "ArrowRight", "ArrowUp"].iter().position(|arrow| *arrow == key);
        self.ui.cursor = side.map(|side| cursor.sides()[side]).filter(|point| point.is_on(size)).or(Some(cursor));
    }

    /// Players used to agreeing on dead stones would otherwise lose a won game.
    fn pass(&mut self) {
        let board = &self.state.board;
        match survey(self.state).dead(board, !board.turn).first() {
            None => self.host.play(Point::PASS),
            Some(stone) => self.host.confirm(
                text!(
                    "对方在 {stone} 的棋子看来已死，但不提掉就算活棋。仍要停一手吗？",
                    "The stone on {stone} looks dead, but it counts as alive unless you capture it. Pass anyway?"
                ),
                "passAnyway",
            ),
        }
    }

    fn offer_game(&mut self, size: u8, handicap: u8) {
        self.ui.pending = match handicap_points(size, handicap) {
            Some(stones) => opening(size, 1, [stones, Vec::new()], Color::White),
            None => opening(size, DEFAULT_KOMI, Default::default(), Color::Black),
        };
        if self.state.moves() < 2 || self.game.is_over(self.state) {
            self.command("newGame", "");
        } else {
            self.host.confirm(text!("放弃这一局，重新开始吗？", "Give up this game and start a new one?"), "newGame");
        }
    }

    fn open(&mut self, text: &str) -> Result<()> {
        let mut games = trees(text);
        let tree = games.next().ok_or_else(no_record)??;
        let (changes, ops) = import(&Record::read(&tree)?)?;
        // A record is for reading; the computer joins in when asked.
        self.ui.computer = [false; 2];
        self.host.load(changes, ops);
        if tree.leaves > 1 || games.next().is_some() {
            self.host.notice(text!("只打开了第一局的主线。", "Only the main line of the first game was opened."));
        }
        Ok(())
    }

    fn save(&mut self) {
        let mut record = self.state.record();
        record.players =
            self.ui.computer.map(|is_computer| if is_computer { "Ashdeck".to_owned() } else { String::new() });
        if self.game.is_over(self.state) {
            record.result = result_of(self.state.lead());
        }
        self.host.download("go.sgf", record.write());
    }
}
