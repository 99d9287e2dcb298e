//! Commands as people phrase them, and what the first version of the rules made of them.

use super::Adventure;
use crate::games::text::testing::{last_lines, played};
use crate::testing::Page;
use crate::{Catalog, Lang, Playthrough};
use proptest::prelude::*;
use serde_json::{Value, json};

const ATTIC: &str = r#"{"rooms":[
    {"id":"attic","description":"Two rafters.","exits":[{"direction":"down","to":"hall","requires":"red key"}],
     "items":[{"id":"red key"},{"id":"blue key"},{"id":"sp","name":"salt and pepper"},{"id":"map","name":"an old map"}]},
    {"id":"hall","exits":[{"direction":"up","to":"attic"},{"to":"safe","requires":"red key"}],"items":[{"id":"key"}]},
    {"id":"safe","items":[{"id":"cup","wins":true},{"id":"dust"}]}]}"#;

fn play(ops: &[&str]) -> Playthrough {
    played::<Adventure>("{}", ops)
}

fn reply(spec: &str, ops: &[&str]) -> String {
    last_lines(&played::<Adventure>(spec, ops), Lang::En)[1..].join(" ")
}

#[test]
fn each_phrasing_does_what_its_short_commands_do() {
    let phrasings: [(&[&str], &[&str], &str); 8] = [
        (
            &[],
            &["take key"],
            "take a key|take all|take it|get everything|pick the key up|pick it up|grab that key|please take the brass key|\
            take \"key\"|拿走钥匙|把钥匙拿走|把钥匙捡起来|拿一把钥匙|拿起那把钥匙|拿黄铜钥匙|拿走全部|都拿走|全部拿走|拿它|把它拿起来|请拿上钥匙吧|带走所有东西",
        ),
        (
            &[],
            &["take key", "n"],
            "take key then n|take key, then go north|take the key and go north|take key. n|take it; north|\
            拿钥匙然后往北走|拿起钥匙，再向北|先拿钥匙，然后去大厅|把钥匙拿走，往北走",
        ),
        (
            &["e"],
            &["w"],
            "go to the west|head west|walk westward|go back to the hut|enter hut|往西边走|朝西走|去西边|走到西边|向西方走|回小屋|回到小屋",
        ),
        (&[], &["look"], "look around|take a look|Look at the room.|环顾四周|看看周围|四处看看|看一下"),
        (
            &[],
            &["examine key"],
            "x key|take a look at the key|look at the key|examine it|inspect a key|查看钥匙|看看钥匙|检查一下钥匙|看钥匙|看看它",
        ),
        (
            &["take key"],
            &["drop key"],
            "drop it|drop all|put the key down|put down key|drop my key|放下钥匙|把钥匙放下|丢掉它|全部放下",
        ),
        (&["take key", "e"], &["take flower"], "take it|take all|摘花|拿走花|take all but the key"),
        (
            &["take key", "e", "take flower"],
            &["drop key", "drop flower"],
            "drop key and flower|drop the key, the flower|放下钥匙和花|把钥匙和花都放下|放下钥匙、花",
        ),
    ];
    for (before, short, lines) in phrasings {
        let expected = play(&[before, short].concat());
        for line in lines.split('|') {
            let game = play(&[before, &[line]].concat());
            assert_eq!(game.state_hash(), expected.state_hash(), "{line}: {:?}", last_lines(&game, Lang::En));
            assert_eq!(last_lines(&game, Lang::Zh).last(), last_lines(&expected, Lang::Zh).last(), "{line}");
        }
    }
    assert!(reply("{}", &["take a key"]).starts_with("Taken: key."));
    assert!(reply("{}", &["x key"]).starts_with("key: It is brass"));
}

