//! The table: the last roll, and the initiative list with its pointer.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::State;
use super::dice::SIDES;
use crate::games::text::widgets::{board_width, caption, card, label, number};
use crate::scene::{Align, Area, Ink, Node, Point, Scene};
use crate::{Text, text};

const ROWS_SHOWN: usize = 6;
const ROW_HEIGHT: f32 = 24.0;
const PANEL_HEIGHT: f32 = 44.0 + ROWS_SHOWN as f32 * ROW_HEIGHT;

/// A die with the outline of its solid.
fn die(sides: u8, face: Text, radius: f32) -> Vec<Node> {
    let kind = SIDES.iter().position(|own| *own == sides).unwrap_or(0);
    let (corners, start, reach) = [
        (3, -90.0, 1.1),
        (4, 45.0, 1.1),
        (4, 0.0, 1.05),
        (5, 90.0, 1.0),
        (5, -90.0, 1.0),
        (6, -90.0, 1.0),
        (10, 0.0, 1.0),
    ][kind];
    let corner = |index: u8| Point::polar(radius * reach, start + 360.0 * f32::from(index) / f32::from(corners));
    let outline = Node::polygon((0..corners).map(corner).collect()).fill(Ink::Well).stroke(Ink::hue(kind), 2.0);
    vec![outline, Node::label(0.0, 0.0, (radius * 0.68).max(11.0), face).bold()]
}

fn draw_dice(state: &State, scene: &mut Scene, area: Area) {
    let count = state.last_dice().len();
    let heading = state.last_roll.as_ref().map_or(text!("骰子", "Dice"), |roll| {
        let (asked, total) = (&roll.asked, roll.total());
        text!("共 {total}（{asked}）", "Total {total} ({asked})")
    });
    scene.add(caption(area.x, area.y + 19.0, &heading, area.width).fill(Ink::Text).bold());
    let columns = if count <= 4 { count.max(1) } else { count.div_ceil(count.div_ceil(7)) };
    let rows = count.max(1).div_ceil(columns);
    let pitch = (area.width / columns as f32).min((area.height - 40.0) / rows as f32).min(92.0);
    let centre = Point::new(area.x + area.width / 2.0, area.y + 14.0 + area.height / 2.0);
    if count == 0 {
        scene.add(Node::group(centre.x, centre.y, die(20, Text::new("?", "?"), pitch * 0.43)).alpha(0.45));
    }
    for (index, thrown) in state.last_dice().iter().enumerate() {
        let offset = |place: usize, of: usize| (place as f32 - (of - 1) as f32 / 2.0) * pitch;
        let (x, y) = (centre.x + offset(index % columns, columns), centre.y + offset(index / columns, rows));
        let face = i64::from(thrown.face) * if thrown.weight < 0 { -1 } else { 1 };
        let mut parts = die(thrown.sides, number(face), pitch * 0.43);
        if thrown.weight == 0 {
            let reach = pitch * 0.36;
            parts.push(Node::line(vec![Point::new(-reach, reach), Point::new(reach, -reach)]).stroke(Ink::Muted, 1.5));
        }
        // A whole turn between one roll and the next makes the dice spin.
        let spun = Node::group(x, y, parts).turn(360.0 * (state.rolls % 2) as f32).key(index as u32);
        scene.add(spun.alpha(if thrown.weight == 0 { 0.5 } else { 1.0 }));
    }
}

fn draw_initiative(state: &State, scene: &mut Scene, area: Area) {
    let (round, count, pointer) = (state.round, state.party.len(), usize::from(state.pointer));
    let heading = if round == 0 {
        text!("先攻", "Initiative")
    } else {
        text!("先攻：第 {round} 轮", "Initiative: round {round}")
    };
    scene.add(caption(area.x, area.y + 19.0, &heading, area.width).fill(Ink::Text).bold());
    let first = if round == 0 { count } else { pointer.saturating_sub(2) }.min(count.saturating_sub(ROWS_SHOWN));
    let (right, middle) = (area.x + area.width, |index: usize| area.y + 47.0 + (index - first) as f32 * ROW_HEIGHT);
    if count == 0 {
        scene.add(caption(area.x, middle(0), &text!("还没有人入座。", "Nobody is at the table yet."), area.width));
    } else if count > ROWS_SHOWN {
        let (from, to) = (first + 1, first + ROWS_SHOWN);
        scene.add(
            caption(right, area.y + 19.0, &Text::plain(format_args!("{from}–{to} / {count}")), 90.0)
                .align(Align::Right),
        );
    }
    if round > 0 {
        let arrow =
            Node::polygon(vec![Point::new(3.0, -5.0), Point::new(11.0, 0.0), Point::new(3.0, 5.0)]).fill(Ink::Accent);
        let band = Node::rect(-4.0, -11.0, area.width + 10.0, 22.0, 6.0).fill(Ink::Well);
        scene.add(Node::group(area.x, middle(pointer), vec![band, arrow]).key(100));
    }
    for (index, member) in state.party.iter().enumerate().skip(first).take(ROWS_SHOWN) {
        let row = vec![
            label(18.0, 0.0, 14.0, &Text::plain(&member.name), area.width - 88.0).align(Align::Left),
            caption(area.width - 36.0, 0.0, &Text::plain(format_args!("{:+}", member.modifier)), 30.0)
                .align(Align::Right),
            label(area.width, 0.0, 14.0, &member.total().map_or(Text::new("–", "–"), number), 30.0)
                .align(Align::Right)
                .bold(),
        ];
        let key = crate::Rng::new(1, &member.name).bits() as u32 | 1 << 31;
        scene.add(Node::group(area.x, middle(index), row).key(key));
    }
}

pub(super) fn draw(state: &State, narrow: bool) -> Scene {
    let (dice, list, rule) = if narrow {
        (
            Area::new(16.0, 0.0, 308.0, 140.0),
            Area::new(16.0, 140.0, 308.0, PANEL_HEIGHT),
            Area::new(1.0, 140.0, 338.0, 1.0),
        )
    } else {
        (
            Area::new(16.0, 0.0, 268.0, PANEL_HEIGHT),
            Area::new(316.0, 0.0, 226.0, PANEL_HEIGHT),
            Area::new(300.0, 1.0, 1.0, PANEL_HEIGHT - 2.0),
        )
    };
    let description =
        text!("桌面：最近一掷和先攻表。{order}", "The table, with the last roll. {order}", order = state.order());
    let mut scene = card(board_width(narrow), list.y + PANEL_HEIGHT, description);
    scene.add(rule.node(0.0).fill(Ink::Line));
    draw_dice(state, &mut scene, dice);
    draw_initiative(state, &mut scene, list);
    scene
}
