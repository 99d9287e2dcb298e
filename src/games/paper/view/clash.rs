//! The clash under way, or the last one, as a small table with a column for each fighter.

use super::super::table::NEUTRAL;
use super::Showing;
use super::tokens::{glyph, side_ink};
use crate::scene::{Align, Area, Control, Ink, Node, Point, Scene};
use crate::{Text, text};

const LABELS: f32 = 74.0;
const ROW: f32 = 18.0;

/// An arrow that arches from one column to another.
fn arrow(from: Point, to: Point, ink: Ink) -> Node {
    let (rise, way) = if to.x > from.x { (17.0, 1.0) } else { (9.0, -1.0) };
    let (start, end) = (from.x + 5.0 * way, to.x - 5.0 * way);
    let along = |step: u8| {
        let share = f32::from(step) / 16.0;
        let bulge = (2.0 * share - 1.0) * (2.0 * share - 1.0);
        Point::new(start + (end - start) * share, from.y - rise * (1.0 - bulge * bulge))
    };
    let (tip, before) = (along(16), along(15));
    let length = ((tip.x - before.x) * (tip.x - before.x) + (tip.y - before.y) * (tip.y - before.y)).sqrt();
    let (dx, dy) = ((tip.x - before.x) / length, (tip.y - before.y) / length);
    let barb = |side: f32| Point::new(tip.x - 7.0 * dx + side * dy, tip.y - 7.0 * dy - side * dx);
    let head = Node::polygon(vec![tip, barb(3.2), barb(-3.2)]).fill(ink);
    Node::group(0.0, 0.0, vec![Node::line((0..=16).map(along).collect()).stroke(ink, 1.3), head])
}

/// Where nothing has mobility, there is no aim or dodge to show.
fn row_names(showing: &Showing<'_>) -> Vec<Text> {
    let (attack, damage) = (text!("攻击", "attack"), text!("受到伤害", "hit for"));
    if showing.settings.has_mobility {
        vec![attack, text!("瞄准 / 池", "aim / pool"), text!("闪避", "dodge"), damage]
    } else {
        vec![attack, damage]
    }
}

pub(super) fn height(showing: &Showing<'_>) -> f32 {
    54.0 + ROW * row_names(showing).len() as f32
}

/// The table by itself, for a phone whose board has no room for it.
pub(super) fn figure(showing: &Showing<'_>) -> Control {
    let names: Vec<Text> = showing.table.clash.fighters.iter().map(|fighter| fighter.unit.name()).collect();
    let words = text!("交锋表。{names}", "The clash table. {names}", names = Text::list(&names));
    let mut scene = Scene::new(340.0, height(showing) + 2.0, words);
    draw(&mut scene, showing, 1.0);
    Control::figure(scene)
}

pub(super) fn draw(scene: &mut Scene, showing: &Showing<'_>, y: f32) {
    let (clash, area) = (&showing.table.clash, Area::new(2.0, y, scene.width - 4.0, height(showing)));
    if clash.fighters.is_empty() {
        let words = text!("交锋会显示在这里", "Clashes appear here");
        scene.add(area.node(8.0).stroke(Ink::Line, 1.2).dashed());
        return scene.add(Node::label(scene.width / 2.0, y + area.height / 2.0, 12.0, words).fill(Ink::Muted));
    }
    scene.add(area.node(8.0).fill(Ink::Surface).stroke(Ink::Line, 1.0));
    let top = area.y + 38.0;
    let title = if clash.live { text!("交锋中", "Clash") } else { text!("上次交锋", "Last clash") };
    scene.add(Node::label(area.x + 10.0, top, 12.0, title).bold().align(Align::Left).fit(LABELS - 10.0));
    let row_y = |row: usize| top + 22.0 + ROW * row as f32;
    for (row, name) in row_names(showing).into_iter().enumerate() {
        scene.add(
            Node::label(area.x + 10.0, row_y(row), 12.0, name).fill(Ink::Muted).align(Align::Left).fit(LABELS - 10.0),
        );
    }
    let last_row = row_names(showing).len() - 1;
    let pitch = (area.width - LABELS) / clash.fighters.len() as f32;
    // Columns run from A through the neutrals to B, as the plates do.
    let order = |place: usize| (clash.fighters[place].unit.side * 2 % 3, clash.fighters[place].unit.id);
    let x = |place| {
        let column = (0..clash.fighters.len()).filter(|other| order(*other) < order(place)).count();
        area.x + LABELS + pitch * (column as f32 + 0.5)
    };
    for (place, fighter) in clash.fighters.iter().enumerate() {
        let (unit, pool, has_named) = (&fighter.unit, fighter.pool, place < clash.named.into());
        scene.add(glyph(unit, 10.0).at(x(place), top).alpha(if fighter.killed { 0.4 } else { 1.0 }));
        if has_named {
            let (from, to) = (Point::new(x(place), top - 13.0), Point::new(x(fighter.target.into()), top - 13.0));
            scene.add(arrow(from, to, side_ink(unit.side)));
        }
        let dodges: Vec<_> =
            clash.attackers(place).map(|attacker| clash.fighters[attacker].evaded.to_string()).collect();
        let [aim, dodge] = match (clash.live, has_named) {
            (true, false) => [String::new(), String::new()],
            _ if pool == 0 => ["–".to_owned(), "–".to_owned()],
            (true, _) if unit.side == NEUTRAL => [format!("{pool} / {pool}"), "0".to_owned()],
            (true, _) => [format!("? / {pool}"), "?".to_owned()],
            (false, _) => [format!("{} / {pool}", fighter.aim), dodges.join(", ")],
        };
        for (row, words) in [unit.attack.to_string(), aim, dodge].into_iter().take(last_row).enumerate() {
            scene.add(Node::label(x(place), row_y(row), 12.5, Text::plain(words)).fit(pitch));
        }
        if !clash.live {
            let (lost, mark) = (fighter.lost, if fighter.killed { " †" } else { "" });
            let ink = if lost > 0 { Ink::Accent } else { Ink::Muted };
            scene.add(
                Node::label(x(place), row_y(last_row), 13.0, Text::plain(format_args!("{lost}{mark}")))
                    .bold()
                    .fill(ink)
                    .fit(pitch),
            );
        }
    }
}