#[test]
fn a_thing_in_view_is_never_denied() {
    for (spec, lines, expected) in [
        ("{}", &["take chair"][..], "not something you can take"),
        ("{}", &["n", "e", "take the gleaming thing"], "not something you can take"),
        ("{}", &["拿椅子"], "not something you can take"),
        ("{}", &["take the old hearth"], "not something you can take"),
        ("{}", &["e", "拿花园"], "not something you can take"),
        ("{}", &["e", "examine snail"], "nothing more"),
        ("{}", &["take key", "take key"], "Already carried: key."),
        ("{}", &["drop key"], "Lying here already: key."),
        ("{}", &["take key with tongs"], "I do not follow which you mean. Name it: key."),
        ("{}", &["take keys"], "Name it: key."),
        ("{}", &["take kye"], "Name it: key."),
        ("{}", &["拿鑰匙"], "Name it: key."),
        ("{}", &["look at the door"], "nothing more"),
        ("{}", &["take the key from the chair"], "Taken: key."),
        ("{}", &["polish key"], "I do not follow"),
        ("{}", &["拿走"], "I do not follow"),
        (ATTIC, &["take a key"], "Name it: red key, blue key."),
        (ATTIC, &["take key"], "Name it: red key, blue key."),
        (ATTIC, &["take green key"], "Name it: red key, blue key."),
        (ATTIC, &["take it"], "Name it: red key, blue key, salt and pepper, an old map."),
        (ATTIC, &["x blue", "take it"], "Taken: blue key."),
        (ATTIC, &["take the old map"], "Taken: an old map."),
        (ATTIC, &["take some salt and pepper then look"], "Taken: salt and pepper.  [attic]"),
        (ATTIC, &["take rafter"], "not something you can take"),
        ("{}", &["take a sword"], "There is no such thing here."),
    ] {
        assert!(reply(spec, lines).contains(expected), "{lines:?}: {}", reply(spec, lines));
    }
}

#[test]
fn accents_may_be_left_out_or_written_apart() {
    for (name, line) in [("café", "take cafe\u{301}"), ("cafe\u{301}", "take the café"), ("Café", "take cafe")] {
        let world = json!({"rooms": [{"items": [{"id": "a", "name": "café table"}, {"id": "b", "name": name}]}]});
        assert_eq!(played::<Adventure>(&world.to_string(), &[line]).digest().hand, ["b"], "{line}");
    }
}

#[test]
fn a_line_stops_at_a_failure_or_a_win() {
    assert_eq!(play(&["w then take key"]).digest(), play(&[]).digest());
    assert_eq!(play(&["n, e, take all, w"]).snapshot()["room"], "vault");
    let game = played::<Adventure>(ATTIC, &["take all except blue key and map", "d then n then take all"]);
    assert!(game.digest().won && game.digest().hand == ["red key", "sp", "cup"]);
}

#[test]
fn a_dropped_key_lies_where_it_fell_opens_nothing_and_is_fetched_by_the_policy() {
    let mut game = played::<Adventure>(ATTIC, &["take red", "d", "u", "drop it", "d"]);
    assert_eq!(last_lines(&game, Lang::En)[1], "That way is locked. It needs: red key.");
    ["take red key", "d", "drop red key", "u"].iter().for_each(|op| drop(game.step(op)));
    assert!(!game.legal().contains(&"take red key".to_owned()) && game.digest().damage_conserved);
    assert_eq!(game.suggestion(), None);
    let open = ATTIC.replacen(r#","requires":"red key""#, "", 1);
    let mut game = played::<Adventure>(&open, &["take red key, d, drop it, u"]);
    game.finish();
    assert_eq!(game.ops()[1..], ["go down", "take red key", "go north", "take cup"]);
}

#[test]
fn released_saves_replay_as_they_did_and_so_do_the_ops_that_were_understood() {
    let games: Vec<Value> =
        serde_json::from_str(include_str!("../../../../tests/text/adventure-rules-1.json")).unwrap();
    for game in games {
        let digest = |version: u32| {
            let save = json!({"ashdeckSave": 1, "rulesVersion": version, "spec": game["spec"], "ops": game["ops"]});
            let saved_again = Catalog::builtin().restore(&save.to_string()).unwrap().save();
            Catalog::builtin().restore(&saved_again).unwrap().digest().to_string()
        };
        assert_eq!(digest(1), game["digest"].to_string());
        assert_eq!(digest(2) == digest(1), game["understood"], "{}", game["ops"]);
    }
}

#[test]
fn after_a_win_the_page_answers_and_reset_begins_again() {
    let mut page = Page::open::<Adventure>("{}");
    page.use_control("@say", Some("n, e, take it"));
    page.use_control("@say", Some("look"));
    assert!(page.playthrough().is_over() && page.notice().unwrap().get(Lang::En).contains("reset"));
    page.use_control("@say", Some("重置"));
    assert_eq!(page.playthrough().state_hash(), play(&[]).state_hash());
}

proptest! {
    #[test]
    fn any_jumble_of_words_gets_a_reply_and_loses_nothing(
        lines in prop::collection::vec("(take |drop |x |go |the |key |red |all |it |but |and |then |up |d |,|\\.|把|拿|放下|都|再|和|的|é| ){0,7}", 1..8),
    ) {
        let mut game = played::<Adventure>(ATTIC, &[]);
        for line in lines {
            game.step(&line).unwrap();
            prop_assert!(last_lines(&game, Lang::Zh).len() >= 2 && game.broken_invariants().is_empty());
        }
    }
}
