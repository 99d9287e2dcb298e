//! The two experiments beside the board: a hand to reorder over its chart, and the first/second table.

use super::art::{self, caption, emblem, number};
use crate::games::combat::experiments::{self, Order, TurnOrder};
use crate::games::combat::spec::{POLICIES, Settings};
use crate::scene::{Action, Align, Area, Control, Ink, Node, Phase, Pointer, Scene, Table};
use crate::{Text, text};

const WIDTH: f32 = 320.0;
const PITCH: f32 = 78.0;
const CARD_SCALE: f32 = 0.74;
const CHART_TOP: f32 = 148.0;
const ROW: f32 = 25.0;

pub(super) fn order_controls(settings: &Settings, chosen: usize) -> [Control; 3] {
    let orders = experiments::orders(settings);
    let chosen = chosen.min(orders.len() - 1);
    let option = |(row, order): (usize, &Order)| (row.to_string(), settings.names(&order.cards));
    let options = orders.iter().enumerate().map(option).collect();
    [
        Control::heading(Text::new("同一手牌，不同的顺序", "One hand, every order")),
        Control::figure(chart(settings, &orders, chosen)),
        Control::select(
            Text::new("拖动上面的牌，或选择顺序", "Drag a card, or pick an order"),
            options,
            chosen,
            Action::command("order", ""),
        ),
    ]
}

fn chart(settings: &Settings, orders: &[Order], chosen: usize) -> Scene {
    let Order { cards, played, tally } = &orders[chosen];
    let (dealt, block, energy) = (tally.dealt, tally.block, tally.energy);
    let result =
        text!("伤害 {dealt}，格挡 {block}，剩余能量 {energy}", "Damage {dealt}, block {block}, energy left {energy}");
    let mut scene = Scene::new(WIDTH, CHART_TOP + ROW * orders.len() as f32, result.clone());
    for (place, card) in cards.iter().enumerate() {
        let x = WIDTH / 2.0 + (place as f32 - (cards.len() - 1) as f32 / 2.0) * PITCH;
        scene.add(art::card(settings.kind(*card), played[place], false).at(x, 50.0).scale(CARD_SCALE));
        scene.on_swipe(Area::new(x - PITCH / 2.0, 0.0, PITCH, 100.0), "card", place);
    }
    scene.add(Node::label(WIDTH / 2.0, 112.0, 13.0, result).bold().fit(WIDTH));
    let left = 18.0 + 22.0 * cards.len() as f32;
    scene.add(
        caption(left, CHART_TOP - 10.0, Text::new("伤害（实心）与格挡（空心）", "Damage (solid), block (hollow)"))
            .align(Align::Left),
    );
    let longest = orders.iter().fold(1, |longest, order| (order.tally.dealt + order.tally.block).max(longest));
    let unit = (WIDTH - left - 62.0) / longest as f32;
    for (row, order) in orders.iter().enumerate() {
        let area = Area::new(0.0, CHART_TOP + ROW * row as f32, WIDTH, ROW);
        let (mut x, y) = (left, area.y + ROW / 2.0);
        if row == chosen {
            scene.add(area.node(6.0).fill(Ink::Well));
        }
        for (place, card) in order.cards.iter().enumerate() {
            let (shape, ink) = art::look(settings.kind(*card));
            let mark = if order.played[place] { emblem(shape, ink) } else { emblem(shape, Ink::Line) };
            scene.add(mark.at(18.0 + 22.0 * place as f32, y).scale(0.42));
        }
        for (points, is_block) in [(order.tally.dealt, false), (order.tally.block, true)] {
            if points > 0 || !is_block {
                let bar = Node::rect(x, y - 6.0, unit * points as f32, 12.0, 2.0);
                scene.add(if is_block { bar.stroke(Ink::Blue, 1.5) } else { bar.fill(Ink::Red) });
                x += unit * points as f32 + 28.0;
                scene.add(number(x - 15.0, y, 12.0, points, Ink::Text));
            }
        }
        scene.on_click(area, Action::command("order", row));
    }
    scene
}

/// The order that a released card gives. A tap moves it one place on, and the last to the front.
pub(super) fn reordered(settings: &Settings, chosen: usize, pointer: &Pointer<'_>) -> Option<usize> {
    let orders = experiments::orders(settings);
    let mut cards = orders[chosen.min(orders.len() - 1)].cards.clone();
    let from = pointer.value.parse().ok().filter(|from: &usize| pointer.phase == Phase::Up && *from < cards.len())?;
    let moved = (pointer.at.x - pointer.from.x) / PITCH;
    let to = if moved.abs() < 0.1 { (from + 1) % cards.len() } else { (from as f32 + moved + 0.5) as usize };
    let card = cards.remove(from);
    cards.insert(to.min(cards.len()), card);
    orders.iter().position(|order| order.cards.iter().zip(&cards).all(|(a, b)| a.kind == b.kind))
}

pub(super) fn turn_order_table(settings: &Settings, rows: &[TurnOrder]) -> Control {
    let (seeds, turns) = (settings.turn_order.seeds, settings.turn_order.turns);
    let percent = |permille: u64| format!("{}%", permille as f64 / 10.0);
    let pair = |[first, second]: [u64; 2]| Text::plain(format_args!("{first} / {second}"));
    let row = |row: &TurnOrder| {
        vec![
            Text::plain(row.attack),
            POLICIES[row.slot as usize].1.clone(),
            Text::plain(format_args!("{} / {}", percent(row.win_permille[0]), percent(row.win_permille[1]))),
            pair(row.mean_hp),
        ]
    };
    Control::table(Table {
        caption: text!("先手 / 后手，各 {seeds} 个种子", "Going first / second, over {seeds} seeds"),
        header: vec![
            Text::new("敌人攻击", "Attack"),
            Text::new("策略", "Policy"),
            text!("{turns} 回合内的胜率", "Won within {turns} turns"),
            Text::new("剩余生命", "HP left"),
        ],
        rows: rows.iter().map(row).collect(),
    })
}
