//! Callers can tell one sort of bad input from another without reading the message.
#![cfg(all(feature = "match3", feature = "paper"))]

use ashdeck::{Catalog, ErrorKind, Playthrough};

#[test]
fn each_fault_has_its_kind() {
    let catalog = Catalog::builtin();
    let spec = catalog.spec("match3").unwrap();
    let save = Playthrough::new(&spec).save();
    let parse = |text: &str| catalog.parse_spec(text).err();
    let restore = |text: &str| catalog.restore(text).err();
    let step = |op: &str| Playthrough::new(&spec).step(op).err();
    for (fault, kind) in [
        (parse("{"), ErrorKind::BadJson),
        (parse(r#"{"a": 1, "a": 2}"#), ErrorKind::BadJson),
        (parse("[]"), ErrorKind::BadSpec),
        (parse(r#"{"game": "match3", "rules": {"rows": 0}}"#), ErrorKind::BadSpec),
        (catalog.spec("chess").err(), ErrorKind::BadSpec),
        (spec.preset("nothing").err(), ErrorKind::BadSpec),
        (spec.with(&[("rules.row".into(), 5.into())]).err(), ErrorKind::BadSpec),
        (step("swop"), ErrorKind::BadOp),
        (restore(&save.replace("\"ops\":[]", "\"ops\":[true]")), ErrorKind::BadOp),
        (restore(&save.replace("\"ops\"", "\"oops\"")), ErrorKind::BadSave),
        (restore("#v1.AAAA"), ErrorKind::BadSave),
        (restore("#v2.AAAA"), ErrorKind::Newer),
        (restore(&save.replace("Save\":1", "Save\":2")), ErrorKind::Newer),
        (restore(&save.replace("rulesVersion\":", "rulesVersion\":9")), ErrorKind::Newer),
        (
            restore(r#"{"ashdeckSave": 1, "rulesVersion": 1, "spec": {"game": "duel"}, "ops": []}"#),
            ErrorKind::OlderRules,
        ),
        (parse(&"[".repeat(100)), ErrorKind::Limit),
        (step(&"x".repeat(70_000)), ErrorKind::Limit),
    ] {
        let fault = fault.unwrap_or_else(|| panic!("no {kind:?} error"));
        assert_eq!(fault.kind(), kind, "{fault}");
    }
}
