//! The page's stage, exported to the shell.

use super::boundary::{Failure, Json, receive, send, send_all};
use super::chrome::{self, Chrome};
use super::controls::{self, Control, Labelled};
use super::device::Browser;
use super::painter::Painter;
use super::reports::{self, About, Inspection, LogLine, Region};
use super::{catalog, tasks};
use crate::kernel::json::parse_json;
use crate::kernel::shelf::Opened;
use crate::kernel::{ops, save};
use crate::scene::{Input, Phase, Point, Theme};
use crate::stage::{Cause, Mover, Stage};
use crate::{Lang, Result, text};
use serde::Deserialize;
use serde_json::{Value, json};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

#[wasm_bindgen]
pub struct Page {
    stage: Stage,
    lang: Lang,
    theme: Theme,
}

/// How the page is shown.
#[derive(Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Look {
    lang: String,
    dark: bool,
    narrow: bool,
    show: Option<String>,
}

/// Something that the reader did, or that came of it.
#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", deny_unknown_fields)]
#[tsify(missing_as_null)]
pub enum Request {
    Control {
        id: usize,
        value: Option<String>,
    },
    Key {
        key: String,
    },
    /// On the board, or on the figure control with this id.
    Pointer {
        figure: Option<usize>,
        phase: Phase,
        x: f32,
        y: f32,
    },
    /// From a timer, a dialog or an opened file.
    Command {
        name: String,
        value: String,
    },
    /// Another tab changed the storage under this key.
    Stored {
        key: String,
    },
    JobDone {
        name: String,
        result: Json,
    },
    JobFailed {
        name: String,
        failure: Failure,
    },
    /// An op from the list of moves.
    Move {
        op: String,
    },
    /// An op from a bot or autoplay.
    AutoMove {
        op: String,
    },
    Hint {
        op: Option<String>,
    },
    Undo,
    Seek {
        step: usize,
    },
    /// Lets a bot that was held take its turn.
    ReleaseBot,
    NewGame,
    /// The game's spec of this name, or its default.
    Preset {
        name: Option<String>,
    },
    /// One value of the spec. `tweak` is false where it adds or removes a list's entry.
    Edit {
        path: String,
        value: Json,
        tweak: bool,
    },
    /// A spec, a save or a link. `tweak` is true while it is being typed.
    Open {
        text: String,
        tweak: bool,
    },
    /// A game that a worker played with the spec's policy. `tweak` is true where it follows an edit.
    ShowPolicy {
        spec: String,
        ops: Vec<String>,
        tweak: bool,
    },
    PutBack,
    DismissOffer,
}

/// What scripts call, through `__ashdeck`. Their specs and ops come as JSON text, for the native parser.
#[wasm_bindgen]
impl Page {
    pub fn run(&mut self, spec: &str, ops: Option<String>) -> Result<()> {
        let Opened { spec, ops } = tasks::read_run(spec, ops)?;
        self.stage.load(&spec, ops, Mover::Script)
    }

    pub fn step(&mut self, op: &str) -> Result<()> {
        let playthrough = &self.stage.playthrough;
        let op = ops::one_from_json(playthrough.spec(), &parse_json(op)?, playthrough.ops().len())?;
        self.stage.step(&op, Mover::Script)
    }

    pub fn undo(&mut self) -> bool {
        let earlier = self.stage.playthrough.ops().len().checked_sub(1);
        earlier.inspect(|step| self.stage.seek(*step, false)).is_some()
    }

    pub fn restore(&mut self, text: &str) -> Result<()> {
        self.stage.load_text(text, Mover::Script)
    }

    pub fn spec(&self) -> Result<Ts<Json>> {
        send(&Json(self.stage.playthrough.spec().json().clone()))
    }

    pub fn digest(&self) -> String {
        self.stage.playthrough.digest().to_string()
    }

    pub fn snapshot(&self) -> Result<Ts<Json>> {
        send(&Json(self.stage.playthrough.snapshot()))
    }

    pub fn legal(&self) -> Vec<String> {
        self.stage.playthrough.legal()
    }

