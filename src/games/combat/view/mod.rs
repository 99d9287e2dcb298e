//! The combat page: the fight, the deck editor and the book's two experiments.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod arena;
mod art;
mod editor;
mod findings;
mod table;
mod words;

use super::tokens::Mark;
use super::{Combat, Cue, Op, State, policy};
use crate::scene::{Action, Align, Context, Control, Host, Input, Node, Scene, Screen, View};
use crate::{Result, Text, text};
use editor::Editor;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Ui {
    /// The row of experiment A that is laid out as a hand.
    order: usize,
    /// Whether a first tap only previews a card, if the player has said.
    previews: Option<bool>,
    editor: Editor,
    /// The slot of the card that a first tap has raised.
    #[serde(skip)]
    picked: Option<usize>,
}

impl Ui {
    /// A finger cannot hover, so on a phone it takes two taps unless the faces tell all.
    fn previews(&self, game: &Combat, narrow: bool) -> bool {
        self.previews.unwrap_or(narrow && !game.settings.is_plain())
    }

    fn card_action(&self, game: &Combat, narrow: bool, slot: usize) -> Action {
        match self.previews(game, narrow) && self.picked != Some(slot) {
            true => Action::command("pick", slot),
            false => Action::op(Op::Play(slot as u32)),
        }
    }
}

/// What each mark on the board means.
fn legend(game: &Combat) -> Scene {
    let [exposure, vigour] =
        [game.settings.vulnerable_permille, game.settings.weak_permille].map(|permille| f64::from(permille) / 10.0);
    let meanings = [
        (Mark::Damage, text!("伤害；4×3 是三击，每击 4 点", "Damage; 4×3 is three hits of 4")),
        (Mark::Block, text!("格挡：先于生命承受伤害", "Block: takes hits before HP does")),
        (Mark::Strength, text!("力量：加在每一击上", "Strength: added to every hit")),
        (
            Mark::Vulnerable,
            text!("易伤：这几回合受到 {exposure}% 的伤害", "Vulnerable: takes {exposure}% for so many turns"),
        ),
        (Mark::Weak, text!("虚弱：这几回合只打出 {vigour}% 的伤害", "Weak: deals {vigour}% for so many turns")),
        (Mark::Poison, text!("中毒：每回合扣这么多生命，再减 1", "Poison: loses so many HP a turn, then 1 fewer")),
        (Mark::Heal, text!("回复生命", "Heals you")),
        (Mark::Energy, text!("获得能量", "Gives energy")),
        (Mark::Draw, text!("抽牌", "Draws cards")),
        (Mark::Exhaust, text!("消耗：打出后离开本场战斗", "Exhaust: leaves the fight once played")),
    ];
    let description = Text::list(&meanings.clone().map(|(_, meaning)| meaning));
    let mut scene = Scene::new(320.0, 24.0 * meanings.len() as f32, description);
    for (row, (mark, meaning)) in meanings.into_iter().enumerate() {
        let y = 12.0 + 24.0 * row as f32;
        scene.add(art::mark(mark, 17.0).at(12.0, y));
        scene.add(Node::label(30.0, y, 13.0, meaning).align(Align::Left).fit(288.0));
    }
    scene
}

