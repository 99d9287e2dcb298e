//! A page driven natively: clicks, keys and controls reach the view as they do in a browser.

use super::words::check_screen;
use crate::scene::{Device, Effect, Input, MemoryDevice, Phase, Point, Screen, View, Widget};
use crate::stage::{Mover, Stage, Turn};
use crate::{Catalog, Lang, Playthrough, Rng, Spec, Text};
use std::cell::RefCell;
use std::rc::Rc;

/// Storage that several pages share, as tabs do.
#[doc(hidden)]
pub type SharedDevice = Rc<RefCell<MemoryDevice>>;

impl Device for SharedDevice {
    fn load(&self, key: &str) -> Option<String> {
        self.borrow().load(key)
    }

    fn store(&mut self, key: &str, value: &str) -> bool {
        self.borrow_mut().store(key, value)
    }

    fn clock(&self) -> (i64, i32) {
        self.borrow().clock()
    }

    fn entropy(&mut self) -> u32 {
        self.borrow_mut().entropy()
    }
}

/// A game's page. Actions are named by their op, or as `@command value`.
/// Every screen that it shows, animation frames included, is checked.
pub struct Page {
    stage: Stage,
    device: SharedDevice,
}

impl Page {
    /// Opens the page of `G` on a spec given as JSON text.
    pub fn open<G: View>(spec: &str) -> Self {
        Self::open_on::<G>(spec, &SharedDevice::default())
    }

    #[doc(hidden)]
    pub fn open_on<G: View>(spec: &str, device: &SharedDevice) -> Self {
        Self::new(&Catalog::default().with::<G>(), &Spec::of::<G>(spec).expect("a valid spec"), device)
    }

    fn new(catalog: &Catalog, spec: &Spec, device: &SharedDevice) -> Self {
        let mut stage =
            Stage::new(catalog.clone(), spec, Vec::new(), Box::new(device.clone())).expect("the catalog has the game");
        stage.open();
        let mut page = Self { stage, device: device.clone() };
        page.settle();
        page
    }

    /// The game so far.
    pub fn playthrough(&self) -> &Playthrough {
        &self.stage.playthrough
    }

    /// What the page shows.
    pub fn screen(&self) -> &Screen {
        self.stage.screen()
    }

    /// The message showing, if any.
    pub fn notice(&self) -> Option<&Text> {
        self.stage.notice.as_ref()
    }

    /// Clicks the middle of the region with this action.
    pub fn click(&mut self, action: &str) {
        self.drag(action, 0.0, 0.0);
    }

    /// Presses the middle of the region with this action, moves and releases.
    pub fn drag(&mut self, action: &str, dx: f32, dy: f32) {
        let region = self.screen().scene.regions.iter().rev().find(|region| region.action.name() == action);
        let area = region.unwrap_or_else(|| panic!("no region does {action}")).area;
        let from = Point::new(area.x + area.width / 2.0, area.y + area.height / 2.0);
        let to = Point::new(from.x + dx, from.y + dy);
        for (phase, at) in [(Phase::Move, from), (Phase::Down, from), (Phase::Move, to), (Phase::Up, to)] {
            self.stage.point(None, phase, at);
            self.settle();
        }
    }

    /// Plays an op as the player, as the page's list of moves does.
    pub fn play(&mut self, op: &str) {
        self.stage.step(op, Mover::Player).expect("a well-formed op");
        self.settle();
    }

    /// Presses a key, and says whether the view used it.
    pub fn press(&mut self, key: &str) -> bool {
        let used = self.stage.press_key(key);
        self.settle();
        used
    }

    /// Uses the control with this action, giving it `value` if it holds one.
    pub fn use_control(&mut self, action: &str, value: Option<&str>) {
        let id = self
            .screen()
            .all_controls()
            .iter()
            .position(|control| control.action.as_ref().is_some_and(|own| own.name() == action));
        self.stage.use_control(id.unwrap_or_else(|| panic!("no control does {action}")), value);
        self.settle();
    }

    /// The notice beside which the page offers to undo a replacement, if it does.
    pub fn offer(&self) -> Option<&Text> {
        self.stage.offer.as_ref().map(|offer| &offer.notice)
    }

    /// Takes that offer.
    pub fn put_back(&mut self) {
        self.stage.put_back().expect("what was replaced comes back");
        self.settle();
    }

    /// Reloads the page, as a reader would.
    pub fn reload(&mut self) {
        let (catalog, spec) = (self.stage.catalog.clone(), self.playthrough().spec());
        let mut stage = Stage::new(catalog, spec, Vec::new(), Box::new(self.device.clone())).expect("it opened before");
        stage.reopen(&self.stage.place()).expect("a place opens");
        self.stage = stage;
        self.settle();
    }

    /// Gives the view any input, as a timer, a dialog or another tab would.
    pub fn tell(&mut self, input: Input<'_>) {
        self.stage.tell(input);
        self.settle();
    }

