//! The drawing: walls, the path so far and the sets. Its cost follows the window, not the maze.

use crate::games::dungeons::grid::{Grid, Way};
use crate::games::dungeons::maze::carver::{Sets, carve, openings, place_of, side};
use crate::games::dungeons::maze::layout::Window;
use crate::games::dungeons::maze::{Cue, Maze, Walk};
use crate::games::dungeons::page::Frame;
use crate::scene::{Align, Area, Context, Ink, Node, Point, Scene};
use crate::{Text, text};

const HEADER: f32 = 36.0;
const MARGIN: f32 = 6.0;
/// How far from the walker's middle a finger may take hold of it.
const GRIP: f32 = 22.0;
/// The end of the path that is drawn; a longer one has long since covered the window.
const TRAIL_SHOWN: usize = 5000;

fn board_width(narrow: bool) -> f32 {
    if narrow { 340.0 } else { 480.0 }
}

/// What is in view while the player stands on `cell`, and where it lies.
pub(super) fn view_of(walk: &Walk, cell: u32, narrow: bool) -> (Window, Frame) {
    let (grid, span) = (walk.layout.grid, if narrow { 16 } else { 24 });
    let window =
        Window::around(grid, cell, if walk.is_shown_whole() { grid } else { Grid { width: span, height: span } });
    let side = ((board_width(narrow) - 2.0 * MARGIN) / window.size.width.max(window.size.height) as f32).min(60.0);
    let left = (board_width(narrow) - side * window.size.width as f32) / 2.0;
    let origin = Point::new(left - side * window.left as f32, HEADER + MARGIN - side * window.top as f32);
    (window, Frame { grid, origin, side })
}

struct Picture {
    scene: Scene,
    window: Window,
    frame: Frame,
}

pub(super) fn draw(game: &Maze, walk: &Walk, context: &Context<'_, Maze>) -> Scene {
    let ((window, frame), full) = (view_of(walk, walk.cell(), context.narrow), board_width(context.narrow));
    let (Grid { width, height }, level, levels) = (frame.grid, walk.level, game.settings.levels);
    let corner = frame.corner(window.left, window.top);
    let board =
        Area::new(corner.x, corner.y, frame.side * window.size.width as f32, frame.side * window.size.height as f32);
    let description = text!(
        "{width}×{height} 的迷宫，出口在右下角",
        "A maze of {width} by {height}, with its exit at the bottom right"
    );
    let mut picture =
        Picture { scene: Scene::new(full, (board.y + board.height + MARGIN).ceil(), description), window, frame };
    let title = text!("第 {level} / {levels} 关", "Level {level} of {levels}");
    picture.scene.add(Node::label(MARGIN, 14.0, 16.0, title).bold().align(Align::Left));
    picture.scene.add(board.node(0.0).fill(Ink::Surface));
    let carving = if let Some(Cue::Carving(down)) = context.cue {
        Some(*down)
    } else {
        context.ui.film.step(walk.layout.survey.passages)
    };
    let note = match carving {
        Some(down) => picture.sets(walk, down),
        None => {
            picture.maze(walk, context);
            Text::plain(format_args!("{width} × {height}"))
        }
    };
    picture.scene.add(Node::label(full - MARGIN, 14.0, 14.0, note).fill(Ink::Muted).align(Align::Right));
    picture.ends(walk, carving.is_none());
    let size = if context.narrow { "narrow" } else { "wide" };
    if !walk.is_over() {
        picture.scene.on_swipe(board, "steer", size);
    }
    match carving {
        Some(_) => {}
        None if walk.is_over() => picture.scene.banner(text!("走出迷宫！", "You escaped!"), Maze::ending(walk)),
        None => {
            picture.scene.on_drag(Area::around(frame.centre(walk.cell()), GRIP.max(frame.side / 2.0)), "lead", size)
        }
    }
    picture.scene
}

impl Picture {
    fn cells(&self) -> impl Iterator<Item = u32> + use<> {
        let (window, grid) = (self.window, self.frame.grid);
        (0..window.size.cells()).map(move |cell| window.outer(grid, cell))
    }

    fn shade(&mut self, ink: Ink, alpha: f32, mut wanted: impl FnMut(u32) -> bool) {
        let centres = self.cells().filter(|cell| wanted(*cell)).map(|cell| self.frame.centre(cell)).collect();
        self.scene.add(Node::dots(centres, self.frame.side).fill(ink).alpha(alpha));
    }

