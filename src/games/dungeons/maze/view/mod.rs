//! The maze's page: walking, the solution on request, and the carving replayed.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod picture;

use super::layout::Window;
use super::{Cue, Maze, Walk};
use crate::games::dungeons::film::Film;
use crate::games::dungeons::grid::{Grid, Way};
use crate::games::dungeons::page::{figures, switch_rule, walk_controls};
use crate::scene::{Action, Context, Control, Ease, Host, Input, Phase, Pointer, Screen, Table, View};
use crate::{Game, Text, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What the terminal shows of a large maze.
const TERMINAL: Grid = Grid { width: 24, height: 18 };
const REACHABLE: Text = Text::new("可达的格子", "Cells reachable");

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Ui {
    shows_solution: bool,
    /// The carving, a wall to a step.
    film: Film,
    /// Whether a drag under way may still walk. A new level or a shift of the window ends that.
    #[serde(skip)]
    leading: bool,
}

fn percent(permille: u64) -> Text {
    Text::plain(format_args!("{}.{}%", permille / 10, permille % 10))
}

impl Maze {
    fn ending(walk: &Walk) -> Text {
        let steps = walk.steps;
        text!("走完了所有关卡，共 {steps} 步。", "Every level is done, in {steps} steps.")
    }

    fn status(walk: &Walk, context: &Context<'_, Self>) -> Text {
        let [x, y] = walk.layout.grid.place(walk.cell()).map(|part| part + 1);
        let ways = Text::list(&walk.open_ways().map(Way::name).collect::<Vec<_>>());
        match context.cue {
            Some(Cue::Arrived) => text!("到达出口！", "The exit!"),
            _ if context.cue.is_some() || context.ui.film.step(walk.layout.survey.passages).is_some() => {
                text!("每块颜色是一个集合，只拆集合之间的墙。", "Each patch is a set. Only walls between sets fall.")
            }
            _ if walk.is_over() => Self::ending(walk),
            _ => text!("第 {y} 行第 {x} 列。可以走：{ways}。", "Row {y}, column {x}. Open: {ways}.", ways = ways),
        }
    }

    fn aside(&self, walk: &Walk, ui: &Ui) -> Vec<Control> {
        let survey = &walk.layout.survey;
        let mut pairs = figures([
            (text!("本关步数", "Steps this level"), walk.trail.len() as u32 - 1),
            (text!("解的长度", "Solution length"), survey.solution),
            (text!("死胡同", "Dead ends"), survey.dead_ends),
        ]);
        pairs.push((REACHABLE, percent(survey.reachable_permille().into())));
        let mut aside = vec![
            Control::readouts(pairs),
            Control::toggle(text!("显示解", "Show the solution"), ui.shows_solution, Action::command("solution", "")),
            Control::toggle(
                text!("完美迷宫（重新开始）", "Perfect maze (starts again)"),
                self.settings.perfect,
                Action::command("perfect", ""),
            ),
        ];
        if !walk.is_shown_whole() {
            aside.extend([
                Control::heading(text!("整座迷宫", "The whole maze")),
                Control::figure(picture::overview(walk, ui.shows_solution)),
            ]);
        }
        aside.push(Control::log(2));
        aside
    }
}

/// Walks toward the pointer for as long as an open way closes the gap. It never finds a path.
/// False if the level or the window has changed under the pointer.
fn steer(walk: &Walk, pointer: &Pointer<'_>, host: &mut Host<'_>) -> bool {
    let (layout, narrow, mut cell) = (&walk.layout, pointer.value == "narrow", walk.cell());
    let frame = picture::view_of(walk, cell, narrow).1;
    let target = frame.cell_at(pointer.at);
    while cell != layout.exit()
        && let Some(way) = layout.grid.ways_toward(cell, target).find(|way| layout.through(cell, *way).is_some())
    {
        host.play(way);
        cell = layout.grid.step(cell, way);
    }
    cell != layout.exit() && picture::view_of(walk, cell, narrow).1.origin == frame.origin
}

impl View for Maze {
    type Ui = Ui;

    fn draw(&self, walk: &Walk, context: &Context<'_, Self>) -> Screen {
        let mut screen = Screen::new(picture::draw(self, walk, context), Self::status(walk, context));
        let buttons = walk_controls(&mut screen, context.hint, !self.is_over(walk), walk.trail.len() > 1);
        screen.controls = vec![Control::row(buttons)];
        if walk.is_shown_whole() {
            context.ui.film.add_controls(&mut screen, text!("拆掉的墙", "Walls down"), walk.layout.survey.passages);
        }
        screen.aside = self.aside(walk, context.ui);
        (screen.millis, screen.ease) = match context.cue {
            Some(Cue::Arrived) => (450, Ease::Smooth),
            Some(Cue::Carving(_)) => (60, Ease::Linear),
            None => (90, Ease::Linear),
        };
        screen
    }

    fn react(&self, walk: &Walk, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        let all = walk.layout.survey.passages;
        match input {
            Input::Changed { .. } => ui.film.close(),
            // Only a drag of the walker holds a touch. One elsewhere may be a scroll until it is let go.
            Input::Pointer(pointer) => match (pointer.name, pointer.phase) {
                ("lead", Phase::Down) => ui.leading = true,
                ("lead", Phase::Move) if ui.leading => ui.leading = steer(walk, &pointer, host),
                // The grip reaches over the cells beside the walker, where a tap is a step.
                ("lead", Phase::Up) if ui.leading => _ = steer(walk, &pointer, host),
                ("steer", Phase::Up) if ui.film.step(all).is_some() => ui.film.close(),
                ("steer", Phase::Up) => _ = steer(walk, &pointer, host),
                _ => {}
            },
            Input::Command("solution", on) => ui.shows_solution = on == "true",
            Input::Command("perfect", on) => switch_rule("rules.perfect", on, host),
            Input::Command(name, value) => ui.film.command(name, value, all, host),
            _ => {}
        }
    }

    fn remember(ui: &Ui) -> Value {
        json!(ui)
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        *ui = Ui::deserialize(memory).unwrap_or_default();
    }

    fn describe(&self, _walk: &Walk, way: &Way) -> Text {
        way.step_words()
    }

    fn sketch(&self, walk: &Walk) -> Text {
        let (layout, grid) = (&walk.layout, walk.layout.grid);
        let window = Window::around(grid, walk.cell(), TERMINAL);
        let wall = |cell, way, open, shut| if layout.through(cell, way).is_some() { open } else { shut };
        let row = |y| (0..window.size.width).map(move |x| grid.cell(window.left + x, window.top + y));
        let edge = |y, way| row(y).fold("+".to_owned(), |line, cell| line + wall(cell, way, "  +", "--+"));
        let mut map = edge(0, Way::Up);
        for y in 0..window.size.height {
            map += wall(grid.cell(window.left, window.top + y), Way::Left, "\n ", "\n|");
            for cell in row(y) {
                map += match cell {
                    _ if cell == walk.cell() => "@ ",
                    _ if cell == layout.exit() => "> ",
                    _ => "  ",
                };
                map += wall(cell, Way::Right, " ", "|");
            }
            map = map + "\n" + &edge(y, Way::Down);
        }
        let ([x, y], Grid { width, height }, level) = (grid.place(walk.cell()).map(|part| part + 1), grid, walk.level);
        text!(
            "{map}\n第 {level} 关（{width}×{height}）：你（@）在第 {y} 行第 {x} 列，出口（>）在右下角",
            "{map}\nLevel {level} ({width}×{height}): you (@) are at row {y}, column {x}; the exit (>) is at the bottom right"
        )
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        let seeds = &proxy["seeds"];
        let row = |metric: &crate::Metric<Self>| {
            let mean = |rule: &str| proxy[rule][metric.name].as_u64().unwrap_or(0);
            let [joined, perfect] = ["cornersJoined", "perfect"].map(mean);
            match metric.name {
                "reachablePermille" => vec![REACHABLE, percent(joined), percent(perfect)],
                _ => vec![metric.label.clone(), Text::plain(joined), Text::plain(perfect)],
            }
        };
        vec![Control::table(Table {
            caption: text!("第一关的平均值（种子数：{seeds}）", "Means of the first level (seeds: {seeds})"),
            header: vec![
                text!("指标", "Metric"),
                text!("两角相通即停", "Corners joined"),
                text!("完美迷宫", "Perfect"),
            ],
            rows: Self::METRICS[..3].iter().map(row).collect(),
        })]
    }
}
