//! How a game looks and how it turns input into ops.

use super::canvas::Action;
use super::control::Control;
use super::host::{Host, Input};
use super::screen::Screen;
use crate::{Game, Result, Text, error};
use serde_json::Value;

/// What a view may know besides the state.
#[non_exhaustive]
pub struct Context<'a, G: View> {
    /// The view's own state.
    pub ui: &'a G::Ui,
    /// Set on an animation frame; `None` on the position that the player acts on.
    pub cue: Option<&'a G::Cue>,
    /// The op that the page's Hint button suggests, to be shown on the board.
    pub hint: Option<G::Op>,
    /// The action of the region under the mouse.
    pub hover: Option<&'a Action>,
    /// True on a phone, where the board is about 340 pixels wide.
    pub narrow: bool,
    /// The one part of the page that an embed's `show` asks for. Draw the whole page for a name that you do not know.
    pub show: Option<&'a str>,
}

/// The presentation of a game. It holds no rule: all it can do to a game is play ops.
///
/// This is a view for the example of [`Game`].
///
/// ```
/// use ashdeck::scene::{Action, Area, Context, Ink, Node, Point, Scene, Screen, View};
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kernel/game_example.rs"));
///
/// impl View for Race {
///     type Ui = ();
///
///     fn draw(&self, state: &State, _context: &Context<'_, Self>) -> Screen {
///         let mut scene = Scene::new(360.0, 160.0, self.sketch(state));
///         let runner = Point::new(30.0 + 300.0 * f32::from(state.place.min(self.goal)) / f32::from(self.goal), 80.0);
///         // The key makes the runner glide from one screen to the next.
///         scene.add(Node::circle(runner.x, runner.y, 20.0).fill(Ink::Slate).key(1));
///         scene.on_click(Area::around(runner, 24.0), Action::op("roll"));
///         if self.is_over(state) {
///             scene.banner(text!("到了", "Home"), self.sketch(state));
///         }
///         Screen::new(scene, text!("点棋子掷骰。", "Click the runner to roll."))
///     }
///
///     fn sketch(&self, &State { place, .. }: &State) -> Text {
///         text!("在第 {place} 格", "On square {place}")
///     }
/// }
///
/// # fn main() {
/// let mut page = ashdeck::testing::Page::open::<Race>("{}");
/// page.click("roll");
/// assert_eq!(page.playthrough().ops(), ["roll"]);
/// ashdeck::testing::check_catalog(&ashdeck::Catalog::default().with::<Race>());
/// # }
/// ```
pub trait View: Game {
    /// Selection, menus, progress: state above the playthrough. It outlives a change of spec.
    type Ui: Default;

    /// The screen for a state.
    fn draw(&self, state: &Self::State, context: &Context<'_, Self>) -> Screen;

    /// Handles every input that is not already an op.
    fn react(&self, _state: &Self::State, _ui: &mut Self::Ui, _input: Input<'_>, _host: &mut Host<'_>) {}

    /// What a reload, or an undo of a replaced game, should bring back of `ui`: seats, settings, drafts.
    /// The page itself keeps the spec and the ops. It is asked after every input, so keep it small.
    fn remember(_ui: &Self::Ui) -> Value {
        Value::Null
    }

    /// Takes back what [`remember`](Self::remember) gave, perhaps in an earlier release. Ignore what makes no sense.
    /// The game is already in its place; after a reload, `Input::Opened { fresh: false }` follows.
    fn recall(_ui: &mut Self::Ui, _memory: &Value) {}

    /// True when the page should play the policy's op for a bot. It thinks in a worker, and undo
    /// steps back over its turns.
    fn is_bot_turn(&self, _state: &Self::State, _ui: &Self::Ui) -> bool {
        false
    }

    /// Slow work that [`Host::start_job`] asked for. It runs in a worker, on a copy of the position.
    fn job(&self, _state: &Self::State, name: &str, _request: &Value) -> Result<Value> {
        Err(error!("没有名为 {name} 的任务", "there is no job called {name}"))
    }

    /// An op in players' words, for hints and the list of moves.
    fn describe(&self, _state: &Self::State, op: &Self::Op) -> Text {
        Text::plain(op)
    }

    /// The position as plain text, for `ashdeck play`. It shows only what the seat to move can see.
    fn sketch(&self, state: &Self::State) -> Text;

    /// The result of the game's own [`Game::proxy`] for readers. A page shows the default proxy by itself.
    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        vec![Control::code(Text::plain(proxy))]
    }
}
