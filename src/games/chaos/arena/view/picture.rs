//! The board: the scores, the table and the balls.

use super::camera::{Camera, RAIL};
use super::preview;
use crate::games::chaos::arena::film::{Cue, SPARK_TICKS};
use crate::games::chaos::arena::geometry::Vector;
use crate::games::chaos::arena::physics::PIXEL;
use crate::games::chaos::arena::spec::{Settings, side_name};
use crate::games::chaos::arena::table::Table;
use crate::games::chaos::arena::{Arena, State};
use crate::scene::{Action, Align, Area, Context, Ink, Node, Point, Scene};
use crate::{Game, Text, text};

const SIDES: [Ink; 2] = [Ink::Red, Ink::Blue];

/// Where each family of keys begins.
const BALLS: u32 = 100;
const GHOSTS: u32 = 200;
const HALOS: u32 = 300;
const SPARKS: u32 = 1000;

/// Red is solid and Blue is a ring round white, so the sides differ without colour too.
fn disc(side: usize, radius: f32) -> Node {
    // The smallest ball on the largest table would otherwise be thinner than its rim, and vanish.
    let (radius, rim) = (radius.max(2.5), (radius * 0.1).max(1.5));
    Node::circle(0.0, 0.0, radius - rim / 2.0).fill([Ink::Red, Ink::White][side]).stroke(SIDES[side], rim)
}

fn draw_scores(scene: &mut Scene, settings: &Settings, table: &Table, camera: &Camera, over: bool) {
    let (middle, reach) = (camera.width / 2.0, camera.width / 2.0 - 40.0);
    for (side, way, align) in [(0, -1.0, Align::Left), (1, 1.0, Align::Right)] {
        let (hp, edge) = (table.health(settings, side), middle + way * (middle - 1.0));
        let full: i32 = settings.balls_of(side).map(|ball| settings.heroes[ball].hp).sum();
        let bar = |width: f32| Node::rect(edge.min(edge - way * width), 28.0, width, 6.0, 3.0);
        let words = text!("{side}方 {hp}", "{side} {hp}", side = side_name(side));
        let label = Node::label(edge - way * 22.0, 13.0, 15.0, words).align(align);
        scene.add(disc(side, 7.5).at(edge - way * 8.0, 13.0));
        scene.add(if side == table.side() && !over { label.bold() } else { label.fill(Ink::Muted) });
        scene.add(bar(reach).fill(Ink::Well));
        scene.add(bar(reach * hp as f32 / full as f32).fill(SIDES[side]).key(side as u32));
    }
    let shots = Text::plain(format_args!("{} / {}", table.turn, settings.turn_cap));
    scene.add(Node::label(middle, 30.0, 12.0, shots).fill(Ink::Muted).fit(72.0));
}

fn draw_cloth(scene: &mut Scene, settings: &Settings, camera: &Camera) {
    let Area { x, y, width, height } = camera.table;
    scene.add(Node::rect(x - RAIL, y - RAIL, width + 2.0 * RAIL, height + 2.0 * RAIL, 10.0).fill(Ink::Wood));
    scene.add(camera.table.node(4.0).fill(Ink::Slate));
    let (edge, middle) = (settings.physics.corner.y, camera.point(Vector::ZERO));
    let halfway = [-edge, edge].map(|y| camera.point(Vector::new(0, y)));
    for marking in [Node::line(halfway.into()), Node::circle(middle.x, middle.y, width.min(height) / 7.0)] {
        scene.add(marking.stroke(Ink::White, 1.0).alpha(0.1));
    }
}

fn ball_node(settings: &Settings, table: &Table, ball: usize, camera: &Camera) -> Node {
    let (hero, hp, at) = (&settings.heroes[ball], table.hp[ball], camera.point(table.bodies[ball].at));
    let (radius, (shade, depth)) = (camera.length(hero.body.radius), [(Ink::White, 0.4), (Ink::Blue, 0.35)][hero.side]);
    let mut parts = vec![disc(hero.side, radius)];
    let sweep = 360.0 * hp as f32 / hero.hp as f32;
    if hp < hero.hp {
        // The lost share of the ball is tinted, like a slice taken from a pie.
        let rim =
            (0..=24_u8).map(|step| Point::polar(radius, -90.0 + sweep + (360.0 - sweep) * f32::from(step) / 24.0));
        parts.push(Node::polygon(rim.chain([Point::default()]).collect()).fill(shade).alpha(depth));
    }
    let (size, label) = (5.0 + radius * 0.38, |y, size, words| Node::label(0.0, y, size, words).fill(Ink::Black));
    if radius >= 15.8 {
        parts.push(label(-size * 0.5, size, hero.name.clone()).fit(radius * 1.9));
        parts.push(label(size * 0.58, size, Text::plain(hp)).bold().fit(radius * 1.5));
    } else if radius >= 7.0 {
        parts.push(label(0.0, 11.0, Text::plain(hp)).bold().fit(radius * 1.7));
    }
    Node::group(at.x, at.y, parts).alpha(if hp > 0 { 1.0 } else { 0.45 }).key(BALLS + ball as u32)
}

fn draw_twin(scene: &mut Scene, settings: &Settings, twin: &Table, camera: &Camera) {
    for (ball, body) in twin.bodies.iter().enumerate().filter(|(_, body)| body.present) {
        let (at, side) = (camera.point(body.at), settings.heroes[ball].side);
        let ring = Node::circle(at.x, at.y, camera.length(body.radius) + 1.5).stroke(SIDES[side], 1.6);
        scene.add(if side == 0 { ring } else { ring.dashed() }.key(GHOSTS + ball as u32));
    }
}

