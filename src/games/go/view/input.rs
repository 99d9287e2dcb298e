//! What the page does with commands, changes of position and the worker's answers.

use super::analysis::{Analysis, Request};
use super::import::{changes, new_game};
use super::source::Source;
use super::ui::{OPPONENTS, OVERLAYS, Overlay, STRENGTHS, Seen, Ui};
use crate::games::go::Go;
use crate::games::go::op::Op;
use crate::games::go::point::{Color, Point, SIZES};
use crate::games::go::position::Position;
use crate::games::go::search::survey;
use crate::games::go::sgf::declared_encoding;
use crate::scene::{Host, Input};
use crate::{Game, Result, Text, text};
use serde::Deserialize;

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
            Input::Opened { .. } => {
                self.note_game();
                self.think(self.ui.seen.step == 0 && self.is_computers_turn());
            }
            Input::Changed { by_player } => self.changed(by_player),
            Input::Command(name, value) => self.command(name, value),
            Input::JobDone(name, Ok(answer)) => match (name, Analysis::deserialize(answer)) {
                ("move", Ok(analysis)) if self.ui.thinking => {
                    self.host.play(analysis.op());
                    self.ui.reply = Some((self.state.board.turn, analysis));
                }
                ("look", Ok(analysis)) => self.ui.analysis = Some(analysis),
                _ => {}
            },
            Input::JobDone(_, Err(cause)) => {
                self.ui.thinking = false;
                self.host.notice(cause.clone());
            }
            _ => {}
        }
    }

    fn is_computers_turn(&self) -> bool {
        self.ui.is_computers_turn(self.game, self.state)
    }

    /// Returns what was seen before.
    fn note_game(&mut self) -> Seen {
        let game = self.host.playthrough();
        let now = Seen { seed: game.spec().seed, step: game.ops().len(), timeline: game.timeline().to_vec() };
        std::mem::replace(&mut self.ui.seen, now)
    }

    fn changed(&mut self, by_player: bool) {
        let (showed_record, before) = (self.ui.source(self.game).is_some(), self.note_game());
        let Seen { seed, step, ref timeline } = self.ui.seen;
        if std::mem::take(&mut self.ui.recounting) {
            return;
        }
        if showed_record && by_player && seed != before.seed && step == 0 {
            // The page's New game keeps the spec, but these stones and this komi were the record's.
            return self.host.load(changes(&new_game(self.state.board.size(), 0)), Vec::new());
        }
        if !by_player && seed == before.seed && timeline.iter().zip(&before.timeline).any(|(now, then)| now != then) {
            self.ui.source = None;
        }
        if step != before.step + 1 {
            self.ui.reply = None;
        }
        let aimed = std::mem::take(&mut self.ui.aimed);
        self.ui.cursor = self.ui.cursor.filter(|point| !aimed && point.is_on(self.state.board.size()));
        // Scripts, links and the timeline get exactly the position that they asked for.
        let due = by_player && self.is_computers_turn();
        let (undone, watching) = (step + 1 == before.step && step > 0, self.ui.computer(self.game) == [true; 2]);
        if due && undone && !watching {
            self.host.seek(step - 1);
        } else if due && watching && !undone {
            self.think(false);
            self.ui.thinking = !self.game.is_over(self.state);
            self.host.after(WATCH_MILLIS, "watch", step);
        } else {
            self.think(due && !undone);
        }
    }

    /// Drops any thinking, then starts on the computer's move or on the overlay.
    fn think(&mut self, to_move: bool) {
        let (ui, board, is_over) = (&mut *self.ui, &self.state.board, self.game.is_over(self.state));
        let request = Request { playouts: ui.choices.playouts, seed: ui.seen.seed, ..Request::default() };
        let was_computers_move = ui.reply.as_ref().is_some_and(|(color, _)| *color != board.turn);
        self.host.cancel_jobs();
        (ui.thinking, ui.analysis) = (to_move && !is_over, None);
        let (job, request) = match ui.choices.overlay {
            _ if is_over => return,
            _ if to_move => ("move", Request { may_count: board.passes == 1 && !was_computers_move, ..request }),
            Overlay::None => return,
            Overlay::Search => ("look", Request { playouts: request.playouts.max(STRENGTHS[1]), ..request }),
            overlay => ("look", Request { playouts: 0, territory: overlay == Overlay::Territory, ..request }),
        };
        self.host.start_job(job, serde_json::json!(request));
    }

    fn command(&mut self, name: &str, value: &str) {
        let (size, choices) = (self.state.board.size(), &mut self.ui.choices);
        match name {
            "cursor" => self.move_cursor(value),
            "aim" => (self.ui.cursor, self.ui.aimed) = (Point::parse(value, size).ok(), true),
            "banner" => self.ui.banner_moved ^= true,
            "pass" => self.pass(),
            "resign" => self.resign(),
            "mark" => Point::parse(value, size).into_iter().for_each(|stone| self.mark(stone)),
            "move" => self.think(true),
            "watch" if self.ui.thinking && value.parse() == Ok(self.ui.seen.step) => self.think(true),
            "side" => {
                choices.computer =
                    OPPONENTS.iter().find(|option| option.0 == value).map_or([false; 2], |option| option.1);
                self.ui.source.iter_mut().for_each(|source| source.is_studied = false);
                self.think(self.is_computers_turn());
            }
            "overlay" => {
                choices.overlay =
                    OVERLAYS.iter().find(|option| option.0 == value).map_or(Overlay::None, |option| option.1);
                self.think(self.ui.thinking);
            }
            "strength" => {
                choices.playouts = value.parse().unwrap_or(choices.playouts);
                self.think(self.ui.thinking);
            }
            "size" => {
                self.start(value.parse().ok().filter(|size| SIZES.contains(size)).unwrap_or(size), self.game.handicap())
            }
            "handicap" => self.start(size, value.parse().unwrap_or(0)),
            "open" => self.host.open_file_with("opened", ".sgf", declared_encoding),
            "opened" => {
                self.attempt(text!("无法打开棋谱", "The record cannot be opened"), |this| this.open(value))
            }
            "save" => self.attempt(text!("无法保存棋谱", "The record cannot be saved"), Self::save),
            _ => {}
        }
    }

    fn attempt(&mut self, failure: Text, work: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(cause) = work(self) {
            self.host.notice(cause.within(&failure).text().clone());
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

    /// The pass that ends the game marks the stones that look dead.
    fn pass(&mut self) {
        let board = &self.state.board;
        self.host.play(if board.passes == 0 { Op::PASS } else { Op::closing(survey(self.state).all_dead(board)) });
    }

    /// The reader may give up while the computer thinks.
    fn resign(&mut self) {
        let turn = self.state.board.turn;
        self.host.play(Op::Resign(Some(if self.is_computers_turn() { !turn } else { turn })));
    }

    /// Counts a finished game again, with this chain's mark changed.
    fn mark(&mut self, stone: Point) {
        let (board, mut dead) = (&self.state.board, self.state.dead.clone());
        if board.passes < 2 {
            return;
        }
        if dead.contains(&stone) {
            dead.retain(|other| board.head(*other) != board.head(stone));
        } else {
            dead.push(stone);
        }
        self.ui.recounting = true;
        self.host.seek(self.ui.seen.step - 1);
        self.host.play(Op::closing(self.state.with_dead(&dead).dead));
    }

    fn start(&mut self, size: u8, handicap: u8) {
        let mut changes = changes(&new_game(size, handicap));
        if self.ui.source.as_ref().is_some_and(|source| source.seed == self.ui.seen.seed) {
            self.ui.seen.seed = crate::seed_after(self.ui.seen.seed, 1);
            changes.push(("seed".to_owned(), self.ui.seen.seed.into()));
        }
        self.host.load(changes, Vec::new());
        self.host.replaced(text!("已换一局。", "This is a new game."));
    }

    fn open(&mut self, text: &str) -> Result<()> {
        let source = Source::read(text, self.ui.seen.seed)?;
        let changes = changes(&source.import.opening);
        // A record that the rules refuse must not displace the one that is open.
        self.host.playthrough().spec().with(&changes)?;
        self.host.load(changes, source.import.ops.iter().map(Op::to_string).collect());
        source.caveat.iter().for_each(|caveat| self.host.notice(caveat.clone()));
        self.host.replaced(text!("已打开棋谱。", "The record is open."));
        self.ui.source = Some(source);
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        let (mut record, computer) = (self.state.record(), self.ui.computer(self.game));
        record.players = Color::BOTH.map(|color| if computer[color as usize] { "Ashdeck" } else { "" }.to_owned());
        if self.game.is_over(self.state) {
            record.result = self.state.result();
        }
        let sgf = match self.ui.source(self.game) {
            Some(source) => source.save(self.state, &record)?,
            None => record.write(),
        };
        self.host.download("go.sgf", sgf);
        Ok(())
    }
}