impl Combat {
    fn fight_screen(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let settings = &self.settings;
        let mut screen = Screen::new(table::draw(self, state, context), words::status(settings, state));
        let is_stuck = policy::distinct_plays(settings, state).next().is_none();
        let end = Control::button(self.describe(state, &Op::End), Action::op(Op::End));
        let mut buttons = vec![end.primary(is_stuck || context.hint == Some(Op::End)).enabled(!state.tally.over)];
        if context.ui.previews(self, context.narrow) {
            let slot = context.ui.picked.filter(|slot| settings.can_play(state, *slot));
            let play = Control::button(text!("打出", "Play card"), Action::command("play", ""));
            buttons.push(play.primary(slot.is_some()).enabled(slot.is_some()));
        }
        if context.show != Some("fight") {
            buttons.push(Control::button(text!("编辑牌库", "Edit deck"), Action::command("edit", "")));
            screen.aside = self.aside(context);
        }
        screen.controls = vec![Control::row(buttons)];
        let keys = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];
        for (key, slot) in keys.into_iter().zip(0..state.hand.len() as u32) {
            screen.on_key(key, Action::op(Op::Play(slot)));
        }
        screen.on_key("e", Action::op(Op::End));
        screen.millis = match context.cue {
            Some(Cue::Raised | Cue::Lunge) | None => 190,
            Some(Cue::Drawn(_) | Cue::Landed { .. }) => 320,
            Some(Cue::Struck(_) | Cue::Poisoned(_) | Cue::Reshuffled) => 420,
        };
        screen
    }

    /// The experiments are the book's figures, so they are folded away from any other kind of fight.
    fn aside(&self, context: &Context<'_, Self>) -> Vec<Control> {
        let mut aside = vec![Control::log(5)];
        let experiments = findings::both(self, context.ui.order);
        if self.settings.is_plain() {
            aside.extend(experiments);
        } else {
            aside.push(Control::figure(legend(self)));
            aside.push(Control::details(text!("书中的两个实验", "The book's two experiments"), experiments));
        }
        let (label, on) = (
            text!("点一下预览，再点一下打出", "One tap previews, a second plays"),
            context.ui.previews(self, context.narrow),
        );
        aside.push(Control::toggle(label, on, Action::command("previews", "")));
        aside
    }
}

impl View for Combat {
    type Ui = Ui;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        match context.show {
            Some("order") => findings::order_screen(&self.settings, context.ui.order),
            Some("first") => findings::turn_order_screen(self),
            show if show != Some("fight") && context.ui.editor.is_open => {
                context.ui.editor.screen(&self.settings, context.narrow)
            }
            _ => self.fight_screen(state, context),
        }
    }

    fn react(&self, _state: &State, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        match input {
            Input::Command("order", row) => ui.order = row.parse().unwrap_or(ui.order),
            Input::Pointer(pointer) => {
                ui.order = findings::reordered(&self.settings, ui.order, &pointer).unwrap_or(ui.order);
            }
            Input::Command("pick", slot) => ui.picked = slot.parse().ok(),
            Input::Command("play", _) => ui.picked.take().into_iter().for_each(|slot| host.play(Op::Play(slot as u32))),
            Input::Command("previews", on) => (ui.previews, ui.picked) = (Some(on == "true"), None),
            _ => {
                ui.picked
                    .take_if(|_| matches!(input, Input::Changed { .. } | Input::Hint(_) | Input::Command("edit", _)));
                ui.editor.react(&self.settings, input, host);
            }
        }
    }

    fn job(&self, _state: &State, _name: &str, request: &Value) -> Result<Value> {
        editor::rate(request)
    }

    fn remember(ui: &Ui) -> Value {
        json!(ui)
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        *ui = Ui::deserialize(memory).unwrap_or_default();
    }

    fn describe(&self, state: &State, op: &Op) -> Text {
        let Op::Play(slot) = *op else { return Text::new("结束回合", "End turn") };
        let Some(kind) = state.hand.get(slot as usize).map(|card| self.settings.kind(*card)) else {
            return self.refusal(state, slot);
        };
        let cost = kind.effect.cost;
        text!(
            "{card}（{cost} 点能量）：{effect}",
            "{card} ({cost} energy): {effect}",
            card = kind.name,
            effect = words::effect(&self.settings, state, slot as usize)
        )
    }

    fn sketch(&self, state: &State) -> Text {
        Text::each(|lang| {
            let mut lines = words::summary(&self.settings, state).get(lang).to_owned();
            for op in (0..state.hand.len() as u32).map(Op::Play) {
                lines += &format!("\n  {op}  {}", self.describe(state, &op).get(lang));
            }
            lines
        })
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        vec![Control::readouts(vec![
            (Text::new("各种顺序的伤害", "Damage by order"), Text::plain(&proxy["distinctDealt"])),
            (Text::new("最好与最差之差", "Best less worst"), Text::plain(&proxy["orderSpread"])),
        ])]
    }
}
