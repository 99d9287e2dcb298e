//! The two experiments, beside the board or alone: a hand to reorder over its chart, and the first/second table.

use super::art::{self, caption, number};
use crate::games::combat::Combat;
use crate::games::combat::experiments::{self, Order, TurnOrder};
use crate::games::combat::spec::{POLICIES, Settings};
use crate::scene::{Action, Align, Area, Control, Ink, Node, Phase, Pointer, Scene, Screen, Table, Tools};
use crate::{Text, text};

const WIDTH: f32 = 320.0;
const PITCH: f32 = 78.0;
const CARD_SCALE: f32 = 0.74;
const CHART_TOP: f32 = 148.0;
const ROW: f32 = 25.0;

pub(super) fn both(game: &Combat, chosen: usize) -> Vec<Control> {
    let (chart, list) = order_parts(&game.settings, chosen);
    let heading = Control::heading(Text::new("同一手牌，不同的顺序", "One hand, every order"));
    vec![heading, Control::figure(chart), list, turn_order_table(game), Control::note(turn_order_terms(&game.settings))]
}

pub(super) fn order_screen(settings: &Settings, chosen: usize) -> Screen {
    let (chart, list) = order_parts(settings, chosen);
    let energy = settings.energy_max;
    let status = text!(
        "同一手牌，{energy} 点能量：按顺序打出，付不起的跳过。",
        "One hand and {energy} energy: cards are played in order, and one that is too dear is skipped."
    );
    alone(status, chart, list)
}

pub(super) fn turn_order_screen(game: &Combat) -> Screen {
    alone(turn_order_terms(&game.settings), turn_order_chart(game), turn_order_table(game))
}

fn alone(status: Text, scene: Scene, control: Control) -> Screen {
    let mut screen = Screen::new(scene, status);
    (screen.controls, screen.tools) = (vec![control], Tools::NONE);
    screen
}

fn order_parts(settings: &Settings, chosen: usize) -> (Scene, Control) {
    let orders = experiments::orders(settings);
    let chosen = chosen.min(orders.len() - 1);
    let option = |(row, order): (usize, &Order)| (row.to_string(), settings.names(&order.cards));
    let options = orders.iter().enumerate().map(option).collect();
    let label = Text::new("拖动上面的牌，或选择顺序", "Drag a card, or pick an order");
    (chart(settings, &orders, chosen), Control::select(label, options, chosen, Action::command("order", "")))
}

fn chart(settings: &Settings, orders: &[Order], chosen: usize) -> Scene {
    let Order { cards, played, tally } = &orders[chosen];
    let (dealt, block, energy) = (tally.dealt, tally.player.block, tally.energy);
    let result =
        text!("伤害 {dealt}，格挡 {block}，剩余能量 {energy}", "Damage {dealt}, block {block}, energy left {energy}");
    let mut scene = Scene::new(WIDTH, CHART_TOP + ROW * orders.len() as f32, result.clone());
    for (place, card) in cards.iter().enumerate() {
        let x = WIDTH / 2.0 + (place as f32 - (cards.len() - 1) as f32 / 2.0) * PITCH;
        scene.add(art::printed_card(settings.kind(*card), played[place], false).at(x, 50.0).scale(CARD_SCALE));
        scene.on_swipe(Area::new(x - PITCH / 2.0, 0.0, PITCH, 100.0), "card", place);
    }
    scene.add(Node::label(WIDTH / 2.0, 112.0, 13.0, result).bold().fit(WIDTH));
    let left = 18.0 + 22.0 * cards.len() as f32;
    scene.add(
        caption(left, CHART_TOP - 10.0, Text::new("伤害（实心）与格挡（空心）", "Damage (solid), block (hollow)"))
            .align(Align::Left),
    );
    let longest = orders.iter().fold(1, |longest, order| (order.tally.dealt + order.tally.player.block).max(longest));
    let unit = (WIDTH - left - 62.0) / longest as f32;
    for (row, order) in orders.iter().enumerate() {
        let area = Area::new(0.0, CHART_TOP + ROW * row as f32, WIDTH, ROW);
        let (mut x, y) = (left, area.y + ROW / 2.0);
        if row == chosen {
            scene.add(area.node(6.0).fill(Ink::Well));
        }
        for (place, card) in order.cards.iter().enumerate() {
            let (shape, ink) = art::look(settings.kind(*card));
            let mark = art::picture(shape, if order.played[place] { ink } else { Ink::Line });
            scene.add(mark.at(18.0 + 22.0 * place as f32, y).scale(0.42));
        }
        for (points, is_block) in [(order.tally.dealt, false), (order.tally.player.block, true)] {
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

fn turn_orders(game: &Combat) -> &[TurnOrder] {
    game.turn_orders.get_or_init(|| experiments::turn_orders(&game.settings, game.seed))
}

fn percent(permille: u64) -> String {
    format!("{}%", permille as f64 / 10.0)
}

fn turn_order_terms(settings: &Settings) -> Text {
    let turns = settings.turn_order.turns;
    text!(
        "这个实验只打 {turns} 回合，对手只会攻击；到时还没打完就算没赢，所以慢的牌库在这里胜率偏低。",
        "This experiment stops after {turns} turns against an enemy that only attacks. An unfinished fight is not a win, so a slow deck wins less here than in a sweep."
    )
}

fn turn_order_chart(game: &Combat) -> Scene {
    const LEFT: f32 = 128.0;
    const PAIR: f32 = 32.0;
    let (rows, turns) = (turn_orders(game), game.settings.turn_order.turns);
    let title = text!(
        "{turns} 回合内的胜率：先手（实心）与后手（空心）",
        "Won within {turns} turns: first (solid), second (hollow)"
    );
    let mut scene = Scene::new(WIDTH, 28.0 + PAIR * rows.len() as f32, title.clone());
    scene.add(caption(WIDTH / 2.0, 12.0, title).fit(WIDTH));
    for (index, TurnOrder { attack, slot, win_permille, .. }) in rows.iter().enumerate() {
        let (y, card) = (28.0 + PAIR * (index as f32 + 0.5), slot + 1);
        let label =
            Node::label(LEFT - 8.0, y, 12.0, text!("攻击 {attack}，第 {card} 张", "Attack {attack}, card {card}"));
        scene.add(label.align(Align::Right).fit(LEFT - 10.0));
        for (permille, is_second) in win_permille.iter().zip([false, true]) {
            let (y, length) =
                (y + if is_second { 7.0 } else { -7.0 }, (WIDTH - LEFT - 44.0) * *permille as f32 / 1000.0);
            let bar = Node::rect(LEFT, y - 5.0, length, 10.0, 2.0).stroke(Ink::Blue, 1.2);
            scene.add(if is_second { bar } else { bar.fill(Ink::Blue) });
            scene.add(Node::label(LEFT + length + 5.0, y, 11.0, Text::plain(percent(*permille))).align(Align::Left));
        }
    }
    scene
}

fn turn_order_table(game: &Combat) -> Control {
    let (rows, seeds, turns) = (turn_orders(game), game.settings.turn_order.seeds, game.settings.turn_order.turns);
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
