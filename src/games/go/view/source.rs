//! The SGF file that the reader opened. It is kept whole, so that saving loses nothing that it held.

use super::import::Import;
use crate::games::go::point::Color;
use crate::games::go::position::Position;
use crate::games::go::sgf::{Branch, Record, Revision, Step, no_record, revise, trees};
use crate::kernel::error::excerpt;
use crate::{Result, Text, text};

pub(super) struct Source {
    pub text: String,
    /// The seed of the game that shows it. New game draws another, and Undo brings this one back.
    pub seed: u32,
    /// Whether the computer sits out, as it does until the reader chooses a side.
    pub is_studied: bool,
    pub import: Import,
    pub record: Record,
    /// Game information with its labels.
    pub facts: Vec<(Text, Text)>,
    /// What the reader should know about the reading.
    pub caveat: Option<Text>,
}

impl Source {
    pub fn read(text: &str, seed: u32) -> Result<Self> {
        let mut games = trees(text);
        let tree = games.next().ok_or_else(no_record)??;
        let record = Record::read(&tree)?;
        let stated = |id| tree.get(id).map(str::trim).filter(|value| !value.is_empty());
        let labels = [
            ("PB", Color::Black.name()),
            ("PW", Color::White.name()),
            ("EV", text!("比赛", "Event")),
            ("DT", text!("日期", "Date")),
            ("RE", text!("结果", "Result")),
        ];
        let facts =
            labels.into_iter().filter_map(|(id, label)| Some((label, Text::plain(excerpt(stated(id)?))))).collect();
        let caveat = match stated("KM").filter(|_| record.komi.is_none()).map(excerpt) {
            Some(komi) => Some(text!(
                "看不懂贴目 KM[{komi}]，已改用默认值。",
                "KM[{komi}] is not a number, so the usual komi is used."
            )),
            None => (tree.leaves > 1 || games.next().is_some()).then(|| {
                text!(
                    "这里只显示第一局的主线；保存时其余内容都会保留。",
                    "Only the main line of the first game is shown. Saving keeps the rest."
                )
            }),
        };
        Ok(Self { text: text.to_owned(), seed, is_studied: true, import: Import::of(&record)?, record, facts, caveat })
    }

    /// How many of the game's moves, from the first, are the record's.
    fn moves_shared(&self, state: &Position) -> usize {
        let played =
            state.steps().iter().filter_map(|step| if let Step::Move(_, point) = step { Some(*point) } else { None });
        played.zip(&self.import.ops).take_while(|(point, op)| op.point() == Some(*point)).count()
    }

    /// Whether the reader has added nothing: the position is one of the record's, as it was counted.
    fn holds(&self, state: &Position) -> bool {
        self.moves_shared(state) == state.moves() as usize
            && state.resigned.is_none()
            && (state.board.passes < 2 || state.dead == self.import.end.dead)
    }

    pub fn starts_like(&self, opening: &Position) -> bool {
        let start = |Position { board, .. }: &Position| (board.size(), board.key(), board.turn);
        start(opening) == start(&self.import.opening)
    }

    /// The result that the record states, when the board shows its last position.
    pub fn result_at(&self, state: &Position) -> Option<Text> {
        let is_end = self.holds(state) && state.moves() as usize == self.import.ops.len();
        (is_end && !self.record.result.is_empty()).then(|| stated_result(&self.record))
    }

    /// The file, with any moves of the reader's as its main line. `game` is the record of `state`.
    pub fn save(&self, state: &Position, game: &Record) -> Result<String> {
        let komi = Some(state.komi).filter(|komi| *komi != self.import.opening.komi);
        if self.holds(state) {
            return revise(&self.text, &Revision { komi, branch: None });
        }
        // A closing pass carries the marks of dead stones, so a new count is a new move.
        let moves = state.moves() as usize;
        let shared = self.moves_shared(state).min(moves - usize::from(state.board.passes >= 2));
        let branch = Branch { after: self.import.moves_made[shared], game, first: game.steps.len() - (moves - shared) };
        let revised = revise(&self.text, &Revision { komi, branch: Some(branch) })?;
        if Record::first(&revised).and_then(|record| record.replay()).is_ok_and(|end| end.key() == state.board.key()) {
            return Ok(revised);
        }
        // No variation can replace a move in the root, so the two games become a collection.
        Ok(game.write() + &revise(&self.text, &Revision::default())?)
    }
}

/// `RE` in words.
fn stated_result(record: &Record) -> Text {
    let (Some(winner), Some((_, how))) = (record.winner(), record.result.split_once('+')) else {
        return match record.result.to_ascii_lowercase().as_str() {
            "0" | "draw" | "jigo" => text!("和棋", "The game is drawn"),
            "void" | "?" => text!("无胜负", "No result"),
            _ => Text::plain(excerpt(&record.result)),
        };
    };
    let (who, margin) = (winner.name(), excerpt(how.trim()));
    match margin.to_ascii_lowercase().as_str() {
        "r" | "resign" => text!("{who}中盘胜", "{who} wins by resignation", who = who),
        "t" | "time" => text!("{who}胜（对方超时）", "{who} wins on time", who = who),
        "f" | "forfeit" => text!("{who}胜（对方判负）", "{who} wins by forfeit", who = who),
        "" => text!("{who}胜", "{who} wins", who = who),
        _ => text!("{who}胜 {margin}", "{who} wins by {margin}", who = who),
    }
}
