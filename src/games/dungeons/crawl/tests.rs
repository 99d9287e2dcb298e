use super::floor::{Floor, Rolls, Tile};
use super::*;
use crate::games::dungeons::grid::Grid;
use crate::kernel::rules::{Rules, play_policy};
use crate::testing::{Page, rules};
use crate::{Playthrough, Spec};
use serde_json::json;
use std::collections::BTreeSet;

/// A run on a drawn floor, after some ops. Monsters have 4 HP and move in reading order.
fn staged(source: &str, map: [&str; 5], ops: &str) -> Run {
    let game: Crawl = rules(source);
    let (mut run, symbols) = (game.start(1, &mut Log::silent()), map.concat());
    let cells = |wanted| symbols.chars().zip(0..).filter(move |found| found.0 == wanted).map(|found| found.1);
    let tile = |symbol| {
        [('#', Tile::Wall), ('>', Tile::Stairs), ('$', Tile::Gold)]
            .iter()
            .find(|known| known.0 == symbol)
            .map_or(Tile::Open, |known| known.1)
    };
    run.floor = Floor {
        grid: Grid { width: map[0].len() as u32, height: 5 },
        tiles: symbols.chars().map(tile).collect(),
        player: cells('@').next().unwrap(),
        monsters: cells('M').map(|cell| Monster { id: cell, cell, hp: 4 }).collect(),
        ..run.floor
    };
    ops.split_whitespace()
        .for_each(|op| _ = game.apply(&mut run, &Game::parse(&game, op).unwrap(), &mut Log::silent()));
    run
}

fn monsters(run: &Run) -> Vec<[u32; 2]> {
    run.floor.monsters.iter().map(|monster| run.floor.grid.place(monster.cell)).collect()
}

/// The stairs and piles that a walk finds. It shares nothing with the game's own flood fill.
fn goals_found(floor: &Floor) -> usize {
    let (mut seen, mut pending, width) = (BTreeSet::from([floor.player]), vec![floor.player], floor.grid.width);
    while let Some(cell) = pending.pop() {
        let open =
            [cell - 1, cell + 1, cell - width, cell + width].into_iter().filter(|next| floor.symbol(*next) != '#');
        pending.extend(open.filter(|next| seen.insert(*next) && floor.symbol(*next) != '>'));
    }
    seen.iter().filter(|cell| "$>".contains(floor.symbol(**cell))).count()
}

#[test]
fn stairs_and_gold_are_reachable_also_where_the_tries_run_out() {
    let cases = [
        (json!({}), 0..=0),
        (json!({"advanced": {"enabled": true}}), 0..=0),
        (json!({"wallPermille": 700}), 500..=1499),
        // In about 2% of floors, one of the 50 rolls puts the five open cells side by side.
        (json!({"wallPermille": 1000}), 1440..=1495),
        (json!({"wallPermille": 1000, "size": 5, "tries": 1}), 500..=1499),
    ];
    for (source, expected_digs) in cases {
        let (game, mut rolls): (Crawl, _) = (rules(&json!({"rules": source}).to_string()), Rolls::default());
        for seed in 1..=1500 {
            let before = rolls.maps;
            let floor = Floor::generate(&game.settings, seed, 1 + seed % 9, &mut rolls, &mut Log::silent());
            assert_eq!(goals_found(&floor), 4, "{source} {seed}");
            assert!(rolls.maps - before <= 50);
            assert!((0..floor.grid.cells()).all(|cell| !floor.grid.is_border(cell) || floor.is_wall(cell)));
        }
        assert!(expected_digs.contains(&rolls.dug), "{source} dug {}", rolls.dug);
    }
}

#[test]
fn gold_behind_the_stairs_counts_as_out_of_reach() {
    let run = staged("{}", ["#####", "#@>$#", "#####", "#####", "#####"], "");
    assert_eq!(run.floor.stranded_goal(), Some(8));
}