fn draw_sparks(scene: &mut Scene, cue: &Cue, camera: &Camera) {
    for spark in &cue.sparks {
        let (age, key) = ((cue.tick - spark.tick) as f32 / SPARK_TICKS as f32, SPARKS + 2 * spark.number);
        let (contact, at, force) = (camera.point(spark.contact), camera.point(spark.at), spark.loss.min(30) as f32);
        let ring = Node::circle(contact.x, contact.y, 3.0 + age * (30.0 + 3.0 * force)).stroke(Ink::Yellow, 2.0);
        scene.add(ring.alpha((1.0 - 3.0 * age).max(0.0)).key(key));
        let number =
            Node::label(at.x, at.y - 26.0 * age, 15.0 + force / 3.0, Text::plain(format_args!("−{}", spark.loss)));
        scene.add(
            number.bold().fill(Ink::Yellow).stroke(Ink::Slate, 3.5).alpha((3.0 - 3.0 * age).min(1.0)).key(key + 1),
        );
    }
}

/// Marks the balls that can be shot, and lets them be pulled. A touch anywhere else scrolls the page.
fn offer_balls(scene: &mut Scene, settings: &Settings, table: &Table, camera: &Camera, context: &Context<'_, Arena>) {
    let name = if camera.upright { "upright" } else { "pull" };
    for ball in table.standing(settings, table.side()) {
        let (at, radius) = (camera.point(table.bodies[ball].at), camera.length(table.bodies[ball].radius));
        let chosen = context.ui.selected == Some(ball) || context.hover == Some(&Action::command(name, ball));
        let halo = Node::circle(at.x, at.y, radius + 4.0).stroke(Ink::Yellow, if chosen { 2.5 } else { 1.5 });
        scene.add(halo.alpha(if chosen { 1.0 } else { 0.5 }).key(HALOS + ball as u32));
        scene.on_drag(Area::around(at, (radius + 2.0).max(20.0)), name, ball);
    }
}

/// Before the first shot: an arrow back from Red's heaviest ball, away from Blue.
fn draw_lesson(scene: &mut Scene, settings: &Settings, table: &Table, camera: &Camera) {
    let Some(body) = table.standing(settings, 0).map(|ball| table.bodies[ball]).max_by_key(|body| body.radius) else {
        return;
    };
    let behind =
        |back: i64, aside: i64| camera.point(body.at + Vector::new(-body.radius - back * PIXEL, aside * PIXEL));
    let strokes = [behind(10, 0), behind(48, -8), behind(48, 8)].map(|from| [from, behind(60, 0)]);
    scene.add(Node::segments(strokes.into()).stroke(Ink::Yellow, 2.5));
    let (middle, words) =
        (camera.point(Vector::ZERO), text!("按住红球向后拉，再松手", "Pull a red ball back, then let go"));
    scene.add(Node::label(middle.x, middle.y, 15.0, words).fill(Ink::Yellow).stroke(Ink::Slate, 4.0).fit(200.0));
}

fn ending_reason(game: &Arena, state: &State) -> Text {
    let [red, blue] = [0, 1].map(|side| state.table().health(&game.settings, side));
    if game.is_wiped_out(state) {
        text!("{loser}方的球全部出局。", "All of {loser}'s balls are out.", loser = side_name(usize::from(blue == 0)))
    } else {
        text!(
            "出手次数用完：红方生命 {red}，蓝方 {blue}。",
            "The shots have run out: Red has {red} HP and Blue {blue}."
        )
    }
}

pub(super) fn draw(game: &Arena, state: &State, context: &Context<'_, Arena>) -> Scene {
    let (settings, camera) = (&game.settings, Camera::new(&game.settings.physics, context.narrow));
    let [table, twin] = context.cue.map_or(&state.tables, |cue| &cue.tables);
    let [red, blue] = [0, 1].map(|side| state.table().standing(settings, side).count());
    let description =
        text!("球桌：红方 {red} 个球，蓝方 {blue} 个球", "The table. Red balls: {red}; blue balls: {blue}");
    let mut scene = Scene::new(camera.width, camera.height, description);
    draw_scores(&mut scene, settings, table, &camera, game.is_over(state));
    draw_cloth(&mut scene, settings, &camera);
    if context.ui.shows_twin {
        draw_twin(&mut scene, settings, twin, &camera);
    }
    if context.cue.is_none() && game.takes_aim(state) {
        offer_balls(&mut scene, settings, table, &camera, context);
    }
    for ball in (0..settings.heroes.len()).filter(|ball| table.bodies[*ball].present) {
        scene.add(ball_node(settings, table, ball, &camera));
    }
    match (context.cue, context.ui.aim, context.hint) {
        (Some(cue), ..) => draw_sparks(&mut scene, cue, &camera),
        (_, Some(aim), _) => scene.add(preview::draw(settings, table, aim, &camera, Ink::White)),
        (_, _, Some(hint)) => scene.add(preview::draw(settings, table, hint, &camera, Ink::Yellow)),
        _ if game.is_over(state) => {
            let winner = side_name(usize::from(game.lead(state) < 0));
            let headline = if game.lead(state) == 0 {
                text!("打平", "A draw")
            } else {
                text!("{winner}方获胜", "{winner} wins", winner = winner)
            };
            scene.banner(headline, ending_reason(game, state));
        }
        _ if table.turn == 0 => draw_lesson(&mut scene, settings, table, &camera),
        _ => {}
    }
    scene
}
