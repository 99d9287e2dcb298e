//! Routes clicks, drags, keys and controls to ops and view commands.

use super::Stage;
use crate::scene::{Action, Effect, Grip, Input, Phase, Point, Pointer, Region, Scene, Widget};

/// A press that has not ended.
pub(super) struct Press {
    region: Region,
    from: Point,
}

impl Stage {
    pub fn act(&mut self, action: &Action) {
        self.notice = None;
        match action {
            Action::Op(op) => self.carry_out(vec![Effect::Play(op.clone())]),
            Action::Command(name, value) => self.tell(Input::Command(name, value)),
        }
    }

    /// Uses the control with this id on the screen now showing; `value` is what it holds, if anything.
    pub fn use_control(&mut self, id: usize, value: Option<&str>) {
        let control = self.reel.current.all_controls().get(id).copied().filter(|control| control.enabled);
        let action = match (control.and_then(|control| control.action.clone()), value) {
            (Some(Action::Op(prefix)), Some(value)) => Action::op(format!("{prefix} {value}").trim()),
            (Some(Action::Command(name, _)), Some(value)) => Action::command(name, value),
            (Some(action), None) => action,
            (None, _) => return,
        };
        self.act(&action);
    }

    /// Returns whether the view has a use for the key.
    pub fn press_key(&mut self, key: &str) -> bool {
        let action = self.screen().keys.iter().find(|binding| binding.0 == key).map(|binding| binding.1.clone());
        action.inspect(|action| self.act(action)).is_some()
    }

    /// The board, or the figure control with this id.
    pub fn scene(&self, figure: Option<usize>) -> Option<&Scene> {
        let Some(id) = figure else { return Some(&self.screen().scene) };
        match &self.reel.current.all_controls().get(id)?.widget {
            Widget::Figure(scene) => Some(scene),
            _ => None,
        }
    }

    /// Handles the pointer at a place on the board or a figure. Returns whether anything may have changed.
    pub fn point(&mut self, figure: Option<usize>, phase: Phase, at: Point) -> bool {
        let under = self.scene(figure).and_then(|scene| scene.region_at(at)).cloned();
        if phase == Phase::Down {
            self.press = under.clone().map(|region| Press { region, from: at });
        }
        let Some(Press { region, from }) = &self.press else {
            let hover = under.filter(|_| phase == Phase::Move).map(|region| region.action);
            return self.hover(hover);
        };
        let (region, from) = (region.clone(), *from);
        if matches!(phase, Phase::Up | Phase::Cancel) {
            (self.press, self.situation.hover) = (None, None);
        }
        match &region.action {
            Action::Command(name, value) if region.grip != Grip::Click => {
                if phase == Phase::Down {
                    self.notice = None;
                }
                self.tell(Input::Pointer(Pointer { name, value, phase, from, at }));
            }
            action if phase == Phase::Up && under.is_some_and(|under| under.action == *action) => self.act(action),
            _ => return false,
        }
        true
    }

    fn hover(&mut self, action: Option<Action>) -> bool {
        let moved = self.situation.hover != action;
        if moved {
            self.situation.hover = action;
            self.redraw();
        }
        moved
    }

    pub fn is_hovering(&self) -> bool {
        self.situation.hover.is_some()
    }
}
