//! A game's view with its type erased, holding the view's own state.

use super::{Action, Context, Control, Host, Input, Screen, View};
use crate::kernel::position::{Position, Typed};
use crate::{Playthrough, Result, Text};
use serde_json::Value;

/// What the page knows that affects the drawing.
#[derive(Clone, Default)]
pub(crate) struct Situation {
    pub hint: Option<String>,
    pub hover: Option<Action>,
    pub narrow: bool,
    pub show: Option<String>,
}

pub(crate) trait Presenter {
    fn draw(&self, position: &dyn Position, situation: &Situation) -> Result<Screen>;
    fn react(&mut self, position: &dyn Position, input: Input<'_>, host: &mut Host<'_>);
    fn remember(&self) -> Value;
    fn recall(&mut self, memory: &Value);
    fn is_bot_turn(&self, position: &dyn Position) -> bool;
    fn job(&self, position: &dyn Position, name: &str, request: &Value) -> Result<Value>;
    fn describe(&self, position: &dyn Position, op: &str) -> Text;
    fn sketch(&self, position: &dyn Position) -> Text;
    fn show_proxy(&self, position: &dyn Position, proxy: &Value) -> Vec<Control>;
}

impl dyn Presenter {
    /// Goes back to the player's last decision, past any turns of a bot.
    pub fn take_back(&self, game: &mut Playthrough) {
        while game.undo() && self.is_bot_turn(game.position()) {}
    }
}

struct Presented<G: View>(G::Ui);

pub(crate) fn of<G: View>() -> Box<dyn Presenter> {
    Box::new(Presented::<G>(G::Ui::default()))
}

impl<G: View> Presenter for Presented<G> {
    fn draw(&self, position: &dyn Position, situation: &Situation) -> Result<Screen> {
        let Typed { game, state, cue } = Typed::<G>::of(position);
        let hint = situation.hint.as_ref().and_then(|op| game.parse(op).ok());
        Ok(game.draw(
            state,
            &Context {
                ui: &self.0,
                cue: cue.as_ref(),
                hint,
                hover: situation.hover.as_ref(),
                narrow: situation.narrow,
                show: situation.show.as_deref(),
            },
        ))
    }

    fn react(&mut self, position: &dyn Position, input: Input<'_>, host: &mut Host<'_>) {
        let typed = Typed::<G>::of(position);
        typed.game.react(&typed.state, &mut self.0, input, host);
    }

    fn remember(&self) -> Value {
        G::remember(&self.0)
    }

    fn recall(&mut self, memory: &Value) {
        G::recall(&mut self.0, memory);
    }

    fn is_bot_turn(&self, position: &dyn Position) -> bool {
        let typed = Typed::<G>::of(position);
        !position.is_over() && typed.game.is_bot_turn(&typed.state, &self.0)
    }

    fn job(&self, position: &dyn Position, name: &str, request: &Value) -> Result<Value> {
        let typed = Typed::<G>::of(position);
        typed.game.job(&typed.state, name, request)
    }

    fn describe(&self, position: &dyn Position, op: &str) -> Text {
        let typed = Typed::<G>::of(position);
        typed.game.parse(op).map_or_else(|_| Text::plain(op), |op| typed.game.describe(&typed.state, &op))
    }

    fn sketch(&self, position: &dyn Position) -> Text {
        let typed = Typed::<G>::of(position);
        typed.game.sketch(&typed.state)
    }

    fn show_proxy(&self, position: &dyn Position, proxy: &Value) -> Vec<Control> {
        Typed::<G>::of(position).game.show_proxy(proxy)
    }
}
