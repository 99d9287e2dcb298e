use super::*;
use crate::scene::Input;
use crate::testing::{Page, rules};
use crate::{Lang, Outcome, Playthrough, Spec};
use serde_json::json;
use std::collections::BTreeSet;

fn plans(source: &Value, seeds: u32) -> impl Iterator<Item = Plan> {
    let game: Dungeon = rules(&source.to_string());
    (1..=seeds).map(move |seed| game.start(seed, &mut Log::silent()))
}

/// Reads only the printed map, so it shares nothing with the game's own flood fill.
fn is_one_piece(plan: &Plan) -> bool {
    let rows = plan.grid.rows(|cell| plan.symbol(cell));
    let mut floor = BTreeSet::new();
    for (y, row) in rows.iter().enumerate() {
        floor.extend(row.char_indices().filter(|tile| tile.1 != '#').map(|(x, _)| (x, y)));
    }
    let mut pending = Vec::from_iter(floor.pop_first());
    while let Some((x, y)) = pending.pop() {
        pending.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter(|next| floor.remove(next)));
    }
    floor.is_empty()
}

#[test]
fn default_dungeons_keep_their_bounds_and_use_all_of_them() {
    let [mut counts, mut widths, mut heights] = [const { BTreeSet::new() }; 3];
    for plan in plans(&json!({}), 2000) {
        counts.insert(plan.rooms.len() as u32);
        widths.extend(plan.rooms.iter().map(|room| room.width));
        heights.extend(plan.rooms.iter().map(|room| room.height));
        assert!((0..1200).all(|cell| !plan.grid.is_border(cell) || plan.symbol(cell) == '#'));
    }
    assert_eq!([counts, widths, heights], [(6..=9).collect(), (3..=7).collect(), (3..=6).collect()]);
}

#[test]
fn every_dungeon_is_connected_even_when_the_tries_run_out() {
    let crowded = json!({"width": 12, "height": 9, "rooms": {"min": 20, "max": 20}});
    let specks = json!({"roomWidth": {"min": 1, "max": 1}, "roomHeight": {"min": 1, "max": 1}, "gap": 0});
    for settings in [json!({}), json!({"loops": 3}), json!({"tries": 1}), crowded, specks] {
        for plan in plans(&json!({"rules": settings}), 1000) {
            assert!(is_one_piece(&plan) && plan.is_connected() && plan.floor_conserved(), "{settings} {}", plan.seed);
        }
    }
}

#[test]
fn a_cut_corridor_is_noticed() {
    let mut plan = plans(&json!({}), 1).next().unwrap();
    plan.tiles.iter_mut().filter(|tile| **tile == plan::Tile::Corridor).for_each(|tile| *tile = plan::Tile::Rock);
    assert!(!plan.is_connected() && !plan.floor_conserved());
}

#[test]
fn no_room_touches_another_even_at_a_corner() {
    for plan in plans(&json!({"rules": {"width": 20, "height": 15}}), 500) {
        for room in &plan.rooms {
            let around = (room.y - 1..=room.y + room.height)
                .flat_map(|y| (room.x - 1..=room.x + room.width).map(move |x| (x, y)));
            let room_cells = around.filter(|(x, y)| plan.symbol(plan.grid.cell(*x, *y)) == '.').count();
            assert_eq!(room_cells as u32, room.width * room.height);
        }
    }
}

#[test]
fn corridors_go_across_and_then_down_or_up() {
    for plan in plans(&json!({"rules": {"rooms": {"min": 2, "max": 2}}}), 300) {
        let ([_, first_row], [last_column, _]) = (plan.rooms[0].centre(), plan.rooms[1].centre());
        let mut corridor = (0..1200).filter(|cell| plan.symbol(*cell) == '+').map(|cell| plan.grid.place(cell));
        assert!(plan.dug > 0 && corridor.all(|[x, y]| y == first_row || x == last_column));
    }
}

