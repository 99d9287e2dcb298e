//! The page's stage, exported to the shell.

use super::device::Browser;
use super::painter::Painter;
use super::{catalog, reports, tasks};
use crate::kernel::json::{object, parse_json};
use crate::kernel::ops;
use crate::scene::{Input, Phase, Point, Theme};
use crate::stage::{Stage, chrome};
use crate::{Lang, Result, Text};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

#[wasm_bindgen]
pub struct Page {
    stage: Stage,
    lang: Lang,
    theme: Theme,
}

/// What scripts call, through `__ashdeck`.
#[wasm_bindgen]
impl Page {
    /// Opens a spec or a save.
    #[wasm_bindgen(constructor)]
    pub fn new(document: &str, browser: Browser) -> Result<Page> {
        let crate::kernel::shelf::Opened { spec, ops } = catalog().shelf.open(document)?;
        let mut stage = Stage::new(catalog(), &spec, ops.unwrap_or_default(), Box::new(browser))?;
        stage.open();
        Ok(Self { stage, lang: Lang::En, theme: Theme::Light })
    }

    pub fn run(&mut self, spec: &str, ops: Option<String>) -> Result<()> {
        let (spec, ops) = tasks::read_run(spec, ops)?;
        self.stage.load(&spec, ops, false)
    }

    /// Plays an op given as JSON.
    pub fn step(&mut self, op: &str, by_player: bool) -> Result<()> {
        let playthrough = &self.stage.playthrough;
        let op = ops::one_from_json(playthrough.spec(), &parse_json(op)?, playthrough.ops().len())?;
        self.stage.step(&op, by_player)
    }

    pub fn seek(&mut self, step: usize, by_player: bool) {
        self.stage.seek(step, by_player);
    }

    /// Opens the text of a spec or a save.
    pub fn load(&mut self, document: &str, by_player: bool) -> Result<()> {
        self.stage.load_text(document, by_player)
    }

    pub fn spec(&self) -> String {
        self.stage.playthrough.spec().text().to_owned()
    }

    pub fn digest(&self) -> String {
        self.stage.playthrough.digest().to_string()
    }

    pub fn snapshot(&self) -> String {
        self.stage.playthrough.snapshot().to_string()
    }

    pub fn save(&self) -> String {
        self.stage.playthrough.save()
    }
}

/// What the shell calls to forward input.
#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&mut self) {
        self.stage.take_back();
    }

    pub fn hint(&mut self, op: Option<String>) {
        self.stage.show_hint(op);
    }

    pub fn control(&mut self, id: usize, value: Option<String>) {
        self.stage.use_control(id, value.as_deref());
    }

    pub fn key(&mut self, key: &str) -> bool {
        self.stage.press_key(key)
    }

    /// `phase` is 0 for down, 1 for move, 2 for up and 3 for cancel.
    pub fn point(&mut self, figure: Option<usize>, phase: usize, x: f32, y: f32) -> bool {
        self.stage.point(figure, [Phase::Down, Phase::Move, Phase::Up, Phase::Cancel][phase.min(3)], Point::new(x, y))
    }

    pub fn command(&mut self, name: &str, value: &str) {
        self.stage.tell(Input::Command(name, value));
    }

    pub fn stored(&mut self, key: &str) {
        self.stage.tell(Input::Stored(key));
    }

    #[wasm_bindgen(js_name = jobDone)]
    pub fn job_done(&mut self, name: &str, result: &str) -> Result<()> {
        self.stage.tell(Input::JobDone(name, Ok(&parse_json(result)?)));
        Ok(())
    }

    #[wasm_bindgen(js_name = jobFailed)]
    pub fn job_failed(&mut self, name: &str, zh: &str, en: &str) {
        let message = Text::each(|lang| if lang == Lang::Zh { zh } else { en }.to_owned());
        self.stage.tell(Input::JobDone(name, Err(&message)));
    }
}

/// What the shell calls to render.
#[wasm_bindgen]
impl Page {
    pub fn configure(&mut self, lang: &str, dark: bool, narrow: bool) {
        (self.lang, self.theme) = (Lang::from_tag(lang), if dark { Theme::Dark } else { Theme::Light });
        self.stage.set_narrow(narrow);
    }

    pub fn chrome(&mut self) -> String {
        self.stage.chrome(self.lang).to_string()
    }

    pub fn about(&self) -> String {
        reports::about(self.stage.playthrough.spec(), self.lang).to_string()
    }

    pub fn log(&self) -> String {
        reports::log(&self.stage.playthrough, self.lang).to_string()
    }

    pub fn moves(&self) -> String {
        self.stage.moves(self.lang).to_string()
    }

    pub fn legal(&self) -> String {
        Value::from(self.stage.playthrough.legal()).to_string()
    }

    pub fn regions(&self) -> String {
        reports::regions(&self.stage.screen().scene).to_string()
    }

    /// The invariants that the spec lists, and those of them that are broken.
    pub fn invariants(&self) -> String {
        let playthrough = &self.stage.playthrough;
        object([("listed", playthrough.spec().invariants.clone().into()), ("broken", playthrough.broken().into())])
            .to_string()
    }

    #[wasm_bindgen(js_name = showProxy)]
    pub fn show_proxy(&self, proxy: &str) -> Result<String> {
        let controls = self.stage.presenter.show_proxy(self.stage.playthrough.position(), &parse_json(proxy)?);
        Ok(chrome::detached_controls(&controls, self.lang).to_string())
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
