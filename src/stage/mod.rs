//! A page without the browser: a playthrough, its view and the animation between positions.
//!
//! What becomes of an input is decided here, so it can be tested natively. The JS shell forwards input,
//! lays the page out, and does what needs a browser: storage, files, timers, workers and the timing of taps.

mod input;
mod keeping;
mod reel;

pub(crate) use keeping::Cause;

use crate::kernel::log::Detail;
use crate::kernel::shelf::Opened;
use crate::kernel::spec::Origin;
use crate::kernel::{ops, save};
use crate::scene::presenter::{Presenter, Situation};
use crate::scene::{Charset, Device, Effect, Host, Input, Screen};
use crate::{Catalog, Outcome, Playthrough, Result, Spec, Text, text};
use keeping::Offer;
use reel::Reel;

/// Undone ops that a different move may replace without a notice: a player's last one and a bot's answer.
const FEW_OPS: usize = 2;

/// Who changes the position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mover {
    Player,
    /// A bot or autoplay.
    Auto,
    /// A script, a link or the Spec panel. Bots do not answer it, so it gets exactly the position that it asked for.
    Script,
}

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
    pub offer: Option<Offer>,
    /// The places that have been replaced, oldest first.
    replaced: Vec<String>,
    /// For the file that the view last asked for.
    pub charset: Option<Charset>,
    device: Box<dyn Device>,
    situation: Situation,
    press: Option<input::Press>,
    /// Whether the last change came from play. Bots answer only then.
    by_player: bool,
    /// Rises with each change of position, so that a late answer from a worker can be dropped.
    pub revision: u32,
    /// Rises with each move and each new game.
    pub plays: u32,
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
            offer: None,
            replaced: Vec::new(),
            charset: None,
            device,
            situation,
            press: None,
            by_player: true,
            revision: 0,
            plays: 0,
        })
    }

    /// Tells the view that the page is open. A page that shows a chosen position stays on it.
    pub fn open(&mut self) {
        let (spec, at_start) = (self.playthrough.spec(), self.playthrough.ops().is_empty());
        let fresh = at_start && self.catalog.spec(&spec.facts().id).is_ok_and(|default| default.json() == spec.json());
        self.by_player = at_start;
        self.show_opening(fresh);
    }

    fn show_opening(&mut self, fresh: bool) {
        self.tell(Input::Opened { fresh });
        self.reel.advance(f32::INFINITY);
    }

    /// The screen that takes input.
    pub fn screen(&self) -> &Screen {
        self.reel.last()
    }

    fn is_at_end(&self) -> bool {
        self.playthrough.ops().len() == self.playthrough.timeline().len()
    }

    /// Replaces the game with `ops` on `spec`, or with the policy's game if there are none.
    pub fn load(&mut self, spec: &Spec, ops: Option<Vec<String>>, mover: Mover) -> Result<()> {
        self.playthrough.spec().check_same_game(spec)?;
        // Only the game that an old save holds is played by its old rules.
        let is_outdated = spec.rules_version < spec.facts().rules_version && ops.as_ref().is_none_or(Vec::is_empty);
        let renewed = is_outdated.then(|| Spec::load(&spec.loader, spec.json(), Origin::default())).transpose()?;
        self.playthrough = save::replay(renewed.as_ref().unwrap_or(spec), ops, Detail::Frames)?;
        self.plays += 1;
        self.offer = None;
        self.changed(mover != Mover::Script);
        Ok(())
    }

    /// Opens the text of a spec, a save or a link.
    pub fn load_text(&mut self, text: &str, mover: Mover) -> Result<()> {
        let Opened { spec, ops } = self.catalog.shelf.open(text)?;
        self.load(&spec, Some(ops.unwrap_or_default()), mover)
    }

    /// Like [`load_text`](Self::load_text), for the reader, who may then undo it.
    pub fn open_text(&mut self, text: &str, cause: Cause) -> Result<()> {
        match self.catalog.shelf.open_as(self.playthrough.spec(), text, None)? {
            Opened { spec, ops: None } => self.edit(&spec, cause),
            Opened { spec, ops } => {
                let notice = text!("已打开另一局。", "Another game is open.");
                self.replacing(notice, Cause::Other, |stage| stage.load(&spec, ops, Mover::Script))
            }
        }
    }

    /// Starts again on a seed that is short enough to read out.
    pub fn new_game(&mut self) -> Result<()> {
        let spec = self.playthrough.spec().with(&[("seed".into(), (self.device.entropy() % 999_999 + 1).into())])?;
        self.replacing(text!("已换一局。", "This is a new game."), Cause::Other, |stage| {
            stage.load(&spec, Some(Vec::new()), Mover::Player)
        })
    }

    pub fn step(&mut self, op: &str, mover: Mover) -> Result<()> {
        let (step, undone) =
            (self.playthrough.ops().len(), &self.playthrough.timeline()[self.playthrough.ops().len()..]);
        let op = ops::check(self.playthrough.spec(), op, step)?;
        if mover == Mover::Script || undone.is_empty() {
            return self.play(&op, mover);
        }
        // The undone ops stay unless a move that really is another takes their place.
        let (is_redo, is_loss) = (undone[0] == op, undone.len() > FEW_OPS);
        if let Some(reason) = self
            .playthrough
            .position()
            .duplicate()
            .apply(&op, Detail::Silent)?
            .refusal
            .filter(|_| mover == Mover::Player)
        {
            self.notice = Some(reason);
            self.redraw();
        } else if is_redo {
            self.plays += 1;
            self.seek(step + 1, true);
        } else if is_loss {
            let notice = text!("这一步取代了原来之后的走法。", "This move replaces the ones that came after.");
            self.replacing(notice, Cause::Other, |stage| stage.play(&op, mover))?;
        } else {
            self.play(&op, mover)?;
        }
        Ok(())
    }

    fn play(&mut self, op: &str, mover: Mover) -> Result<()> {
        let outcome = self.playthrough.step(op)?;
        if outcome != Outcome::Ignored {
            self.plays += 1;
            self.offer.take_if(|_| mover != Mover::Auto);
            self.changed(mover != Mover::Script);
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

    /// Goes back to the player's last decision or, from the start, to the game that this one replaced.
    pub fn undo(&mut self) -> Result<()> {
        if self.playthrough.ops().is_empty() && self.can_put_back() {
            return self.put_back();
        }
        self.presenter.take_back(&mut self.playthrough);
        self.changed(true);
        Ok(())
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
                text!("提示：{words}", "Hint: {words}", words = words)
            }
            None => text!("这里没有可提示的走法。", "There is no move to suggest here."),
        });
        self.situation.hint = op.clone();
        match op {
            Some(op) => self.tell(Input::Hint(&op)),
            None => self.redraw(),
        }
    }

    pub fn set_frame(&mut self, narrow: bool, show: Option<String>) {
        if (self.situation.narrow, &self.situation.show) != (narrow, &show) {
            (self.situation.narrow, self.situation.show) = (narrow, show);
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
        let memory = self.presenter.remember();
        let (effects, revision) = (self.react(input), self.revision);
        let is_asked_for = matches!(input, Input::Command(..) | Input::Pointer(_) | Input::JobDone(..));
        let loss =
            self.loss(&effects).filter(|_| is_asked_for).map(|notice| (self.place_with(&memory, "null"), notice));
        self.carry_out(effects);
        if self.revision == revision {
            self.redraw();
        }
        if let Some((place, notice)) = loss.filter(|(place, _)| *place != self.own_place()) {
            self.keep(place, notice, Cause::Other);
        }
    }

    /// The notice to give, if these effects replace work. It is blank where a won game leads on to the next.
    fn loss(&self, effects: &[Effect]) -> Option<Text> {
        let game = &self.playthrough;
        let loses_game = |effect: &Effect| match effect {
            Effect::Load { changes, ops } => !changes.is_empty() || !ops.starts_with(game.timeline()),
            effect => matches!(effect, Effect::Restore(_)),
        };
        let told =
            effects.iter().find_map(|effect| if let Effect::Replaced(notice) = effect { Some(notice) } else { None });
        told.cloned().or_else(|| {
            let notice =
                if game.digest().won { Text::default() } else { text!("已换一局。", "This is a new game.") };
            (!game.timeline().is_empty() && effects.iter().any(loses_game)).then_some(notice)
        })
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
            Effect::Play(op) => self.step(&op, Mover::Player)?,
            Effect::Seek(step) => self.seek(step, true),
            Effect::Load { changes, ops } => {
                let spec = self.playthrough.spec().with(&changes)?;
                self.load(&spec, Some(ops::from_json(&spec, &ops.into())?), Mover::Player)?;
            }
            Effect::Restore(save) => self.load_text(&save, Mover::Player)?,
            Effect::Notice(message) => self.notice = Some(message),
            Effect::Replaced(_) => {}
            Effect::OpenFile { charset, .. } => {
                self.charset = Some(charset);
                self.effects.push(effect);
            }
            for_the_browser => self.effects.push(for_the_browser),
        }
        Ok(())
    }
}
