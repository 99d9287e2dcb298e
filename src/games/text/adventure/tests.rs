use super::Adventure;
use crate::games::text::limits::MOST_PARTS;
use crate::games::text::testing::{check_reset, faults, labels, last_lines, played, refusal};
use crate::testing::Page;
use crate::{Lang, Outcome, Playthrough, Rng, Spec};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const WAYS: [&str; 4] = ["north", "south", "east", "west"];

fn play(ops: &[&str]) -> Playthrough {
    played::<Adventure>("{}", ops)
}

fn spec(rooms: Value) -> Spec {
    Spec::of::<Adventure>(&json!({"rooms": rooms}).to_string()).unwrap()
}

#[test]
fn every_synonym_in_both_languages_does_the_same() {
    for (model, synonyms) in [
        (
            "go north",
            &[
                "n",
                "NORTH",
                "move  North",
                "go n.",
                "北",
                "往北",
                "向北走",
                "去 北边",
                "　北　",
                "ＧＯ　ｎｏｒｔｈ",
                "go 北",
            ][..],
        ),
        (
            "take key",
            &[
                "get KEY",
                "take the key",
                "pick up key",
                "拿钥匙",
                "拿　钥匙",
                "拿起钥匙。",
                "拿key",
                "take 钥匙",
                "take钥匙",
            ],
        ),
        ("look", &["l", "看", " LOOK "]),
        ("inv", &["i", "背包"]),
        ("help", &["帮助", "？"]),
    ] {
        let expected = play(&[model]);
        assert!(!last_lines(&expected, Lang::En)[1].contains("do not follow"));
        for synonym in synonyms {
            let game = play(&[synonym]);
            assert_eq!(game.state_hash(), expected.state_hash(), "{synonym}");
            assert_eq!(last_lines(&game, Lang::En)[0], format!("> {}", synonym.trim()));
            assert_eq!(last_lines(&game, Lang::Zh)[1..], last_lines(&expected, Lang::Zh)[1..], "{synonym}");
        }
    }
}

#[test]
fn the_locked_door_is_not_and_the_treasure_ends_the_game() {
    let mut game = play(&["north", "east", "拿宝物"]);
    assert!(game.digest().won && game.digest().hand == ["treasure"]);
    assert_eq!(game.step("west"), Ok(Outcome::Ignored));
}

#[test]
fn what_cannot_be_done_gets_a_reply_and_changes_nothing() {
    let opening = play(&[]).state_hash();
    for (line, reply) in [
        ("west", "cannot go"),
        ("take treasure", "no such thing"),
        ("gonorth", "do not follow"),
        ("take", "do not follow"),
        ("", "do not follow"),
    ] {
        let game = play(&[line]);
        assert!(game.state_hash() == opening && last_lines(&game, Lang::En)[1].contains(reply), "{line}");
    }
    assert_eq!(play(&["take key", "take key"]).digest().hand, ["key"]);
}

proptest! {
    #[test]
    fn anything_typed_gets_a_reply(line in "(go |take |拿|往)?(?s:.){0,20}") {
        let mut game = play(&[]);
        prop_assert_eq!(game.step(&line), Ok(Outcome::Played));
        prop_assert!(last_lines(&game, Lang::Zh).len() >= 2);
    }
}

#[test]
fn a_pasted_book_gets_a_reply_too() {
    let mut page = Page::open::<Adventure>("{}");
    page.use_control("@say", Some(&"很长".repeat(100_000)));
    assert!(page.notice().is_none() && last_lines(page.playthrough(), Lang::En)[1].contains("do not follow"));
}

#[test]
fn reset_restores_the_world_as_well_as_the_player() {
    check_reset::<Adventure>();
}

#[test]
fn a_real_lock_needs_its_key() {
    let locked =
        play(&[]).spec().with(&[("rooms.1.exits.1.requires".into(), "key".into())]).unwrap().json().to_string();
    let without = played::<Adventure>(&locked, &["n", "e"]);
    assert_eq!(last_lines(&without, Lang::En)[1], "That way is locked. It needs: key.");
    assert!(without.snapshot()["room"] == "hall" && !without.legal().contains(&"go east".to_owned()));
    let mut game = played::<Adventure>(&locked, &[]);
    game.finish();
    assert_eq!(game.ops(), ["take key", "go north", "go east", "take treasure"]);
}