    pub fn ops(&self) -> Vec<String> {
        self.stage.playthrough.ops().to_vec()
    }

    pub fn save(&self) -> String {
        self.stage.playthrough.save()
    }
}

/// What the shell calls to open the page and to forward input.
#[wasm_bindgen]
impl Page {
    /// Opens a save, or else the `place` that a reload left.
    #[wasm_bindgen(constructor)]
    pub fn new(save: &str, place: Option<String>, look: Ts<Look>, browser: Browser) -> Result<Page> {
        let Opened { spec, ops } = catalog().shelf.open(save)?;
        let ops = ops.filter(|_| place.is_none()).unwrap_or_default();
        let stage = Stage::new(catalog(), &spec, ops, Box::new(browser))?;
        let mut page = Self { stage, lang: Lang::En, theme: Theme::Light };
        page.configure(look)?;
        match place {
            Some(place) => page.stage.reopen(&place)?,
            None => page.stage.open(),
        }
        Ok(page)
    }

    /// All that a reload must bring back.
    pub fn place(&self) -> String {
        self.stage.place()
    }

    #[wasm_bindgen(js_name = offerVisit)]
    pub fn offer_visit(&mut self, place: &str) -> Result<()> {
        self.stage.offer_visit(place)
    }

    /// False for a key or a pointer that the view had no use for.
    pub fn request(&mut self, request: Ts<Request>) -> Result<bool> {
        let (stage, cause) = (&mut self.stage, |tweak| if tweak { Cause::Edit } else { Cause::Other });
        match receive(request)? {
            Request::Key { key } => return Ok(stage.press_key(&key)),
            Request::Pointer { figure, phase, x, y } => return Ok(stage.point(figure, phase, Point::new(x, y))),
            Request::Control { id, value } => stage.use_control(id, value.as_deref()),
            Request::Command { name, value } => stage.tell(Input::Command(&name, &value)),
            Request::Stored { key } => stage.tell(Input::Stored(&key)),
            Request::JobDone { name, result } => stage.tell(Input::JobDone(&name, Ok(&result.0))),
            Request::JobFailed { name, failure } => stage.tell(Input::JobDone(&name, Err(&failure.text()))),
            Request::Move { op } => stage.step(&op, Mover::Player)?,
            Request::AutoMove { op } => stage.step(&op, Mover::Auto)?,
            Request::Hint { op } => stage.show_hint(op),
            Request::Undo => stage.undo()?,
            // Looking at an earlier step must not make a bot play over the later ones.
            Request::Seek { step } => stage.seek(step, step == 0 || step >= stage.playthrough.timeline().len()),
            Request::ReleaseBot => stage.seek(stage.playthrough.ops().len(), true),
            Request::NewGame => stage.new_game()?,
            Request::Preset { name } => {
                let own = stage.playthrough.spec();
                let spec = name.map_or_else(|| stage.catalog.spec(&own.facts().id), |name| own.preset(&name))?;
                stage.edit(&spec, Cause::Other)?;
            }
            Request::Edit { path, value, tweak } => {
                stage.edit(&stage.playthrough.spec().with(&[(path, value.0)])?, cause(tweak))?;
            }
            Request::Open { text, tweak } => stage.open_text(&text, cause(tweak))?,
            Request::ShowPolicy { spec, ops, tweak } => {
                let (spec, notice) =
                    (catalog().parse_spec(&spec)?, text!("这是策略下的一局。", "This is the policy’s game."));
                stage.replacing(notice, cause(tweak), |stage| stage.load(&spec, Some(ops), Mover::Script))?;
                stage.reel.advance(f32::INFINITY);
            }
            Request::PutBack => stage.put_back()?,
            Request::DismissOffer => stage.offer = None,
        }
        Ok(true)
    }

    /// The encoding that a file names in its own bytes, in the format that the view last asked for.
    pub fn charset(&self, bytes: &[u8]) -> Option<String> {
        self.stage.charset.and_then(|charset| charset.0(bytes))
    }
}

