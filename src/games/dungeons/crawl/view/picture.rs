//! The drawing: a bar of hit points over the floor and everything on it.

use super::sprites::{self, CELL};
use crate::games::dungeons::crawl::floor::Tile;
use crate::games::dungeons::crawl::{Crawl, Cue, OPS, Run};
use crate::games::dungeons::grid::Way;
use crate::games::dungeons::page::Frame;
use crate::scene::{Action, Align, Context, Ink, Node, Point, Scene};
use crate::{Text, text};

const HEADER: f32 = 40.0;
/// Keys within a floor. Monsters follow by id.
const HERO: u32 = 0;
const DAMAGE: u32 = 1;
const MONSTERS: u32 = 2;
const GOLD: u32 = 1000;

pub(super) fn draw(game: &Crawl, run: &Run, context: &Context<'_, Crawl>) -> Scene {
    let (floor, width) = (&run.floor, if context.narrow { 340.0 } else { 460.0 });
    let frame = Frame { grid: floor.grid, origin: Point::new(0.0, HEADER), side: width / floor.grid.width as f32 };
    let mut scene = Scene::new(width, HEADER + width, description(run));
    let (hp, full, depth, last) = (run.hp, game.settings.player_hp, floor.depth, game.settings.floors);
    scene.add(
        Node::label(0.0, 16.0, 16.0, text!("第 {depth} / {last} 层", "Floor {depth} of {last}"))
            .bold()
            .align(Align::Left)
            .fit(130.0),
    );
    let (bar, ink) = (width * 0.3, if hp * 3 > full { Ink::Green } else { Ink::Red });
    scene.add(Node::rect(width - bar, 11.0, bar, 10.0, 5.0).fill(Ink::Line));
    scene.add(Node::rect(width - bar, 11.0, bar * hp as f32 / full as f32, 10.0, 5.0).fill(ink).key(0));
    scene.add(
        Node::label(width - bar - 8.0, 16.0, 14.0, text!("生命 {hp} / {full}", "HP {hp} / {full}"))
            .align(Align::Right)
            .fit(96.0),
    );
    scene.add(Node::rect(0.0, HEADER, width, width, 10.0).fill(Ink::Slate));

    // A new floor has a new key, so it fades in whole and nothing glides over from the last.
    let mut nodes = terrain(run, &frame);
    nodes.extend(fighters(game, run, &frame, context.cue));
    scene.add(Node::group(0.0, 0.0, nodes).key(depth));
    for op in OPS.into_iter().filter(|op| !run.is_over() && run.can_play(*op)) {
        let (area, action) =
            (frame.area(op.0.map_or(floor.player, |way| floor.grid.step(floor.player, way))), Action::op(op));
        if context.cue.is_none() && (context.hint == Some(op) || context.hover == Some(&action)) {
            scene.add(area.node(6.0).stroke(Ink::Accent, 2.5));
        }
        scene.on_click(area, action);
    }
    scene
}

/// Where things lie from the player, for those who cannot see the floor.
fn description(run: &Run) -> Text {
    let floor = &run.floor;
    let place = |cell| Text::plain(format_args!("{:?}", floor.grid.place(cell).map(|part| part + 1)));
    let all = |tile| {
        Text::list(&(0..floor.grid.cells()).filter(|cell| floor.tile(*cell) == tile).map(place).collect::<Vec<_>>())
    };
    text!(
        "地牢的一层，位置写作 [列,行]。你：{you}。楼梯：{stairs}。金币：{gold}。怪物：{monsters}。",
        "A dungeon floor, with places as [column,row]. You: {you}. Stairs: {stairs}. Gold: {gold}. Monsters: {monsters}.",
        you = place(floor.player),
        stairs = all(Tile::Stairs),
        gold = all(Tile::Gold),
        monsters = Text::list(&floor.monsters.iter().map(|monster| place(monster.cell)).collect::<Vec<_>>())
    )
}

fn put(frame: &Frame, cell: u32, sprite: Node) -> Node {
    let centre = frame.centre(cell);
    sprite.at(centre.x, centre.y).scale(frame.side / CELL)
}

