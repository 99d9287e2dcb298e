//! A page without the browser: a playthrough, its view and the animation between positions.
//!
//! Everything that a page decides is decided here, so it can be tested natively. The JS shell only
//! forwards input, renders `chrome` and carries out the effects that need a browser.

pub(crate) mod chrome;
mod input;
mod reel;

use crate::kernel::log::Detail;
use crate::kernel::save;
use crate::kernel::shelf::Opened;
use crate::scene::presenter::{Presenter, Situation};
use crate::scene::{Device, Effect, Host, Input, Screen};
use crate::{Catalog, Outcome, Playthrough, Result, Spec, Text, error};
use reel::Reel;

/// Who moves next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    Player,
    /// The page should now fetch the policy's op and play it.
    Bot,
    /// A bot, in a position that a script, a link or the timeline chose. It waits to be let go on.
    HeldBot,
}

pub(crate) struct Stage {
    pub catalog: Catalog,
    pub playthrough: Playthrough,
    pub presenter: Box<dyn Presenter>,
    pub reel: Reel,
    /// Requests that only a browser can carry out.
    pub effects: Vec<Effect>,
    pub notice: Option<Text>,
    device: Box<dyn Device>,
    situation: Situation,
    press: Option<input::Press>,
    /// Whether the last change came from play. Bots answer only then, so that a script or a link
    /// gets exactly the position that it asked for.
    by_player: bool,
    /// Rises with each change of position, so that a late answer from a worker can be dropped.
    pub revision: u32,
}

impl Stage {
    pub fn new(catalog: Catalog, spec: &Spec, ops: Vec<String>, device: Box<dyn Device>) -> Result<Self> {
        let presenter = catalog.presenter(spec)?;
        let playthrough = save::replay(spec, Some(ops), Detail::Frames)?;
        let situation = Situation::default();
        let reel = Reel::new(presenter.draw(playthrough.position(), &situation)?);
        Ok(Self {
            catalog,
            playthrough,
            presenter,
            reel,
            effects: Vec::new(),
            notice: None,
            device,
            situation,
            press: None,
            by_player: true,
            revision: 0,
        })
    }

    /// Tells the view that the page is open. A page that shows a chosen position stays on it.
    pub fn open(&mut self) {
        let (spec, at_start) = (self.playthrough.spec(), self.playthrough.ops().is_empty());
        let fresh = at_start && self.catalog.spec(&spec.facts().id).is_ok_and(|default| default.json() == spec.json());
        self.by_player = at_start;
        self.tell(Input::Opened { fresh });
        self.reel.advance(f32::INFINITY);
    }

    /// The screen that takes input.
    pub fn screen(&self) -> &Screen {
        self.reel.last()
    }

    /// Replaces the game with `ops` on `spec`, or with the policy's game if there are none.
    pub fn load(&mut self, spec: &Spec, ops: Option<Vec<String>>, by_player: bool) -> Result<()> {
        let (own, other) = (&self.playthrough.spec().facts().id, &spec.facts().id);
        if own != other {
            return Err(error!(
                "这是 {other} 的规格，而本页是 {own}",
                "this spec is for {other}, but the page plays {own}"
            ));
        }
        self.playthrough = save::replay(spec, ops, Detail::Frames)?;
        self.changed(by_player);
        Ok(())
    }

    /// Opens the text of a spec or a save.
    pub fn load_text(&mut self, text: &str, by_player: bool) -> Result<()> {
        let Opened { spec, ops } = self.catalog.shelf.open(text)?;
        self.load(&spec, Some(ops.unwrap_or_default()), by_player)
    }

    pub fn step(&mut self, op: &str, by_player: bool) -> Result<()> {
        let outcome = self.playthrough.step(op)?;
        if outcome != Outcome::Ignored {
            self.changed(by_player);
        }
        if let Outcome::Refused(reason) = outcome {
            self.notice = Some(reason);
        }
        Ok(())
    }

    pub fn seek(&mut self, step: usize, by_player: bool) {
        self.playthrough.seek(step);
        self.changed(by_player);
    }

    pub fn take_back(&mut self) {
        self.presenter.take_back(&mut self.playthrough);
        self.changed(true);
    }

    pub fn turn(&self) -> Turn {
        match self.presenter.is_bot_turn(self.playthrough.position()) {
            false => Turn::Player,
            true if self.by_player => Turn::Bot,
            true => Turn::HeldBot,
        }
    }

    pub fn show_hint(&mut self, op: Option<String>) {
        self.notice = Some(match &op {
            Some(op) => {
                let words = self.presenter.describe(self.playthrough.position(), op);
                crate::text!("提示：{words}", "Hint: {words}", words = words)
            }
            None => crate::text!("这里没有可提示的走法。", "There is no move to suggest here."),
        });
        self.situation.hint = op.clone();
        match op {
            Some(op) => self.tell(Input::Hint(&op)),
            None => self.redraw(),
        }
    }

    pub fn set_narrow(&mut self, narrow: bool) {
        if std::mem::replace(&mut self.situation.narrow, narrow) != narrow {
            self.redraw();
            self.reel.advance(f32::INFINITY);
        }
    }

    fn changed(&mut self, by_player: bool) {
        self.revision += 1;
        (self.by_player, self.notice, self.situation.hint) = (by_player, None, None);
        let frames = self.playthrough.take_frames();
        let effects = self.react(Input::Changed { by_player });
        let positions = frames.iter().map(|frame| &**frame).chain([self.playthrough.position()]);
        match positions.map(|position| self.presenter.draw(position, &self.situation)).collect() {
            Ok(screens) => self.reel.play(screens),
            Err(cause) => self.notice = Some(cause.text().clone()),
        }
        self.carry_out(effects);
    }

    /// Passes input to the view and does what it asks.
    pub fn tell(&mut self, input: Input<'_>) {
        let effects = self.react(input);
        let revision = self.revision;
        self.carry_out(effects);
        if self.revision == revision {
            self.redraw();
        }
    }

    fn react(&mut self, input: Input<'_>) -> Vec<Effect> {
        let mut host = Host { device: &mut *self.device, playthrough: &self.playthrough, effects: Vec::new() };
        self.presenter.react(self.playthrough.position(), input, &mut host);
        host.effects
    }

    fn redraw(&mut self) {
        match self.presenter.draw(self.playthrough.position(), &self.situation) {
            Ok(screen) => self.reel.amend(screen),
            Err(cause) => self.notice = Some(cause.text().clone()),
        }
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            if let Err(cause) = self.perform(effect) {
                self.notice = Some(cause.text().clone());
            }
        }
    }

    fn perform(&mut self, effect: Effect) -> Result<()> {
        match effect {
            Effect::Play(op) => self.step(&op, true)?,
            Effect::Seek(step) => self.seek(step, true),
            Effect::Load { changes, ops } => {
                let spec = self.playthrough.spec().with(&changes)?;
                self.load(&spec, Some(crate::kernel::ops::from_json(&spec, &ops.into())?), true)?;
            }
            Effect::Restore(save) => self.load_text(&save, true)?,
            Effect::Notice(message) | Effect::Replaced(message) => self.notice = Some(message),
            for_the_browser => self.effects.push(for_the_browser),
        }
        Ok(())
    }
}