#[test]
fn a_broken_world_names_the_room() {
    let twice = r#"{"rooms":[{"id":"a","exits":[{"to":"a"},{"to":"a"}]}]}"#;
    assert_eq!(refusal::<Adventure>(twice), "rooms.0.exits: the room \"a\" has two exits north");
    assert_eq!(refusal::<Adventure>(r#"{"rooms":[{"id":"a"},{"id":"a"}]}"#), "rooms.1.id: the id \"a\" is used twice");
    assert_eq!(refusal::<Adventure>(r#"{"state":{"room":"attic"}}"#), "state.room: the start \"attic\" does not exist");
    let game = played::<Adventure>(r#"{"rooms":[{"id":"a","exits":[{"to":"b"}]}]}"#, &["n"]);
    assert!(last_lines(&game, Lang::En)[1].contains("in \"a\", the exit north leads to \"b\", which does not exist"));
}

#[test]
fn the_lint_finds_each_kind_of_fault() {
    assert_eq!(faults(play(&[]).spec()), [""; 0]);
    let exit = |direction, to, requires| json!({"direction": direction, "to": to, "requires": requires});
    let world = spec(json!([
        {"id": "top", "items": [{"id": "key"}], "exits": [exit("down", "ledge", ""), exit("east", "nowhere", ""), exit("west", "pit", ""), exit("up", "safe", "spare")]},
        {"id": "ledge", "exits": [exit("east", "goal", "key"), exit("west", "goal", "wand")]},
        {"id": "goal", "items": [{"id": "cup", "wins": true}]},
        {"id": "pit"},
        {"id": "safe", "items": [{"id": "spare"}, {"id": "crown", "wins": true}]},
    ]));
    assert_eq!(
        faults(&world),
        ["dangling top", "dangling ledge", "trap ledge", "trap pit", "unreachable safe", "unreachableEnding safe"]
    );
    assert_eq!(world.proxy()["shortestWin"], 4);
}

fn random_world(seed: u32) -> Spec {
    let mut rng = Rng::new(seed, "world");
    let size = 2 + rng.below(5);
    let mut rooms: Vec<Value> =
        (0..size).map(|room| json!({"id": room.to_string(), "exits": [], "items": []})).collect();
    for id in ["a", "b", "prize"] {
        rooms[rng.below(size) as usize]["items"].as_array_mut().unwrap().push(json!({"id": id, "wins": id == "prize"}));
    }
    for room in &mut rooms {
        for direction in &WAYS[..rng.roll(3) as usize] {
            let exit = json!({"direction": direction, "to": rng.below(size).to_string(), "requires": rng.pick(&["", "", "", "a", "b"])});
            room["exits"].as_array_mut().unwrap().push(exit);
        }
    }
    spec(rooms.into())
}

/// Plays every legal op from every position, and returns each position's room and shortest win.
fn explore_by_playing(world: &Spec) -> Vec<(String, Option<usize>)> {
    let replay = |ops: &[String]| {
        crate::kernel::save::replay(world, Some(ops.to_vec()), crate::kernel::log::Detail::Silent).unwrap()
    };
    let identify = |game: &Playthrough| {
        (game.snapshot()["room"].as_str().unwrap().to_owned(), BTreeSet::from_iter(game.digest().hand))
    };
    let (mut routes, mut numbers) = (vec![Vec::new()], BTreeMap::from([(identify(&replay(&[])), 0)]));
    let (mut links, mut found) = (Vec::new(), Vec::new());
    while let Some(route) = routes.get(found.len()).cloned() {
        let game = replay(&route);
        for op in game.legal() {
            let longer = [route.clone(), vec![op]].concat();
            let next = *numbers.entry(identify(&replay(&longer))).or_insert_with(|| {
                routes.push(longer);
                routes.len() - 1
            });
            links.push((found.len(), next));
        }
        found.push((identify(&game).0, game.is_over().then_some(0)));
    }
    for _ in 0..found.len() {
        for &(from, to) in &links {
            found[from].1 = found[from].1.into_iter().chain(found[to].1.map(|steps| steps + 1)).min();
        }
    }
    found
}

#[test]
fn the_lint_agrees_with_playing_every_move_in_random_worlds() {
    let mut winnable = 0;
    for seed in 1..=150 {
        let world = random_world(seed);
        let (positions, reported) = (explore_by_playing(&world), faults(&world));
        for room in 0..world.json()["rooms"].as_array().unwrap().len() {
            let mut here = positions.iter().filter(|position| position.0 == room.to_string());
            assert_eq!(reported.contains(&format!("unreachable {room}")), here.clone().next().is_none(), "seed {seed}");
            assert_eq!(
                reported.contains(&format!("trap {room}")),
                here.any(|position| position.1.is_none()),
                "seed {seed}"
            );
        }
        assert_eq!(world.proxy()["shortestWin"], json!(positions[0].1), "seed {seed}");
        let mut game = Playthrough::new(&world);
        game.finish();
        assert_eq!(game.is_over().then_some(game.ops().len()), positions[0].1, "seed {seed}");
        winnable += u32::from(game.is_over());
    }
    assert!((40..140).contains(&winnable), "{winnable}");
}

#[test]
fn a_world_with_too_many_keys_is_linted_approximately_and_says_so() {
    for keys in [24, 70] {
        // The keys can be picked up in any order along a corridor, and the doors all come after it.
        let room = |index: u32| {
            let requires = if index < keys { String::new() } else { format!("key{}", index - keys) };
            let exits = json!([{"direction": "east", "to": (index + 1).to_string(), "requires": requires}]);
            json!({"id": index.to_string(), "exits": exits, "items": [{"id": format!("key{index}")}]})
        };
        let ends =
            [json!({"id": (2 * keys).to_string(), "items": [{"id": "cup", "wins": true}]}), json!({"id": "island"})];
        let world = spec((0..2 * keys).map(room).chain(ends).collect());
        assert_eq!((faults(&world), &world.proxy()["exact"]), (vec!["unreachable island".to_owned()], &json!(false)));
        assert!(crate::games::text::lint(&world).unwrap().text(Lang::En).contains("faults may be missed"));
    }
}

#[test]
fn a_large_world_draws_only_the_neighbourhood() {
    let room = |index: i32| {
        let exit = |(direction, step): (&str, i32)| json!({"direction": direction, "to": (index + step).rem_euclid(2500).to_string()});
        json!({"id": index.to_string(), "exits": WAYS.into_iter().zip([-50, 50, 1, -1]).map(exit).collect::<Value>()})
    };
    let mut page = Page::open::<Adventure>(&json!({"rooms": (0..2500).map(room).collect::<Value>()}).to_string());
    (0..5).for_each(|_| page.click("go south"));
    assert!(page.press("ArrowRight") && page.playthrough().snapshot()["room"] == "251");
    let rooms: Vec<u32> =
        labels(&page).iter().filter(|label| !label.starts_with('+')).filter_map(|label| label.parse().ok()).collect();
    assert!(rooms.len() == 15 && [199, 251, 303].iter().all(|room| rooms.contains(room)), "{rooms:?}");
}

#[test]
fn a_blank_room_exit_or_item_can_be_added_and_is_then_linted() {
    let world = spec(json!([{"exits": [{}, {"to": "room1"}]}, {"items": [{}, {"wins": true}]}, {}]));
    assert_eq!(faults(&world), ["dangling room0", "unreachable room2"]);
    assert!(played::<Adventure>(&world.json().to_string(), &["north", "take item1"]).digest().won);
}

#[test]
fn a_world_with_too_many_parts_is_refused_though_each_list_is_in_range() {
    let room = json!({"items": vec![json!({}); 32]}).to_string();
    let world = format!(r#"{{"rooms":[{}]}}"#, vec![room; MOST_PARTS / 33 + 1].join(","));
    assert_eq!(refusal::<Adventure>(&world), "rooms: there are more than 250000 rooms, exits and items in all");
}

#[test]
fn a_list_of_items_stays_short_however_many_and_long_they_are() {
    let room = |index: u32| {
        let items = vec![json!({"name": "n".repeat(5000)}); 32];
        json!({"exits": [{"to": format!("room{}", (index + 1) % 5)}], "items": items})
    };
    let mut game = played::<Adventure>(&json!({"rooms": (0..5).map(room).collect::<Value>()}).to_string(), &[]);
    for item in 0..160 {
        game.step(&format!("take item{item}")).unwrap();
        if item % 32 == 31 {
            game.step("north").unwrap();
        }
    }
    game.step("inv").unwrap();
    let reply = &last_lines(&game, Lang::En)[1];
    assert!(reply.ends_with("n… and 32 more.") && reply.len() < 10_000, "{}", reply.len());
}