#[test]
fn loops_move_no_room_and_the_field_equals_the_op() {
    let game: Dungeon = rules("{}");
    for (mut plan, looped) in plans(&json!({}), 200).zip(plans(&json!({"rules": {"loops": 2}}), 200)) {
        (0..2).for_each(|_| game.apply(&mut plan, &Op::Loop, &mut Log::silent()).unwrap());
        assert_eq!((plan.loops(), &plan), (2, &looped));
    }
}

#[test]
fn bad_joins_are_refused_and_reset_is_a_fresh_start() {
    let spec = Spec::of::<Dungeon>(r#"{"rules":{"tries":3}}"#).unwrap();
    let mut game = Playthrough::new(&spec);
    let fresh = game.snapshot();
    for op in ["join 1 1", "join 2 1", "join 1 9"] {
        assert!(matches!(game.step(op), Ok(Outcome::Refused(_))), "{op}");
    }
    assert!(["join 0 1", "join 1 10", "join 1", "dig"].iter().all(|op| game.step(op).is_err()));
    game.step("new").unwrap();
    assert_ne!(game.snapshot()["map"], fresh["map"]);
    game.seek(0);
    assert_eq!(game.snapshot(), fresh);
}

#[test]
fn faults_name_their_field() {
    let error = |source| Spec::of::<Dungeon>(source).err().unwrap().to_string();
    assert!(error(r#"{"rules":{"rooms":{"min":10}}}"#).starts_with("rules.rooms.min: 10 is more than"));
    assert!(error(r#"{"rules":{"width":8}}"#).starts_with("rules.roomWidth.max: 7 does not fit"));
}

#[test]
fn two_taps_join_two_rooms_and_a_second_tap_on_one_lets_it_go() {
    let mut page = Page::open::<Dungeon>("{}");
    ["@room 2", "@room 2", "@room 4", "@room 1"].into_iter().for_each(|room| page.click(room));
    assert_eq!(page.playthrough().ops(), ["join 4 1"]);
}

#[test]
fn each_step_of_the_making_adds_one_thing_and_the_last_gives_the_dungeon() {
    let source = json!({"rules": {"width": 26, "height": 20, "tries": 30, "loops": 1}});
    let game: Dungeon = rules(&source.to_string());
    for mut plan in plans(&source, 20) {
        game.apply(&mut plan, &Op::Loop, &mut Log::silent()).unwrap();
        let (mut before, none) = plan.rewound(&game.settings, 0);
        assert_eq!((before.floor_area(), none), (0, None));
        for steps in 1..=plan.steps() {
            let (after, last) = plan.rewound(&game.settings, steps);
            match last.unwrap() {
                plan::Step::Placed(room) => before.rooms.push(room),
                plan::Step::Rejected(room) => assert!(before.rooms.iter().any(|other| other.crowds(room, 1))),
                plan::Step::Dug(ends) => before.corridors.push(ends),
            }
            assert_eq!((&before.rooms, &before.corridors, steps), (&after.rooms, &after.corridors, after.steps()));
            before = after;
        }
        assert_eq!(before, plan);
    }
}

#[test]
fn the_first_dungeon_can_be_stepped_scrubbed_played_and_paused() {
    let mut page = Page::open::<Dungeon>("{}");
    let finished = page.screen().clone();
    let status = |page: &Page| page.screen().status.get(Lang::En).to_owned();
    page.use_control("@forward", None);
    assert_eq!(status(&page), "Try 1 places room 1.");
    page.use_control("@scrub", Some("8"));
    page.use_control("@replay", None);
    page.tell(Input::Command("tick", ""));
    page.use_control("@replay", None);
    page.tell(Input::Command("tick", ""));
    assert_eq!(status(&page), "A corridor runs from room 1 to room 2.");
    page.press(",");
    assert_eq!(status(&page), "Try 8 places room 6.");
    page.press("p");
    (0..6).for_each(|_| page.tell(Input::Command("tick", "")));
    assert!(*page.screen() == finished && page.playthrough().ops().is_empty());
    page.use_control("new", None);
    assert_eq!(status(&page), "At first it is all rock.");
}