#[test]
fn monsters_grow_with_the_floor_as_room_allows() {
    let floor = |source, depth| {
        let game: Crawl = rules(source);
        let floor = Floor::generate(&game.settings, 3, depth, &mut Rolls::default(), &mut Log::silent());
        (floor.grid.width, floor.monsters.len(), floor.monsters[0].hp, game.settings.monster_damage.at(depth))
    };
    assert_eq!([1, 2, 5].map(|depth| floor("{}", depth)), [(9, 2, 4, 1), (9, 3, 5, 2), (9, 6, 8, 3)]);
    assert_eq!(floor(r#"{"rules":{"advanced":{"enabled":true}}}"#, 1), (11, 4, 4, 1));
    assert_eq!(floor(r#"{"rules":{"size":5,"wallPermille":0}}"#, 99).1, 4);
}

#[test]
fn monsters_take_the_larger_gap_then_the_other_and_find_no_path() {
    assert_eq!(monsters(&staged("{}", ["######", "#@...#", "#...M#", "#....#", "######"], "wait")), [[3, 2]]);
    assert_eq!(monsters(&staged("{}", ["######", "#@...#", "#..#M#", "#....#", "######"], "wait")), [[4, 1]]);
    assert_eq!(monsters(&staged("{}", ["######", "#@.#M#", "#....#", "#....#", "######"], "wait wait")), [[4, 1]]);
    assert_eq!(monsters(&staged("{}", ["######", "#@MM.#", "#....#", "#....#", "######"], "wait")), [[2, 1], [3, 1]]);
    let queue = staged("{}", ["######", "#@.MM#", "######", "######", "######"], "wait");
    assert_eq!(monsters(&queue), [[2, 1], [3, 1]], "one steps into the cell that another has just left");
    let rivals = staged("{}", ["######", "###M##", "#@..M#", "######", "######"], "wait");
    assert_eq!(monsters(&rivals), [[3, 2], [4, 2]], "and not into one that another has just entered");
}

const DUEL: [&str; 5] = ["#####", "#@M>#", "#$###", "#####", "#####"];

#[test]
fn walking_into_a_monster_hits_it_and_a_survivor_hits_back() {
    let run = staged("{}", DUEL, "right");
    assert_eq!((run.floor.player, run.floor.monsters[0].hp, run.hp), (6, 1, 19));
    let run = staged("{}", DUEL, "right right");
    assert_eq!((run.kills, run.ledger.dealt, run.hp), (1, 4, 19));
    assert!(staged(r#"{"params":{"playerHp":2}}"#, DUEL, "wait wait").is_over());
}

#[test]
fn a_wall_costs_no_turn_and_gold_is_taken_once() {
    assert_eq!(staged("{}", DUEL, "up left"), staged("{}", DUEL, ""));
    assert_eq!(staged("{}", ["#####", "#@$.#", "#####", "#####", "#####"], "right left right").gold, 1);
}

#[test]
fn stairs_heal_five_up_to_full_and_the_last_ones_win() {
    let descend = |source, waits: usize| staged(source, DUEL, &("wait ".repeat(waits) + "right right right right"));
    assert_eq!([0, 9].map(|waits| descend("{}", waits)).map(|run| (run.floor.depth, run.hp)), [(2, 20), (2, 15)]);
    assert!(descend(r#"{"params":{"floors":1}}"#, 0).won);
}

#[test]
fn gear_is_picked_up_works_and_lasts_the_run() {
    let source = r#"{"rules":{"advanced":{"enabled":true,"dropPermille":1000}}}"#;
    let (game, mut run): (Crawl, _) = (rules(source), staged(source, DUEL, "right right right right"));
    assert_eq!((run.floor.depth, run.swords + run.armour), (2, 1));
    (run.swords, run.armour) = (2, 1);
    assert_eq!((run.attack(&game.settings), run.blow(&game.settings)), (5, 1));
}

#[test]
fn with_the_sources_guard_the_blow_never_lands() {
    let blows = |source| {
        let game: Crawl = rules(source);
        (1..=200).flat_map(|seed| game.events(seed).unwrap()).filter(|event| *event == "monsterAttack").count()
    };
    assert!(blows("{}") > 200);
    assert_eq!(blows(r#"{"rules":{"monstersAttack":false}}"#), 0);
}

#[test]
fn every_policy_keeps_the_invariants_and_the_gold_policy_misses_no_pile() {
    for (policy, advanced) in
        ["gold", "stairs", "hunt", "random"].into_iter().flat_map(|policy| [(policy, false), (policy, true)])
    {
        let game: Crawl = rules(&json!({"rules": {"policy": policy, "advanced": {"enabled": advanced}}}).to_string());
        for seed in 1..=150 {
            let run = play_policy(&game, seed, &mut Log::silent());
            assert!(Crawl::INVARIANTS.iter().all(|invariant| (invariant.holds)(&game, &run)), "{policy} {seed}");
        }
    }
    let game: Crawl = rules(r#"{"rules":{"monstersAttack":false}}"#);
    assert!((1..=300).map(|seed| play_policy(&game, seed, &mut Log::silent())).all(|run| run.won && run.gold == 15));
}

#[test]
fn reset_restores_the_world_as_well_as_the_player() {
    for seed in 1..=50 {
        let spec =
            Spec::of::<Crawl>(&json!({"seed": seed, "rules": {"advanced": {"enabled": true}}}).to_string()).unwrap();
        let mut game = Playthrough::new(&spec);
        game.finish();
        game.seek(0);
        assert_eq!(game.snapshot(), Playthrough::new(&spec).snapshot());
    }
}

#[test]
fn too_much_gold_names_its_field() {
    let error = Spec::of::<Crawl>(r#"{"rules":{"size":5,"goldPiles":8}}"#).err().unwrap().to_string();
    assert!(error.starts_with("rules.goldPiles: a map of side 5 has room for 7"), "{error}");
}

#[test]
fn the_switches_restart_with_the_other_rule() {
    let mut page = Page::open::<Crawl>("{}");
    page.click("wait");
    page.use_control("@rules.advanced.enabled", Some("true"));
    assert_eq!((page.playthrough().ops().len(), page.playthrough().digest().card_count), (0, 121));
}
