//! The parts of a spec that the painter edits.

use crate::games::match3::cell::{Cell, Content, Power};
use crate::games::match3::level::layout::{self, Plot};
use crate::games::match3::level::{COLOUR_GOALS, Goals, LONGEST_SIDE, Specials};
use crate::games::match3::spec::Settings;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Draft {
    layout: Vec<String>,
    pub types: u8,
    pub moves: u32,
    pub specials: Specials,
    pub score: i64,
    pub goals: Goals,
}

fn row_text(row: &[Plot]) -> String {
    row.iter().filter_map(|plot| plot.symbol()).collect()
}

impl Draft {
    pub fn of(settings: &Settings) -> Self {
        let (level, mut plots) = (&settings.level, settings.plots.clone());
        plots.resize(settings.cells(), Plot::OPEN);
        Self {
            layout: plots.chunks(settings.cols.into()).map(row_text).collect(),
            types: settings.types,
            moves: settings.move_count,
            specials: level.specials,
            score: level.score,
            goals: level.goals,
        }
    }

    /// Row by row; empty only for a stored draft that makes no sense.
    pub fn plots(&self) -> Vec<Vec<Plot>> {
        layout::parse(&self.layout).unwrap_or_default()
    }

    /// Edits the layout. Its first crate or jelly brings that goal, and its last takes it away.
    fn redraw(&mut self, edit: impl FnOnce(&mut Vec<Vec<Plot>>)) {
        let holds = |plots: &[Vec<Plot>]| {
            let cells = || plots.iter().flatten().map(|plot| plot.cell);
            [cells().any(|cell| cell.layers() > 0), cells().any(|cell| cell.jelly)]
        };
        let mut plots = self.plots();
        let before = holds(&plots);
        edit(&mut plots);
        for ((goal, before), after) in
            [&mut self.goals.crates, &mut self.goals.jelly].into_iter().zip(before).zip(holds(&plots))
        {
            if before != after {
                *goal = after;
            }
        }
        self.layout = plots.iter().map(|row| row_text(row)).collect();
    }

    /// Jelly goes under what is there, and stays under what is painted, wherever a layout can say so.
    pub fn paint(&mut self, cell: usize, brush: Plot) {
        self.redraw(|plots| {
            let Some(plot) = plots.iter_mut().flatten().nth(cell) else { return };
            let on_jelly = |plot: Plot| Plot { cell: Cell { jelly: true, ..plot.cell }, ..plot };
            let layered = match brush {
                Plot::OPEN => brush,
                _ if brush.cell.jelly => on_jelly(*plot),
                _ if plot.cell.jelly => on_jelly(brush),
                _ => brush,
            };
            *plot = if layered.symbol().is_some() { layered } else { brush };
        });
    }

    /// Takes a control's value. `None` if either makes no sense.
    pub fn set(&mut self, name: &str, value: &str) -> Option<()> {
        let (on, side) = (value == "true", value.parse().ok().filter(|side| (3..=LONGEST_SIDE.into()).contains(side)));
        match name {
            "rows" => side.map(|rows| self.redraw(|plots| plots.resize(rows, vec![Plot::OPEN; plots[0].len()])))?,
            "cols" => {
                side.map(|cols| self.redraw(|plots| plots.iter_mut().for_each(|row| row.resize(cols, Plot::OPEN))))?
            }
            "types" => self.types = value.parse().ok()?,
            "moves" => self.moves = value.parse().ok()?,
            "score" => self.score = value.parse().ok()?,
            "line" => self.specials.line = on,
            "bomb" => self.specials.bomb = on,
            "colour" => self.specials.colour = on,
            "crates" => self.goals.crates = on,
            "jelly" => self.goals.jelly = on,
            _ => self.goals.colours[COLOUR_GOALS.iter().position(|path| *path == name)?] = value.parse().ok()?,
        }
        Some(())
    }

    pub fn changes(&self) -> Vec<(String, Value)> {
        let fields = [
            ("level.layout", json!(self.layout)),
            ("rules.types", json!(self.types)),
            ("params.moveCount", json!(self.moves)),
            ("rules.specials", json!(self.specials)),
            ("level.goals.score", json!(self.score)),
            ("level.goals.crates", json!(self.goals.crates)),
            ("level.goals.jelly", json!(self.goals.jelly)),
        ];
        let colours = COLOUR_GOALS.into_iter().zip(self.goals.colours.map(Value::from));
        fields.into_iter().chain(colours).map(|(path, value)| (path.to_owned(), value)).collect()
    }

    /// What can be painted: the colours are those of the game.
    pub fn brushes(&self) -> Vec<Plot> {
        let fixed = |colour| Plot {
            cell: Cell { content: Content::Tile { colour, power: Power::Plain }, jelly: false },
            dealt: false,
        };
        ".#~123-|*@".chars().filter_map(Plot::of).chain((0..self.types.min(8)).map(fixed)).collect()
    }
}