    /// The walls around the cells for which `sides` gives the open ones.
    fn walls(&mut self, ink: Ink, sides: impl Fn(u32) -> Option<u8>) {
        let mut walls = Vec::new();
        for (cell, open) in self.cells().filter_map(|cell| Some((cell, sides(cell)?))) {
            let [x, y] = self.frame.grid.place(cell);
            let corners =
                [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)].map(|(x, y)| self.frame.corner(x, y));
            let shut = Way::ALL.into_iter().filter(|way| open & side(*way) == 0);
            walls.extend(shut.map(|way| [corners[way as usize], corners[way as usize + 1]]));
        }
        self.scene.add(Node::segments(walls).stroke(ink, (self.frame.side / 12.0).clamp(1.4, 3.0)));
    }

    /// The steps of a path that lie in the window.
    fn path(&self, cells: impl Iterator<Item = u32>) -> Node {
        let (mut steps, mut last) = (Vec::new(), None);
        for cell in cells {
            let here = self.window.contains(self.frame.grid.place(cell)).then(|| self.frame.centre(cell));
            steps.extend(last.zip(here).map(<[Point; 2]>::from));
            last = here;
        }
        Node::segments(steps)
    }

    fn maze(&mut self, walk: &Walk, context: &Context<'_, Maze>) {
        let (layout, side) = (&walk.layout, self.frame.side);
        self.shade(Ink::Well, 1.0, |cell| !layout.is_reachable(cell));
        let trail = walk.trail[walk.trail.len().saturating_sub(TRAIL_SHOWN)..].iter().copied();
        self.scene.add(self.path(trail).stroke(Ink::Blue, side * 0.36).alpha(0.35));
        if context.ui.shows_solution {
            self.scene.add(self.path(layout.way_out(walk.cell())).stroke(Ink::Accent, (side * 0.1).max(1.5)));
        }
        if let Some(next) = context.hint.and_then(|way| layout.through(walk.cell(), way)) {
            let centre = self.frame.centre(next);
            self.scene.add(Node::circle(centre.x, centre.y, side * 0.26).stroke(Ink::Accent, 2.0));
        }
        self.walls(Ink::Line, |cell| (!layout.is_reachable(cell)).then(|| layout.sides(cell)));
        // The outer wall stays dark beside a cell that cannot be reached, or it would look like a door.
        let grid = layout.grid;
        let inward = |cell| {
            let [x, y] = grid.place(cell);
            u8::from(y > 0)
                | u8::from(x + 1 < grid.width) << 1
                | u8::from(y + 1 < grid.height) << 2
                | u8::from(x > 0) << 3
        };
        self.walls(Ink::Text, |cell| Some(if layout.is_reachable(cell) { layout.sides(cell) } else { inward(cell) }));
    }

    /// The level carved again up to `down` walls, each set in a colour. Returns their count in words.
    fn sets(&mut self, walk: &Walk, down: u32) -> Text {
        let grid = self.frame.grid;
        let (mut walls, mut sets) = (carve(grid, true, walk.seed, walk.level), Sets::new(grid.cells()));
        walls.sort_unstable();
        walls.truncate(down as usize);
        for (cell, way) in walls.iter().copied().map(place_of) {
            sets.merge(cell, grid.step(cell, way));
        }
        for hue in 0..8 {
            // The larger set keeps its root, and so its colour, when two merge.
            let hue_of = |root: u32| root.wrapping_mul(0x9e37_79b9) >> 29;
            self.shade(Ink::hue(hue as usize), 0.5, |cell| sets.size(cell) > 1 && hue_of(sets.root(cell)) == hue);
        }
        let cells = openings(grid, &walls);
        self.walls(Ink::Text, |cell| Some(cells[cell as usize]));
        let count = grid.cells() - walls.len() as u32;
        text!("{count} 个集合", "Sets: {count}")
    }

    fn ends(&mut self, walk: &Walk, shows_player: bool) {
        let (frame, exit) = (self.frame, walk.layout.exit());
        if self.window.contains(frame.grid.place(exit)) {
            let centre = frame.centre(exit);
            self.scene.add(flag().at(centre.x, centre.y).scale(frame.side / 30.0));
        }
        if shows_player {
            let centre = frame.centre(walk.cell());
            let player = Node::circle(centre.x, centre.y, frame.side * 0.3).fill(Ink::Blue).stroke(Ink::Surface, 1.5);
            self.scene.add(player.key(walk.level));
        }
    }
}

fn flag() -> Node {
    let cloth = Node::polygon(vec![Point::new(-6.0, -10.0), Point::new(9.0, -4.5), Point::new(-6.0, 1.0)]);
    let pole = Node::line(vec![Point::new(-6.0, -10.0), Point::new(-6.0, 10.0)]);
    Node::group(0.0, 0.0, vec![cloth.fill(Ink::Green), pole.stroke(Ink::Text, 2.0)])
}

/// A large maze without its walls: where the player is, the path so far and, if asked, the way out.
pub(super) fn overview(walk: &Walk, shows_solution: bool) -> Scene {
    const POINTS: usize = 600;
    let grid = walk.layout.grid;
    let side = 316.0 / (grid.width as f32).max(grid.height as f32 * 1.3);
    let frame = Frame { grid, origin: Point::new(170.0 - side * grid.width as f32 / 2.0, 12.0), side };
    let (far, left) = (frame.corner(grid.width, grid.height), walk.to_exit);
    let description =
        text!("整座迷宫的略图；离出口还有 {left} 步", "An outline of the whole maze; the exit is {left} steps away");
    let mut scene = Scene::new(340.0, (far.y + 12.0).ceil(), description);
    scene.add(
        Node::rect(frame.origin.x, 12.0, far.x - frame.origin.x, far.y - 12.0, 0.0)
            .fill(Ink::Surface)
            .stroke(Ink::Muted, 1.0),
    );
    let line = |cells: &mut dyn Iterator<Item = u32>, length: usize| {
        Node::line(cells.step_by(length / POINTS + 1).map(|cell| frame.centre(cell)).collect())
    };
    if shows_solution {
        scene.add(line(&mut walk.layout.way_out(walk.cell()), left as usize).stroke(Ink::Accent, 1.2));
    }
    scene.add(line(&mut walk.trail.iter().copied(), walk.trail.len()).stroke(Ink::Blue, 2.0));
    let here = frame.centre(walk.cell());
    scene.add(flag().at(far.x + 4.0, far.y - 7.0).scale(0.7));
    scene.add(Node::circle(here.x, here.y, 4.5).fill(Ink::Blue).stroke(Ink::Surface, 1.5));
    scene
}
