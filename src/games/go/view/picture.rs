//! The board, its stones and the engine's marks on it.

use super::analysis::Analysis;
use super::panel::Ending;
use super::ui::{Overlay, Ui};
use crate::games::go::Go;
use crate::games::go::net::CERTAIN;
use crate::games::go::op::Op;
use crate::games::go::point::{Color, Point, handicap_points};
use crate::games::go::position::Position;
use crate::scene::{self, Action, Area, Context, Ink, Node, Scene};
use crate::{Game, Text, text};

/// Below this spacing a finger cannot be trusted to hit the right crossing.
const FINGER: f32 = 28.0;

struct Layout {
    size: u8,
    side: f32,
    /// The room for coordinates, left of and under the wood.
    gutter: f32,
    step: f32,
}

impl Layout {
    fn new(size: u8, narrow: bool) -> Self {
        let (side, gutter) = if narrow { (340.0, 17.0) } else { (560.0, 24.0) };
        Self { size, side, gutter, step: (side - gutter) / (f32::from(size) + 0.3) }
    }

    fn at(&self, point: Point) -> scene::Point {
        let offset = |lines: u8| (f32::from(lines) + 0.65) * self.step;
        scene::Point::new(self.gutter + offset(point.column()), offset(self.size - 1 - point.row()))
    }

    fn disc(&self, point: Point, share: f32) -> Node {
        let at = self.at(point);
        Node::circle(at.x, at.y, self.step * share)
    }

    fn square(&self, point: Point, share: f32) -> Node {
        Area::around(self.at(point), self.step * share).node(self.step * 0.06)
    }

    /// A number on a point, where there is room to read one.
    fn number(&self, point: Point, number: u32, ink: Ink) -> Option<Node> {
        let (at, text) = (self.at(point), Text::plain(number));
        let size = (self.step * 0.28).max(11.0);
        (scene::text_width(text.get(crate::Lang::En), size) < self.step * 0.9)
            .then(|| Node::label(at.x, at.y, size, text).fill(ink))
    }
}

fn ink(color: Color) -> Ink {
    if color == Color::Black { Ink::Black } else { Ink::White }
}

pub(super) fn draw(game: &Go, state: &Position, context: &Context<'_, Go>) -> Scene {
    let (board, ui) = (&state.board, context.ui);
    let (size, layout) = (board.size(), Layout::new(board.size(), context.narrow));
    let [black, white] = Color::BOTH.map(|color| board.stones(color).count());
    let description = text!(
        "{size} 路围棋盘，黑子 {black} 枚，白子 {white} 枚",
        "A Go board of {size} lines with {black} black and {white} white stones"
    );
    let mut scene = Scene::new(layout.side, layout.side, description);
    draw_wood(&layout, &mut scene);
    for color in Color::BOTH {
        for stone in board.stones(color) {
            let disc = layout.disc(stone, 0.465).fill(ink(color)).stroke(Ink::Black, 1.0);
            let disc = if state.dead.contains(&stone) { disc.alpha(0.4) } else { disc };
            scene.add(disc.key(u32::from(stone.0) * 2 + color as u32));
        }
    }
    let mut marks = Vec::new();
    if let Some(color) = board.cell(board.recent[0]).color() {
        marks.push(layout.disc(board.recent[0], 0.22).stroke(ink(!color), 2.0));
    }
    marks.extend(board.ko().map(|point| layout.square(point, 0.22).stroke(Ink::Black, 1.5)));
    if game.is_over(state) {
        draw_count(&layout, state, &mut scene, &mut marks);
    } else {
        if let Some(analysis) = &ui.analysis {
            draw_analysis(&layout, state, ui, analysis, &mut marks);
        }
        if ui.is_readers_turn(game, state) {
            take_input(&layout, state, context, &mut scene, &mut marks);
        }
    }
    // Keyed, so that it stays above stones that are fading.
    scene.add(Node::group(0.0, 0.0, marks).key(0));
    if game.is_over(state) {
        draw_banner(&layout, Ending::of(game, state, Some(ui)), ui, &mut scene);
    }
    scene
}

/// It lies along an edge, since the board is the result. A click sends it to the other one.
fn draw_banner(layout: &Layout, Ending { headline, reason }: Ending, ui: &Ui, scene: &mut Scene) {
    let card = scene.place_banner(if ui.banner_moved { 0.0 } else { layout.side }, headline, reason);
    scene.on_click(card, Action::command("banner", ""));
}

/// Shows whose each point is, and lets the reader change which chains are dead.
fn draw_count(layout: &Layout, state: &Position, scene: &mut Scene, marks: &mut Vec<Node>) {
    let (board, owners) = (&state.board, state.owners());
    for point in Point::all(layout.size).filter(|_| state.resigned.is_none()) {
        let stone = board.cell(point).color();
        marks.extend(
            owners[point]
                .filter(|owner| stone != Some(*owner))
                .map(|owner| layout.square(point, 0.16).fill(ink(owner))),
        );
        if stone.is_some() && board.passes >= 2 {
            scene.on_click(Area::around(layout.at(point), layout.step / 2.0), Action::command("mark", point));
        }
    }
}