    /// Presses the page's Undo.
    #[doc(hidden)]
    pub fn undo(&mut self) {
        self.stage.undo().expect("what was replaced comes back");
        self.settle();
    }

    /// Presses the page's New game, which keeps the spec but for its seed.
    #[doc(hidden)]
    pub fn new_game(&mut self) {
        self.stage.new_game().expect("any seed is valid");
        self.settle();
    }

    /// Runs the jobs that the view has asked for and lets bots move, as workers would.
    pub fn run_workers(&mut self) {
        for effect in std::mem::take(&mut self.stage.effects) {
            let Effect::StartJob { name, request } = effect else {
                self.stage.effects.push(effect);
                continue;
            };
            let result = self.stage.presenter.job(self.playthrough().position(), name, &request);
            self.tell(Input::JobDone(name, result.as_ref().map_err(crate::Error::text)));
        }
        while self.stage.turn() == Turn::Bot
            && let Some(op) = self.playthrough().suggestion()
        {
            self.stage.step(&op, Mover::Auto).expect("a bot's op is well formed");
            self.settle();
        }
    }

    #[doc(hidden)]
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.stage.effects)
    }

    /// Plays the animation out.
    fn settle(&mut self) {
        check_screen(&self.stage.reel.current);
        while self.stage.reel.is_moving() {
            self.stage.reel.advance(self.stage.reel.current.millis as f32);
            check_screen(&self.stage.reel.current);
        }
    }

    fn use_any_control(&mut self, rng: &mut Rng) {
        let controls = self.screen().all_controls();
        let usable: Vec<usize> = (0..controls.len()).filter(|id| controls[*id].action.is_some()).collect();
        let Some(&id) = rng.pick(&usable) else { return };
        let value = match &controls[id].widget {
            Widget::Toggle(on) => Some((!on).to_string()),
            Widget::Number { range, value } => rng.pick(&[*range.start(), *range.end(), *value]).map(i64::to_string),
            Widget::Select { options, .. } => rng.pick(options).map(|option| option.0.clone()),
            Widget::Field { .. } | Widget::Prompt => rng.pick(&["", "<b>&\"", "七 7", "-1"]).map(ToString::to_string),
            _ => None,
        };
        self.stage.use_control(id, value.as_deref());
    }
}

/// The view can show the game's own proxy.
pub(super) fn check_proxy(catalog: &Catalog, spec: &Spec) {
    let Page { stage, .. } = Page::new(catalog, spec, &SharedDevice::default());
    let mut screen = stage.screen().clone();
    screen.aside = stage.presenter.show_proxy(stage.playthrough.position(), &spec.proxy());
    assert!(!screen.aside.is_empty(), "the proxy is not shown");
    check_screen(&screen);
}

/// Whatever a player presses, the page draws, and its save and a reload restore its position.
pub(super) fn check_random_input(catalog: &Catalog, spec: &Spec, seed: u32) {
    let (mut page, mut rng) = (Page::new(catalog, spec, &SharedDevice::default()), Rng::new(seed, "input"));
    page.stage.set_frame(seed.is_multiple_of(2), None);
    for _ in 0..40 {
        match rng.below(9) {
            0..=2 => {
                if let Some(action) = rng.pick(&page.screen().scene.regions).map(|region| region.action.name()) {
                    let reach = if rng.below(2) == 0 { 0.0 } else { 1.0 };
                    page.drag(&action, (rng.below(160) as f32 - 80.0) * reach, (rng.below(160) as f32 - 80.0) * reach);
                }
            }
            3 => _ = rng.pick(&page.screen().keys).map(|binding| binding.0).map(|key| page.press(key)),
            4 | 5 => page.use_any_control(&mut rng),
            6 => page.stage.undo().expect("what was replaced comes back"),
            _ => {
                let op = rng.pick(&page.playthrough().legal()).cloned();
                page.stage.show_hint(op.clone());
                page.settle();
                op.inspect(|op| page.stage.step(op, Mover::Player).expect("a legal op is well formed"));
            }
        }
        page.settle();
    }
    for lang in [Lang::Zh, Lang::En] {
        let (position, presenter) = (page.playthrough().position(), &page.stage.presenter);
        assert!(
            position.legal().iter().all(|op| !presenter.describe(position, op).get(lang).is_empty()),
            "a move has no name"
        );
        assert!(
            !page.stage.presenter.sketch(page.playthrough().position()).get(lang).is_empty(),
            "the terminal view is blank"
        );
    }
    assert_eq!(
        catalog.restore(&page.playthrough().save()).expect("a save opens").state_hash(),
        page.playthrough().state_hash()
    );
    let place = |page: &Page| (page.playthrough().state_hash(), page.playthrough().timeline().to_vec());
    let before = place(&page);
    page.reload();
    assert_eq!(place(&page), before, "a reload loses the game");
}
