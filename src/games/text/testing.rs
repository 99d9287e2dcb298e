//! What the family's tests share.

use crate::kernel::log::Detail;
use crate::kernel::save;
use crate::scene::Shape;
use crate::testing::Page;
use crate::{Game, Lang, Playthrough, Rng, Spec};

/// The game after `ops`, with its log.
pub(super) fn played<G: Game>(spec: &str, ops: &[&str]) -> Playthrough {
    let mut game = save::replay(&Spec::of::<G>(spec).unwrap(), Some(Vec::new()), Detail::Lines).unwrap();
    ops.iter().for_each(|op| drop(game.step(op).unwrap()));
    game
}

/// The log lines of the last step, and any refusal.
pub(super) fn last_lines(game: &Playthrough, lang: Lang) -> Vec<String> {
    let entry = game.log().back().unwrap();
    entry.events.iter().map(|event| &event.line).chain(&entry.refusal).map(|line| line.get(lang).to_owned()).collect()
}

pub(super) fn refusal<G: Game>(spec: &str) -> String {
    Spec::of::<G>(spec).err().expect("the spec is refused").to_string()
}

/// The lint's faults as `kind place`.
pub(super) fn faults(spec: &Spec) -> Vec<String> {
    let report = super::lint(spec).unwrap().json(Lang::En);
    let words =
        |fault: &serde_json::Value| format!("{} {}", fault["kind"].as_str().unwrap(), fault["place"].as_str().unwrap());
    report["faults"].as_array().unwrap().iter().map(words).collect()
}

/// After any random play, `reset` gives the opening position, generators included.
pub(super) fn check_reset<G: Game>() {
    let mut changed = 0;
    for seed in 1..=200 {
        let (mut game, mut rng) = (played::<G>(&format!(r#"{{"seed":{seed}}}"#), &[]), Rng::new(seed, "test"));
        let opening = (game.state_hash(), game.snapshot(), game.digest());
        for _ in 0..rng.roll(30) {
            game.step(rng.pick(&game.legal()).unwrap()).unwrap();
            if game.is_over() {
                game.undo();
            }
        }
        changed += u32::from(game.state_hash() != opening.0);
        game.step("reset").unwrap();
        assert_eq!((game.state_hash(), game.snapshot(), game.digest()), opening, "after {:?}", game.ops());
    }
    assert!(changed > 100);
}

/// The English of every label on the board.
pub(super) fn labels(page: &Page) -> Vec<String> {
    let (mut found, mut nodes) = (Vec::new(), page.screen().scene.nodes.iter().collect::<Vec<_>>());
    while let Some(node) = nodes.pop() {
        match &node.shape {
            Shape::Label { text, .. } => found.push(text.get(Lang::En).to_owned()),
            Shape::Group(children) => nodes.extend(children),
            _ => {}
        }
    }
    found
}