fn terrain(run: &Run, frame: &Frame) -> Vec<Node> {
    let (floor, mut nodes) = (&run.floor, Vec::new());
    let (walls, open): (Vec<u32>, Vec<u32>) = (0..floor.grid.cells()).partition(|cell| floor.is_wall(*cell));
    let mut mortar = Vec::new();
    for &cell in &walls {
        let (centre, unit) = (frame.centre(cell), frame.side / 4.0);
        let point = |x: f32, y: f32| Point::new(centre.x + x * unit, centre.y + y * unit);
        mortar.extend([
            [point(-1.5, 0.0), point(1.5, 0.0)],
            [point(-0.6, -1.3), point(-0.6, 0.0)],
            [point(0.6, 0.0), point(0.6, 1.3)],
        ]);
    }
    nodes.push(Node::segments(mortar).stroke(Ink::White, 1.0).alpha(0.14));
    let centres: Vec<Point> = open.iter().map(|cell| frame.centre(*cell)).collect();
    nodes.push(Node::dots(centres.clone(), frame.side + 0.5).fill(Ink::Muted));
    nodes.push(Node::dots(centres.clone(), frame.side - 1.0).fill(Ink::Line));
    nodes.push(Node::dots(centres, frame.side - 1.0).fill(Ink::White).alpha(0.14));
    for cell in open {
        match floor.tile(cell) {
            Tile::Stairs => nodes.push(put(frame, cell, sprites::stairs())),
            Tile::Gold => nodes.push(put(frame, cell, sprites::gold()).key(GOLD + cell)),
            Tile::Open | Tile::Wall => {}
        }
    }
    nodes.extend(floor.loot.iter().map(|(cell, gear)| put(frame, *cell, sprites::gear(*gear))));
    nodes
}

fn fighters(game: &Crawl, run: &Run, frame: &Frame, cue: Option<&Cue>) -> Vec<Node> {
    let (floor, grid, mut nodes) = (&run.floor, run.floor.grid, Vec::new());
    let lunge = |sprite: Node, from: u32, to: u32| {
        let (from, to) = (frame.centre(from), frame.centre(to));
        sprite.at(from.x + (to.x - from.x) * 0.4, from.y + (to.y - from.y) * 0.4)
    };
    let monsters = floor.monster_cells();
    for monster in &floor.monsters {
        let mut parts = vec![sprites::monster(floor.depth, monster.hp)];
        if let Some(way) = run.intent(&game.settings, monster.cell, &monsters).filter(|_| !run.is_over()) {
            parts.push(sprites::pointer(Ink::Text).turn(90.0 * f32::from(way as u8)));
        }
        let sprite = put(frame, monster.cell, Node::group(0.0, 0.0, parts)).key(MONSTERS + monster.id);
        let bites = |sides: u8| {
            Way::ALL.iter().any(|way| sides >> *way as u8 & 1 == 1 && grid.step(floor.player, *way) == monster.cell)
        };
        nodes.push(match cue {
            Some(Cue::Mauled { sides, .. }) if bites(*sides) => lunge(sprite, monster.cell, floor.player),
            _ => sprite,
        });
    }
    let hero = put(frame, floor.player, sprites::hero()).key(HERO);
    let (hero, blow) = match cue {
        Some(&Cue::Strike { way, damage }) => {
            let target = grid.step(floor.player, way);
            (lunge(hero, floor.player, target), Some((target, damage, Ink::White)))
        }
        Some(&Cue::Mauled { damage, .. }) => (hero, Some((floor.player, damage, Ink::Red))),
        Some(Cue::Descending) => (hero.scale(frame.side / CELL * 0.5), None),
        None if run.hp == 0 => (hero.turn(90.0).alpha(0.6), None),
        None => (hero, None),
    };
    nodes.push(hero);
    if let Some((cell, damage, ink)) = blow {
        let (at, label) = (frame.centre(cell), Node::label(0.0, 0.0, 15.0, Text::plain(format_args!("−{damage}"))));
        let parts = vec![Node::rect(-17.0, -11.0, 34.0, 22.0, 11.0).fill(ink), label.bold().fill(Ink::Black).fit(30.0)];
        nodes.push(Node::group(at.x, at.y - frame.side * 0.6, parts).key(DAMAGE).enter(|pose| pose.at.y = at.y));
    }
    nodes
}
