//! The maze's page: walking, the solution on request, and the carving replayed.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod picture;

use super::layout::Window;
use super::{Cue, Maze, Walk};
use crate::games::dungeons::grid::{Grid, Way};
use crate::games::dungeons::page::{figures, switch_rule, walk_controls};
use crate::scene::{Action, Context, Control, Ease, Host, Input, Phase, Pointer, Screen, Table, View};
use crate::{Game, Text, text};
use serde_json::Value;

/// What the terminal shows of a large maze.
const TERMINAL: Grid = Grid { width: 24, height: 18 };
const REPLAY_TICKS: u32 = 80;
const TICK_MILLIS: u32 = 60;

#[derive(Default)]
pub(crate) struct Ui {
    shows_solution: bool,
    /// How many walls are down in the replay of the carving, while it shows.
    replay: Option<u32>,
    /// Whether a press under way may still walk. A new level or a shift of the window ends that.
    steering: bool,
}

impl Maze {
    fn status(walk: &Walk, context: &Context<'_, Self>) -> Text {
        let ([x, y], steps) = (walk.layout.grid.place(walk.cell()).map(|part| part + 1), walk.steps);
        let ways = Text::list(&walk.open_ways().map(Way::name).collect::<Vec<_>>());
        match context.cue {
            Some(Cue::Arrived) => text!("到达出口！", "The exit!"),
            _ if context.cue.is_some() || context.ui.replay.is_some() => {
                text!(
                    "每种颜色是一个集合；只有两个集合之间的墙才会被拆。",
                    "Each patch is a set. Only a wall between two sets comes down."
                )
            }
            _ if walk.is_over() => text!("走完了所有关卡，共 {steps} 步。", "Every level is done, in {steps} steps."),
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
        pairs.push((
            text!("可达的格子", "Cells reachable"),
            Text::plain(format_args!("{}%", survey.reachable_permille() / 10)),
        ));
        let mut aside = vec![
            Control::readouts(pairs),
            Control::toggle(text!("显示解", "Show the solution"), ui.shows_solution, Action::command("solution", "")),
            Control::toggle(
                text!("完美迷宫（重新开始）", "Perfect maze (starts again)"),
                self.settings.perfect,
                Action::command("perfect", ""),
            ),
        ];
        if walk.is_shown_whole() {
            let (all, down) = (survey.passages.into(), ui.replay.unwrap_or(survey.passages).into());
            aside.extend([
                Control::heading(text!("集合怎样合并", "How the sets merged")),
                Control::number(text!("拆掉的墙", "Walls down"), 0..=all, down, Action::command("carve", "")),
                Control::row(vec![
                    Control::button(text!("重放", "Replay"), Action::command("replay", "")),
                    Control::button(text!("回到迷宫", "Back to the maze"), Action::command("resume", ""))
                        .enabled(ui.replay.is_some()),
                ]),
            ]);
        } else {
            aside.extend([
                Control::heading(text!("整座迷宫", "The whole maze")),
                Control::figure(picture::overview(walk, ui.shows_solution)),
            ]);
        }
        aside
    }
}

/// Walks toward the pointer for as long as an open way closes the gap. It never finds a path.
fn steer(walk: &Walk, ui: &mut Ui, pointer: &Pointer<'_>, host: &mut Host<'_>) {
    ui.steering = pointer.phase == Phase::Down || ui.steering && pointer.phase == Phase::Move;
    if !ui.steering {
        return;
    }
    let (layout, narrow, mut cell) = (&walk.layout, pointer.value == "narrow", walk.cell());
    let frame = picture::view_of(walk, cell, narrow).1;
    let target = frame.cell_at(pointer.at);
    while cell != layout.exit()
        && let Some(way) = layout.grid.ways_toward(cell, target).find(|way| layout.through(cell, *way).is_some())
    {
        host.play(way);
        cell = layout.grid.step(cell, way);
    }
    ui.steering = cell != layout.exit() && picture::view_of(walk, cell, narrow).1.origin == frame.origin;
}

impl View for Maze {
    type Ui = Ui;

    fn draw(&self, walk: &Walk, context: &Context<'_, Self>) -> Screen {
        let mut screen = Screen::new(picture::draw(self, walk, context), Self::status(walk, context));
        let buttons = walk_controls(&mut screen, context.hint, !self.is_over(walk));
        screen.controls = vec![Control::row(buttons), Control::log(2)];
        screen.aside = self.aside(walk, context.ui);
        (screen.millis, screen.ease) = match context.cue {
            Some(Cue::Arrived) => (450, Ease::Smooth),
            Some(Cue::Carving(_)) => (TICK_MILLIS, Ease::Linear),
            None => (90, Ease::Linear),
        };
        screen
    }

    fn react(&self, walk: &Walk, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        let all = walk.layout.survey.passages;
        match input {
            Input::Changed { .. } | Input::Command("resume", _) => ui.replay = None,
            Input::Pointer(_) if ui.replay.is_some() => ui.replay = None,
            Input::Pointer(pointer) => steer(walk, ui, &pointer, host),
            Input::Command("solution", on) => ui.shows_solution = on == "true",
            Input::Command("perfect", on) => switch_rule("rules.perfect", on, host),
            Input::Command("carve", down) => ui.replay = down.parse().ok().map(|down: u32| down.min(all)),
            Input::Command("replay", _) => {
                ui.replay = Some(0);
                host.after(TICK_MILLIS, "tick", 0);
            }
            // A tick names the picture that it follows, so moving the slider stops the replay.
            Input::Command("tick", shown) if shown.parse().ok() == ui.replay => {
                ui.replay = ui.replay.map(|down| all.min(down + all.div_ceil(REPLAY_TICKS)));
                if let Some(down) = ui.replay.filter(|down| *down < all) {
                    host.after(TICK_MILLIS, "tick", down);
                }
            }
            _ => {}
        }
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
            let mean = |rule: &str| Text::plain(&proxy[rule][metric.name]);
            vec![metric.label.clone(), mean("cornersJoined"), mean("perfect")]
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
