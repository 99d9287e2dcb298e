//! The codex: a small level for each mechanism, which plays itself.

use super::menus::back;
use super::{Ui, chamber};
use crate::games::grainfall::Grainfall;
use crate::games::grainfall::board::{Board, Level};
use crate::games::grainfall::campaign::CHAPTERS;
use crate::games::grainfall::search::{STATE_LIMIT, Search};
use crate::games::grainfall::state::{Cue, State};
use crate::kernel::log::Detail;
use crate::scene::{Action, Control, Scene, Screen};
use crate::{Log, Text, text};
use serde::{Deserialize, Serialize};

/// A board and a lesson for each of the first nine chapters.
#[rustfmt::skip]
pub(super) static ENTRIES: [(&str, Text); 9] = [
    ("r.... #.... ##... ###.. ####R", Text::new("落不下去的砂，只有一侧是下坡时才会滑下去。", "A grain that cannot fall slides off if exactly one side slopes away.")),
    ("..... R...B ..... ..#.. .b#r.", Text::new("汇只收同色的砂；对别的砂，它就是一面墙。", "A sink takes only its own colour. To other sand it is a wall.")),
    ("..... ..... ..... Y.... o#y.o", Text::new("石块会下落，但从不侧滑，也不必归汇。", "Stones fall but never slide, and need no sink.")),
    ("..G.. ..... ..... #.... x.#.g", Text::new("只要有一粒砂落入尖刺，本关就输了。", "One grain on a spike loses the level.")),
    ("##Y## ##.## ##^## ##.## ##y##", Text::new("箭头朝下时，东西能直直穿过闸门；其余时候它是墙。", "Pieces fall straight through a gate while its arrow points down.")),
    ("##B## ##.## ##3## ##.## ##r##", Text::new("砂落下穿过染网，就染上它的颜色；石块过不去。", "Sand that falls through dye takes its colour. Stones cannot pass.")),
    ("..... ..... ####B ..... .c.m.", Text::new("青砂和品红砂上下相叠，就合成一粒蓝砂。", "Cyan and magenta, one on the other, merge into one blue grain.")),
    ("#_#G# #.#.# #.#=# #.#.# #o#g#", Text::new("石块压在压板上时，东西能穿过所有的门。", "While a stone lies on a plate, pieces fall through every door.")),
    ("##B## ##.## ##%## ##.## ##b##", Text::new("脆墙托住过东西，下一步就会碎掉。", "A brittle wall that bears a piece crumbles on the next move.")),
];

pub(super) fn lesson(chapter: usize) -> Text {
    let last = || {
        text!(
            "各种机关一齐登场；忘了哪个，就去看图鉴。",
            "The mechanisms now come together. The codex shows each one again."
        )
    };
    ENTRIES.get(chapter).map_or_else(last, |entry| entry.1.clone())
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Codex {
    pub entry: usize,
    pub paused: bool,
    /// The solver's game, with a still picture before and after each move.
    #[serde(skip)]
    pub frames: Vec<(State, Option<Cue>)>,
    #[serde(skip)]
    pub shown: usize,
}

impl Codex {
    pub fn open(&mut self, entry: usize) {
        let level = Level { board: Board::from_text(ENTRIES[entry].0).expect("a well-formed board"), move_limit: 99 };
        let start = State { board: level.board.clone(), ..State::open(&level, &mut Log::silent()) };
        let mut log = Log::new(Detail::Frames);
        let mut state = State::open(&level, &mut log);
        let mut frames = vec![(start, None)];
        let mut film = |state: &State, log: &mut Log<Grainfall>| {
            frames.extend(log.frames.drain(..).map(|(state, cue)| (state, Some(cue))));
            frames.push((state.clone(), None));
        };
        film(&state, &mut log);
        for turn in Search::new(&level.board, STATE_LIMIT).solve(99).solution().unwrap_or_default() {
            state.play(*turn, &mut log);
            film(&state, &mut log);
        }
        *self = Self { entry, frames, shown: 0, ..*self };
    }

    pub fn cue(&self) -> Option<&Cue> {
        self.frames[self.shown].1.as_ref()
    }
}

pub(super) fn draw(ui: &Ui, width: f32) -> Screen {
    let (codex, diameter) = (&ui.codex, width.min(440.0) - 2.0);
    let about = text!("演示：{name}", "A demonstration: {name}", name = CHAPTERS[codex.entry].title);
    let mut scene = Scene::new(width, diameter + 2.0, about);
    let board = &codex.frames[codex.shown].0.board;
    scene.add(chamber::on_disc(board, diameter, codex.cue(), 0.0).at(width / 2.0, diameter / 2.0 + 1.0));
    let mut screen = Screen::new(scene, lesson(codex.entry));
    let button = |entry: usize| {
        Control::button(CHAPTERS[entry].title.clone(), Action::command("entry", entry)).primary(entry == codex.entry)
    };
    let pause = Control::toggle(text!("暂停", "Pause"), codex.paused, Action::command("pause", ""));
    screen.controls = vec![Control::row((0..ENTRIES.len()).map(button).collect()), Control::row(vec![back(ui), pause])];
    screen
}