fn draw_wood(layout: &Layout, scene: &mut Scene) {
    let (size, last, wood) = (layout.size, layout.size - 1, layout.side - layout.gutter);
    scene.add(Node::rect(layout.gutter, 0.0, wood, wood, 6.0).fill(Ink::Wood));
    let at = |column, row| layout.at(Point::at(column, row));
    let lines = (0..size).flat_map(|line| [[at(line, 0), at(line, last)], [at(0, line), at(last, line)]]);
    scene.add(Node::segments(lines.collect()).stroke(Ink::Black, 1.0).alpha(0.6));
    scene.add(
        Node::polygon(vec![at(0, 0), at(last, 0), at(last, last), at(0, last)]).stroke(Ink::Black, 1.5).alpha(0.7),
    );
    let stars = [if size >= 15 { 9 } else { 5 }, 4].into_iter().find_map(|count| handicap_points(size, count));
    for star in stars.unwrap_or_default().into_iter().map(|star| layout.at(star)) {
        scene.add(Node::circle(star.x, star.y, (layout.step * 0.09).clamp(2.0, 3.5)).fill(Ink::Black));
    }
    let (middle, type_size) = (layout.gutter / 2.0, if layout.side < 400.0 { 11.0 } else { 12.0 });
    for line in 0..size {
        let (place, letter) = (at(line, line), Text::plain(Point::column_letter(line)));
        scene.add(Node::label(place.x, wood + middle + 1.0, type_size, letter).fill(Ink::Muted));
        scene.add(Node::label(middle - 1.0, place.y, type_size, Text::plain(line + 1)).fill(Ink::Muted));
    }
}

fn draw_analysis(layout: &Layout, state: &Position, ui: &Ui, analysis: &Analysis, marks: &mut Vec<Node>) {
    let moves = || analysis.candidates.iter().filter(|candidate| candidate.point != Point::PASS);
    match ui.choices.overlay {
        Overlay::None => {}
        Overlay::Policy => {
            let most = moves().map(|candidate| candidate.prior).max().unwrap_or(0).max(1);
            for candidate in moves().filter(|candidate| candidate.prior >= CERTAIN / 500) {
                let heat = (candidate.prior as f32 / most as f32).sqrt();
                let percent = (candidate.prior * 100 + CERTAIN / 2) / CERTAIN;
                let number = layout.number(candidate.point, percent, Ink::Black).filter(|_| percent >= 2);
                // Wood under a number hides the grid lines.
                marks.extend(number.is_some().then(|| layout.square(candidate.point, 0.46).fill(Ink::Wood)));
                marks.push(layout.square(candidate.point, 0.46).fill(Ink::Red).alpha(0.08 + 0.85 * heat));
                marks.extend(number);
            }
        }
        Overlay::Search => {
            let most = moves().map(|candidate| candidate.visits).max().unwrap_or(0).max(1);
            for candidate in moves().filter(|candidate| candidate.visits * 200 >= most).take(12) {
                let weight = (candidate.visits as f32 / most as f32).sqrt();
                marks.push(layout.disc(candidate.point, 0.44).fill(Ink::Wood));
                marks.push(layout.disc(candidate.point, 0.44).fill(Ink::Blue).alpha(0.15 + 0.75 * weight));
                marks.extend(
                    (candidate.point == analysis.best)
                        .then(|| layout.disc(candidate.point, 0.44).stroke(Ink::White, 2.0)),
                );
                marks.extend(layout.number(candidate.point, candidate.visits, Ink::Black));
            }
        }
        Overlay::Territory => {
            for (point, hold) in Point::all(layout.size).zip(&analysis.holds).filter(|(_, hold)| hold.abs() >= 15) {
                let owner = if *hold > 0 { Color::Black } else { Color::White };
                if state.board.cell(point) != owner.into() {
                    marks.push(layout.square(point, 0.05 + 0.002 * hold.abs() as f32).fill(ink(owner)).alpha(0.85));
                }
            }
        }
    }
}

fn take_input(layout: &Layout, state: &Position, context: &Context<'_, Go>, scene: &mut Scene, marks: &mut Vec<Node>) {
    let (board, cursor) = (&state.board, context.ui.cursor);
    for point in board.empties().iter().copied() {
        let aims = context.narrow && layout.step < FINGER && cursor != Some(point);
        let action = if aims { Action::command("aim", point) } else { Action::op(point) };
        if (context.hover == Some(&action) || cursor == Some(point)) && state.check(point).is_ok() {
            marks.push(layout.disc(point, 0.465).fill(ink(board.turn)).alpha(0.5));
        }
        scene.on_click(Area::around(layout.at(point), layout.step / 2.0), action);
    }
    marks.extend(cursor.map(|point| layout.square(point, 0.52).stroke(Ink::Red, 2.5)));
    let hint = context.hint.as_ref().and_then(Op::point).filter(|point| *point != Point::PASS);
    marks.extend(hint.map(|point| layout.disc(point, 0.42).stroke(Ink::Black, 2.0).dashed()));
}