/// What the shell calls to render, and to share.
#[wasm_bindgen]
impl Page {
    pub fn configure(&mut self, look: Ts<Look>) -> Result<()> {
        let Look { lang, dark, narrow, show } = receive(look)?;
        (self.lang, self.theme) = (Lang::from_tag(&lang), if dark { Theme::Dark } else { Theme::Light });
        self.stage.set_frame(narrow, show);
        Ok(())
    }

    pub fn chrome(&mut self) -> Result<Ts<Chrome>> {
        send(&chrome::of(&mut self.stage, self.lang))
    }

    pub fn about(&self) -> Result<Ts<About>> {
        send(&reports::about(&self.stage.catalog, self.stage.playthrough.spec(), self.lang))
    }

    pub fn log(&self) -> Result<Vec<Ts<LogLine>>> {
        send_all(reports::log(&self.stage.playthrough, self.lang))
    }

    /// Each legal op with its description.
    pub fn moves(&self) -> Result<Vec<Ts<Labelled>>> {
        let position = self.stage.playthrough.position();
        let described = |op: &String| Labelled::new(op, &self.stage.presenter.describe(position, op), self.lang);
        send_all(position.legal().iter().map(described).collect())
    }

    pub fn regions(&self) -> Result<Vec<Ts<Region>>> {
        send_all(self.stage.screen().scene.regions.iter().map(Region::from).collect())
    }

    #[wasm_bindgen(js_name = regionAt)]
    pub fn region_at(&self, figure: Option<usize>, x: f32, y: f32) -> Result<Option<Ts<Region>>> {
        let region = self.stage.scene(figure).and_then(|scene| scene.region_at(Point::new(x, y)));
        region.map(|region| send(&Region::from(region))).transpose()
    }

    pub fn inspect(&self) -> Result<Ts<Inspection>> {
        send(&reports::inspection(&self.stage.playthrough))
    }

    #[wasm_bindgen(js_name = showProxy)]
    pub fn show_proxy(&self, proxy: Ts<Json>) -> Result<Vec<Ts<Control>>> {
        let shown = self.stage.presenter.show_proxy(self.stage.playthrough.position(), &receive(proxy)?.0);
        send_all(controls::detached(&shown, self.lang))
    }

    /// The spec as one line, which is how it goes to a worker.
    #[wasm_bindgen(js_name = specText)]
    pub fn spec_text(&self) -> String {
        self.stage.playthrough.spec().text().to_owned()
    }

    /// A save of this spec with no ops.
    #[wasm_bindgen(js_name = openingSave)]
    pub fn opening_save(&self) -> String {
        let spec = self.stage.playthrough.spec();
        save::write(spec.rules_version, spec.text(), &[])
    }

    pub fn link(&self) -> Result<String> {
        self.stage.playthrough.link()
    }

    /// The playthrough as a file for `ashdeck check`.
    pub fn claim(&self) -> String {
        let (game, spec) = (&self.stage.playthrough, self.stage.playthrough.spec());
        let name = Value::from(spec.title().get(self.lang));
        let claim = json!({"name": name, "spec": spec.json(), "ops": game.ops(), "digest": game.digest().json()});
        format!("{:#}\n", json!({"claims": [claim]}))
    }

    /// Lets time pass. True when another screen has come up, so the chrome is out of date.
    pub fn advance(&mut self, millis: f32) -> bool {
        self.stage.reel.advance(millis)
    }

    #[wasm_bindgen(js_name = isMoving)]
    pub fn is_moving(&self) -> bool {
        self.stage.reel.is_moving()
    }

    /// Paints the board, or the figure control with this id, at a width of `pixels`.
    pub fn paint(&self, context: &CanvasRenderingContext2d, pixels: f32, figure: Option<usize>) -> Result<(), JsValue> {
        let (painter, reel) = (Painter { context, lang: self.lang, theme: self.theme }, &self.stage.reel);
        match figure {
            None => painter.paint(&reel.current.scene, &reel.picture(), pixels),
            Some(_) => self.stage.scene(figure).map_or(Ok(()), |scene| painter.paint(scene, &scene.nodes, pixels)),
        }
    }
}
