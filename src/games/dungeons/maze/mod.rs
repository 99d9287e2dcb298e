//! The maze (迷宫): carved by union-find, walked from corner to corner.

mod about;
mod carver;
mod layout;
mod spec;
#[cfg(test)]
mod tests;
mod view;

use super::grid::{Grid, WALL_IN_THE_WAY, Way};
use crate::{
    Digest, Fields, Game, History, Info, Invariant, Log, Metric, MetricKind, Result, Rng, Text, error, seed_after, text,
};
use layout::{Layout, Survey, Window};
use serde_json::{Value, json};
use spec::{Policy, Settings};
use std::sync::Arc;

/// A snapshot holds the walls of this much of the maze, around the player.
const SNAPSHOT: Grid = Grid { width: 64, height: 64 };
/// Automatic play gives up here. Only the right-hand rule in a huge maze gets so far.
const POLICY_STEPS: u32 = 500_000;
/// The pictures in the animation of a new level.
const CARVING_FRAMES: u32 = 24;
/// The longest side that a page shows whole, and so animates.
const WHOLE_SIDE: u32 = 32;

pub(crate) struct Maze {
    settings: Settings,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Walk {
    seed: u32,
    level: u32,
    /// Shared, so that copies of the state for undo and frames do not copy the maze.
    layout: Arc<Layout>,
    /// The first level's figures, which the metrics report.
    first: Survey,
    /// The cells stood on in this level, the present one last.
    trail: History<u32>,
    facing: Way,
    to_exit: u32,
    steps: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cue {
    Arrived,
    /// The level with only so many of its walls down.
    Carving(u32),
}

impl Walk {
    fn cell(&self) -> u32 {
        self.trail[self.trail.len() - 1]
    }

    /// Any exit but the last leads straight on to the next level.
    fn is_over(&self) -> bool {
        self.to_exit == 0
    }

    fn is_shown_whole(&self) -> bool {
        self.layout.grid.width.max(self.layout.grid.height) <= WHOLE_SIDE
    }

    fn open_ways(&self) -> impl Iterator<Item = Way> {
        Way::ALL.into_iter().filter(|way| self.layout.through(self.cell(), *way).is_some())
    }
}

impl Maze {
    fn enter(&self, seed: u32, before: Option<&Walk>, log: &mut Log<Self>) -> Walk {
        let (level, steps) = before.map_or((1, 0), |walk| (walk.level + 1, walk.steps));
        let layout = Arc::new(Layout::generate(self.settings.grid(level), self.settings.perfect, seed, level));
        let (survey, Grid { width, height }) = (layout.survey, layout.grid);
        let (first, removed) = (before.map_or(survey, |walk| walk.first), survey.passages);
        let mut trail = History::default();
        trail.push(0);
        let walk = Walk { seed, level, layout, first, trail, facing: Way::Down, to_exit: survey.solution, steps };
        log.event("level", || {
            text!(
                "第 {level} 关：{width}×{height}，拆掉了 {removed} 堵墙",
                "Level {level}: {width}×{height}, with {removed} walls down"
            )
        });
        if walk.is_shown_whole() {
            (1..=CARVING_FRAMES).for_each(|frame| log.frame(&walk, || Cue::Carving(removed * frame / CARVING_FRAMES)));
        }
        walk
    }

    /// The mean figures of first levels over a pool of seeds.
    fn pool_row(&self, perfect: bool, seed: u32, seeds: u32) -> Value {
        let survey =
            |offset: u32| Layout::generate(self.settings.grid(1), perfect, seed_after(seed, offset.into()), 1).survey;
        let surveys: Vec<Survey> = (0..seeds).map(survey).collect();
        let mean = |read: fn(&Survey) -> u32| surveys.iter().map(read).sum::<u32>() / seeds;
        json!({
            "solutionLength": mean(|survey| survey.solution),
            "deadEnds": mean(|survey| survey.dead_ends),
            "reachablePermille": mean(Survey::reachable_permille),
        })
    }
}

impl Game for Maze {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = about::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = about::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = about::METRIC_KINDS;
    type State = Walk;
    type Op = Way;
    type Cue = Cue;

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        Settings::read(fields).map(|settings| Self { settings })
    }

    fn start(&self, seed: u32, log: &mut Log<Self>) -> Walk {
        self.enter(seed, None, log)
    }

    fn parse(&self, op: &str) -> Result<Way> {
        Way::parse(op).ok_or_else(|| error!("应为 up、down、left 或 right", "expected up, down, left or right"))
    }

    fn legal(&self, walk: &Walk, ops: &mut Vec<Way>) {
        ops.extend(walk.open_ways());
    }

    fn apply(&self, walk: &mut Walk, &way: &Way, log: &mut Log<Self>) -> Result<(), Text> {
        let cell = walk.layout.through(walk.cell(), way).ok_or(WALL_IN_THE_WAY)?;
        // In a tree every step is one nearer or one farther.
        walk.to_exit = if walk.layout.homeward(walk.cell()) == Some(way) { walk.to_exit - 1 } else { walk.to_exit + 1 };
        walk.trail.push(cell);
        walk.facing = way;
        walk.steps += 1;
        if walk.layout.is_dead_end(cell) {
            log.event("deadEnd", || text!("死胡同", "A dead end"));
        }
        if cell == walk.layout.exit() {
            let (taken, least) = (walk.trail.len() - 1, walk.layout.survey.solution);
            log.event("exit", || {
                text!(
                    "走了 {taken} 步到达出口；最少需要 {least} 步",
                    "Out in {taken} steps; the shortest way takes {least}"
                )
            });
            if walk.level == self.settings.levels {
                log.event("win", || text!("所有关卡都走完了", "That was the last level"));
            } else {
                log.frame(walk, || Cue::Arrived);
                *walk = self.enter(walk.seed, Some(walk), log);
            }
        }
        Ok(())
    }

    fn is_over(&self, walk: &Walk) -> bool {
        walk.is_over()
    }

    fn choose(&self, walk: &Walk, step: u32, _rng: &mut Rng) -> Option<Way> {
        let is_open = |way: &Way| walk.layout.through(walk.cell(), *way).is_some();
        match self.settings.policy {
            _ if step >= POLICY_STEPS => None,
            Policy::Shortest => walk.layout.homeward(walk.cell()),
            Policy::RightHand => {
                let ahead = walk.facing;
                [ahead.turned(1), ahead, ahead.turned(3), ahead.opposite()].into_iter().find(is_open)
            }
        }
    }

    fn hint(&self, walk: &Walk, _rng: &mut Rng) -> Option<Way> {
        walk.layout.homeward(walk.cell())
    }

    fn digest(&self, walk: &Walk) -> Digest {
        let (layout, survey) = (&walk.layout, &walk.layout.survey);
        Digest {
            block: survey.dead_ends.into(),
            card_count: survey.cells.into(),
            damage_conserved: layout.walls_conserved(),
            dealt: survey.passages.into(),
            enemy_hp: walk.to_exit.into(),
            energy: walk.level.into(),
            hand: layout.grid.place(walk.cell()).iter().map(u32::to_string).collect(),
            over: walk.is_over(),
            played: survey.solution.into(),
            player_hp: survey.reachable.into(),
            turn: walk.steps.into(),
            won: walk.is_over(),
        }
    }

    fn snapshot(&self, walk: &Walk) -> Value {
        let (layout, grid, survey) = (&walk.layout, walk.layout.grid, &walk.layout.survey);
        let window = Window::around(grid, walk.cell(), SNAPSHOT);
        let digit = |cell| char::from(b"0123456789abcdef"[usize::from(layout.sides(window.outer(grid, cell)))]);
        json!({
            "level": walk.level,
            "width": grid.width,
            "height": grid.height,
            "player": grid.place(walk.cell()),
            "steps": walk.steps,
            "stepsToExit": walk.to_exit,
            "solutionLength": survey.solution,
            "deadEnds": survey.dead_ends,
            "reachable": survey.reachable,
            "wallsRemoved": survey.passages,
            "openingsFrom": grid.place(window.outer(grid, 0)),
            "openings": window.size.rows(digit),
            "won": walk.is_over(),
        })
    }

    /// The two stopping rules side by side. Large mazes get fewer seeds, so that it stays quick.
    fn proxy(&self, seed: u32) -> Value {
        let seeds = (500_000 / self.settings.grid(1).cells()).clamp(1, 32);
        json!({
            "seeds": seeds,
            "cornersJoined": self.pool_row(false, seed, seeds),
            "perfect": self.pool_row(true, seed, seeds),
        })
    }
}
