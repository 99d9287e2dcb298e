//! Drags, taps and keys, turned into swaps.

use super::frame::Frame;
use crate::games::match3::board::Swap;
use crate::games::match3::{Match3, Op};
use crate::scene::{Action, Input, Phase, Pointer, Screen};

/// The share of a cell that a drag must cover to be a swap and not a tap.
const DRAG_THRESHOLD: f32 = 0.35;

/// What the player has in hand, part-way through a swap.
#[derive(Default)]
pub(super) struct Hand {
    pub selected: Option<u16>,
    /// The keyboard's place; hidden while the pointer is in use.
    pub cursor: Option<u16>,
    /// Whether the press under way has already made its swap.
    drag_spent: bool,
}

pub(super) fn bind_keys(screen: &mut Screen, holding: bool) {
    let arrows = [
        ("ArrowUp", "Shift+ArrowUp", "up"),
        ("ArrowDown", "Shift+ArrowDown", "down"),
        ("ArrowLeft", "Shift+ArrowLeft", "left"),
        ("ArrowRight", "Shift+ArrowRight", "right"),
    ];
    for (plain, shifted, way) in arrows {
        screen.on_key(plain, Action::command(if holding { "push" } else { "move" }, way));
        screen.on_key(shifted, Action::command("push", way));
    }
    screen.on_key(" ", Action::command("pick", ""));
    screen.on_key("Enter", Action::command("pick", ""));
    if holding {
        screen.on_key("Escape", Action::command("drop", ""));
    }
}

pub(super) fn neighbour(rows: u16, cols: u16, cell: u16, way: &str) -> Option<u16> {
    match way {
        "up" => cell.checked_sub(cols),
        "down" => (cell / cols + 1 < rows).then_some(cell + cols),
        "left" => (!cell.is_multiple_of(cols)).then(|| cell - 1),
        _ => (cell % cols + 1 < cols).then_some(cell + 1),
    }
}

fn beside(game: &Match3, cell: u16, way: &str) -> Option<u16> {
    neighbour(game.settings.rows.into(), game.settings.cols.into(), cell, way)
}

fn swap(a: u16, b: u16) -> Op {
    Op([a.min(b), a.max(b)])
}

impl Hand {
    /// The op that the input completes, if any.
    pub(super) fn react(&mut self, game: &Match3, input: Input<'_>) -> Option<Op> {
        let here = self.cursor.or(self.selected).unwrap_or(0);
        match input {
            Input::Pointer(pointer) => return self.point(game, &pointer),
            Input::Changed { .. } => {
                (self.selected, self.cursor) =
                    (None, self.cursor.filter(|cell| usize::from(*cell) < game.settings.cells()))
            }
            Input::Command("move", way) => {
                self.cursor = Some(self.cursor.and_then(|cell| beside(game, cell, way)).unwrap_or(here))
            }
            Input::Command("pick", _) => {
                (self.cursor, self.selected) = (Some(here), self.selected.is_none().then_some(here))
            }
            Input::Command("drop", _) => self.selected = None,
            Input::Command("push", way) => {
                self.cursor = Some(here);
                return beside(game, here, way).map(|other| swap(here, other));
            }
            _ => {}
        }
        None
    }

    fn point(&mut self, game: &Match3, pointer: &Pointer<'_>) -> Option<Op> {
        let cell: u16 = pointer.value.parse().ok().filter(|cell| usize::from(*cell) < game.settings.cells())?;
        let (dx, dy) = (pointer.at.x - pointer.from.x, pointer.at.y - pointer.from.y);
        match pointer.phase {
            Phase::Down => (self.drag_spent, self.cursor) = (false, None),
            _ if self.drag_spent => {}
            Phase::Move | Phase::Up if dx.abs().max(dy.abs()) > Frame::of(&game.settings).side * DRAG_THRESHOLD => {
                self.drag_spent = true;
                let way = if dx.abs() > dy.abs() {
                    ["left", "right"][usize::from(dx > 0.0)]
                } else {
                    ["up", "down"][usize::from(dy > 0.0)]
                };
                return beside(game, cell, way).map(|other| swap(cell, other));
            }
            Phase::Up => match self.selected.take() {
                Some(first) if Swap::between([first, cell], game.settings.cols).is_some() => {
                    return Some(swap(first, cell));
                }
                first => self.selected = (first != Some(cell)).then_some(cell),
            },
            Phase::Move | Phase::Cancel => {}
        }
        None
    }
}
