//! Aiming, by a pull or by keys.

use super::camera::direction;
use crate::games::chaos::arena::geometry::DEGREE;
use crate::games::chaos::arena::table::{Shot, Table};
use crate::games::chaos::arena::{Arena, State};
use crate::scene::{Action, Host, Input, Phase, Pointer, Screen};
use crate::text;

/// A pull shorter than the first is no shot, and one as long as the second is at full power.
const PULL: (f32, f32) = (12.0, 90.0);

#[derive(Default)]
pub(crate) struct Ui {
    /// The ball that is being pulled, or that a key would shoot.
    pub(super) selected: Option<usize>,
    pub(super) aim: Option<Shot>,
    pub(super) shows_twin: bool,
}

pub(super) fn bind_keys(screen: &mut Screen) {
    for (key, name, value) in [
        ("n", "next", 0),
        ("ArrowLeft", "turn", -2 * DEGREE),
        ("ArrowRight", "turn", 2 * DEGREE),
        ("Shift+ArrowLeft", "turn", -DEGREE / 5),
        ("Shift+ArrowRight", "turn", DEGREE / 5),
        ("ArrowUp", "power", 5),
        ("ArrowDown", "power", -5),
        (" ", "shoot", 0),
        ("Enter", "shoot", 0),
        ("Escape", "cancel", 0),
    ] {
        screen.on_key(key, Action::command(name, value));
    }
}

/// Where aiming by keys begins: at the nearest enemy, with full power.
fn first_aim(game: &Arena, table: &Table, ball: usize) -> Option<Shot> {
    let distance = |target: &usize| (table.bodies[*target].at - table.bodies[ball].at).length();
    let target = table.standing(&game.settings, 1 - table.side()).min_by_key(distance)?;
    Some(Shot { ball, angle: table.bearing(ball, target).coarse(), power: 100 })
}

impl Ui {
    pub(super) fn react(&mut self, game: &Arena, state: &State, input: Input<'_>, host: &mut Host<'_>) {
        let played = host.playthrough().ops();
        match input {
            Input::Changed { .. } => (self.selected, self.aim) = (None, None),
            Input::Command("twin", on) => self.shows_twin = on == "true",
            Input::Command("opponent", who) => {
                host.load(vec![("rules.opponent".to_owned(), who.into())], played.to_vec());
                host.replaced(text!("蓝方换人了。", "Blue has another player."));
            }
            _ if !game.takes_aim(state) => {}
            Input::Command(name, value) => self.press(game, state.table(), name, value.parse().unwrap_or(0), host),
            Input::Pointer(pointer) => self.pull(game, state.table(), pointer, host),
            _ => {}
        }
    }

    fn press(&mut self, game: &Arena, table: &Table, name: &str, amount: i32, host: &mut Host<'_>) {
        let own = || table.standing(&game.settings, table.side());
        self.aim = match (name, self.aim) {
            ("cancel", _) => None,
            (_, None) => self.selected.or(own().next()).and_then(|ball| first_aim(game, table, ball)),
            ("next", Some(aim)) => {
                own().find(|ball| *ball > aim.ball).or(own().next()).and_then(|ball| first_aim(game, table, ball))
            }
            ("turn", Some(aim)) => Some(Shot { angle: aim.angle.turned(amount), ..aim }),
            ("power", Some(aim)) => Some(Shot { power: (i32::from(aim.power) + amount).clamp(5, 100) as u8, ..aim }),
            ("shoot", Some(aim)) => return host.play(aim),
            (_, aim) => aim,
        };
        self.selected = self.aim.map(|aim| aim.ball);
    }

    fn pull(&mut self, game: &Arena, table: &Table, pointer: Pointer<'_>, host: &mut Host<'_>) {
        let Pointer { name, value, phase, from, at } = pointer;
        let is_own = |ball: &usize| table.standing(&game.settings, table.side()).any(|own| own == *ball);
        self.selected = value.parse().ok().filter(is_own).or(self.selected);
        let (x, y) = (at.x - from.x, at.y - from.y);
        let share = ((x * x + y * y).sqrt() - PULL.0) / (PULL.1 - PULL.0);
        self.aim = self.selected.filter(|_| share > 0.0 && phase != Phase::Cancel).map(|ball| Shot {
            ball,
            angle: direction(at, from, name == "upright"),
            power: (10.0 + 90.0 * share.min(1.0)) as u8,
        });
        if let (Phase::Up, Some(shot)) = (phase, self.aim) {
            host.play(shot);
        }
    }
}
