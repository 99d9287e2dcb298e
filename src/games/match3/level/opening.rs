//! A level before its deal, and the checks that refuse one that cannot be played or won.

use super::cells::{Cells, SIDE, lines};
use super::field::{Field, board_bits};
use super::layout::Plot;
use super::{COLOUR_GOALS, Specials};
use crate::games::match3::spec::Settings;
use crate::games::match3::words::colour_name;
use crate::{Error, Result, Text, error, text};

pub(crate) struct Opening {
    pub(super) field: Field,
    /// The tiles whose colours are dealt.
    pub(super) dealt: Cells,
}

/// The first of `cells`, as a designer counts.
fn place(mut cells: Cells) -> Option<Text> {
    let (row, col) = cells.pop_first().map(|bit| (bit / SIDE + 1, bit % SIDE + 1))?;
    Some(text!("第 {row} 行第 {col} 列", "row {row}, column {col}"))
}

fn refuse_any(cells: Cells, path: &str, message: impl FnOnce(Text) -> Error) -> Result<()> {
    place(cells).map_or(Ok(()), |place| Err(message(place).at(path)))
}

impl Opening {
    pub fn new(settings: &Settings) -> Self {
        let mut plots = settings.plots.clone();
        plots.resize(settings.cells(), Plot::OPEN);
        let dealt = board_bits(settings).zip(&plots).filter_map(|(bit, plot)| plot.dealt.then_some(bit));
        Self { dealt: Cells::of(dealt), field: Field::load(settings, plots.iter().map(|plot| plot.cell)) }
    }

    pub fn check(&self, settings: &Settings) -> Result<()> {
        self.check_layout(settings)?;
        self.check_colour_goals(settings)?;
        let (field, goals, reach) = (&self.field, &settings.level.goals, self.reach(settings));
        let duties = [
            (goals.crates, "level.goals.crates", field.crates[0], reach.beside(), text!("木箱", "crate")),
            (goals.jelly, "level.goals.jelly", field.jelly, reach, text!("果冻", "jelly")),
        ];
        for (_, path, cells, reached, thing) in duties.into_iter().filter(|duty| duty.0) {
            if !cells.any() {
                return Err(error!("布局里没有{thing}", "the layout has no {thing}", thing = thing).at(path));
            }
            refuse_any(cells & !reached, path, |place| {
                error!(
                    "任何连线都碰不到{place}的{thing}，目标无法完成；请改布局，或打开特殊棋子",
                    "no line can ever reach the {thing} at {place}; change the layout, or turn on a special",
                    place = place,
                    thing = thing
                )
            })?;
        }
        Ok(())
    }

    fn check_layout(&self, settings: &Settings) -> Result<()> {
        const PATH: &str = "level.layout";
        let (types, least, mut fixed) = (settings.types, settings.min_run, self.field);
        fixed.tiles = fixed.tiles & !self.dealt;
        let unused = (types..8).fold(Cells::EMPTY, |cells, colour| cells | fixed.of_colour(colour));
        refuse_any(unused, PATH, |place| {
            error!(
                "{place}的颜色不在这一局的 {types} 种颜色之内（rules.types）",
                "the colour at {place} is not among this game's {types} (rules.types)",
                place = place
            )
        })?;
        refuse_any(fixed.runs(least), PATH, |place| {
            error!(
                "从{place}起，指定的颜色已经连成一线",
                "the fixed colours from {place} already make a line",
                place = place
            )
        })?;
        let ([across, down], rainbows) = (lines(self.field.tiles.pairs(), least), self.field.rainbows());
        let specials = self.field.specials();
        let combinations = specials.beside() & specials | rainbows.beside() & self.field.tiles;
        if !settings.level.layout.is_empty() && !(across | down | combinations).any() {
            return Err(error!(
                "没有哪里能让 {least} 枚棋子排成一线，一步也走不了",
                "there is no room for {least} tiles in a line, so no move can be made"
            )
            .at(PATH));
        }
        Ok(())
    }

    fn check_colour_goals(&self, settings: &Settings) -> Result<()> {
        let types = settings.types;
        for (colour, wanted) in (0..).zip(settings.level.goals.colours) {
            if wanted > 0 && colour >= types {
                let cause = error!(
                    "{name}不在这一局的 {types} 种颜色之内（rules.types）",
                    "{name} is not among this game's {types} colours (rules.types)",
                    name = colour_name(colour)
                );
                return Err(cause.at(COLOUR_GOALS[usize::from(colour)]));
            }
        }
        let cells = u64::from((self.field.tiles | self.field.crates[0]).count());
        let most = cells * u64::from(settings.cascade_cap) * u64::from(settings.move_count - settings.start_moves);
        let wanted: u64 = settings.level.goals.colours.iter().copied().map(u64::from).sum();
        if wanted > most {
            return Err(error!(
                "目标要消除 {wanted} 枚，但就算每层连锁都清空棋盘，也只能消除 {most} 枚",
                "the goals ask for {wanted} tiles, but clearing the whole board at every depth would give only {most}"
            )
            .at("level.goals"));
        }
        Ok(())
    }

    /// The cells that a run could ever hold, as crates break. Specials are taken to reach everywhere.
    fn reach(&self, settings: &Settings) -> Cells {
        if settings.level.specials != Specials::default() || self.field.specials().any() {
            return !Cells::EMPTY;
        }
        let mut open = self.field.tiles;
        loop {
            let [across, down] = lines(open.pairs(), settings.min_run);
            let broken = (across | down).beside() & self.field.crates[0] & !open;
            if !broken.any() {
                return across | down;
            }
            open = open | broken;
        }
    }
}
