//! The level map, and the stars that it remembers.

use super::art;
use super::frame::WIDTH;
use crate::games::match3::campaign::STAGES;
use crate::scene::{Action, Align, Area, Control, Host, Ink, Node, Point, Scene, Screen, Tools};
use crate::{Text, text};
use serde_json::json;
use std::collections::BTreeMap;

const STORAGE_KEY: &str = "match3.stars";
const MOST_STARS: u8 = 3;
const ACROSS: usize = 5;

/// What a win earns.
pub(super) fn stars_for(spare_moves: u32) -> u8 {
    (1 + spare_moves / 3).min(MOST_STARS.into()) as u8
}

/// The most stars won on each level, by its preset's name.
#[derive(Default)]
pub(super) struct Progress(BTreeMap<String, u8>);

impl Progress {
    pub fn stars(&self, place: usize) -> u8 {
        self.0.get(&STAGES[place].name).map_or(0, |stars| MOST_STARS.min(*stars))
    }

    fn raise(&mut self, name: String, stars: u8) {
        let best = self.0.entry(name).or_default();
        *best = stars.max(*best);
    }

    /// Adds what is stored, which another tab may have changed.
    pub fn load(&mut self, host: &Host<'_>) {
        let stored = host.stored(STORAGE_KEY).and_then(|text| serde_json::from_str::<BTreeMap<_, _>>(&text).ok());
        stored.into_iter().flatten().for_each(|(name, stars)| self.raise(name, stars));
    }

    pub fn record_win(&mut self, place: usize, spare_moves: u32, host: &mut Host<'_>) {
        self.load(host);
        self.raise(STAGES[place].name.clone(), stars_for(spare_moves));
        // The page itself warns when storage fails.
        let _ = host.store(STORAGE_KEY, &json!(self.0).to_string());
    }
}

/// Starts a level of the campaign on a new board.
pub(super) fn open_level(place: usize, host: &mut Host<'_>) {
    let Some(Ok(level)) = STAGES.get(place).map(|stage| host.playthrough().spec().preset(&stage.name)) else { return };
    let part = |key: &str| (key.to_owned(), level.json()[key].clone());
    let mut changes = Vec::from(["id", "name", "state", "rules", "params", "level"].map(part));
    changes.push(("seed".to_owned(), host.fresh_seed().into()));
    host.load(changes, Vec::new());
}

/// The road winds, so each row is one tooth of the campaign's difficulty.
fn stop(place: usize) -> Point {
    let (row, step) = (place / ACROSS, place % ACROSS);
    let col = if row % 2 == 0 { step } else { ACROSS - 1 - step };
    Point::new(60.0 + 90.0 * col as f32, 112.0 + 106.0 * row as f32)
}

pub(super) fn screen(progress: &Progress) -> Screen {
    let (levels, stars) = (STAGES.len(), (0..STAGES.len()).map(|place| u32::from(progress.stars(place))).sum::<u32>());
    let next = (0..levels).find(|place| progress.stars(*place) == 0);
    let mut scene = Scene::new(WIDTH, 500.0, text!("{levels} 关的关卡地图", "A map of {levels} levels"));
    scene.add(Node::label(2.0, 25.0, 26.0, text!("关卡地图", "Levels")).align(Align::Left).bold());
    let total = Text::plain(format_args!("{stars} / {}", levels * usize::from(MOST_STARS)));
    scene.add(Node::label(WIDTH - 32.0, 25.0, 20.0, total).align(Align::Right));
    scene.add(art::star(13.0).at(WIDTH - 14.0, 25.0).fill(Ink::Yellow));
    scene.add(Node::rect(0.0, 58.0, WIDTH, 442.0, 14.0).fill(Ink::Slate));
    scene.add(Node::line((0..levels).map(stop).collect()).stroke(Ink::White, 5.0).alpha(0.15));
    for place in 0..levels {
        let (at, stars) = (stop(place), progress.stars(place));
        let (fill, ink) = match stars {
            0 if next == Some(place) => (Ink::Yellow, Ink::Black),
            0 => (Ink::Black, Ink::White),
            _ => (Ink::Green, Ink::Black),
        };
        scene.add(
            Node::circle(at.x, at.y, 29.0).fill(fill).stroke(Ink::White, if next == Some(place) { 4.0 } else { 1.0 }),
        );
        scene.add(Node::label(at.x, at.y, 24.0, Text::plain(place + 1)).bold().fill(ink));
        for star in 0..MOST_STARS {
            let node = art::star(10.0).at(at.x + 21.0 * (f32::from(star) - 1.0), at.y + 44.0);
            scene.add(if star < stars { node.fill(Ink::Yellow) } else { node.fill(Ink::White).alpha(0.15) });
        }
        scene.on_click(Area::around(at, 44.0), Action::command("level", place));
    }
    let status = match next {
        Some(place) => {
            text!("点一关开始。接下来是{title}。", "Pick any level. Next up: {title}.", title = STAGES[place].title)
        }
        None => text!("全部过关！可以回头多拿几颗星。", "Every level is won. Go back for more stars."),
    };
    let entry = |place: usize| {
        let stars = "★".repeat(progress.stars(place).into());
        (place.to_string(), text!("{title}{stars}", "{title} {stars}", title = STAGES[place].title))
    };
    let list = Control::select(
        text!("关卡", "Level"),
        (0..levels).map(entry).collect(),
        next.unwrap_or(0),
        Action::command("level", ""),
    );
    let mut screen = Screen::new(scene, status);
    screen.controls = vec![Control::button(text!("回到棋盘", "Back to the board"), Action::command("mode", "play"))];
    screen.aside = vec![list.submit(text!("开始", "Play"))];
    screen.tools = Tools::NONE;
    screen
}
