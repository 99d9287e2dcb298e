use super::super::tests::{Bench, loaded};
use super::*;
use crate::Game;

/// The first round of a staged game whose field 1 has this effect, a reward of 2 and these dice.
fn opened(effect: Effect, faces: [u32; 3]) -> Bench<Fronts> {
    let mut bench = Bench::<Fronts>::new(r#"{"rules":{"staged":true}}"#);
    (bench.state.board.effects[0], bench.state.board.rewards[0]) = (effect, 2);
    bench.state.table.dice = loaded(&faces.map(|face| (face, 6)));
    bench.play("alloc 5 10 0,alloc 5 10 0");
    bench
}

#[test]
fn a_life_die_of_one_means_no_neutral() {
    assert_eq!(opened(Effect::Aid, [4, 1, 6]).state.table.units.len(), 2);
}

#[test]
fn aid_lets_a_small_force_take_the_field() {
    let mut bench = opened(Effect::Aid, [3, 2, 1]);
    assert_eq!(bench.stats(3), Some((2, 30)));
    bench.play("send 1 3 3 0,stay,nosend,stay");
    assert_eq!((bench.stats(3), bench.stats(4), bench.state.board.allowances), (None, Some((3, 10)), [8, 6]));
    assert!(bench.refusal("send 1 1 1 0").ends_with("Allowed now: 2."));
}

#[test]
fn trial_needs_more_than_a_hero_and_drain_helps_the_neutral() {
    let attacks = |effect, send: &str| {
        let mut bench = opened(effect, [3, 6, 1]);
        let fighters = &bench.play(send).play("go 1,nosend,stay").state.table.clash.fighters;
        (1..=4)
            .filter_map(|id| Some(fighters.iter().find(|fighter| fighter.unit.id == id)?.unit.attack))
            .collect::<Vec<_>>()
    };
    assert_eq!(attacks(Effect::Trial, "nosend"), [5, 2]);
    assert_eq!(attacks(Effect::Trial, "send 1 3 3 0"), [7, 2, 5]);
    assert_eq!(attacks(Effect::Drain, "nosend"), [5, 4]);
}

#[test]
fn a_hero_cannot_cross_between_fields() {
    let mut bench = opened(Effect::Aid, [4, 1, 6]);
    assert!(bench.play("nosend,go 1,nosend,stay,nosend").refusal("go 2").contains("never from another field"));
    assert_eq!(bench.legal(), ["home", "stay"]);
}

#[test]
fn effects_are_shown_after_their_first_round_and_guessed_until_then() {
    let mut bench = Bench::<Fronts>::new(r#"{"rules":{"staged":true}}"#);
    assert_eq!(bench.play("alloc 5 5 5,alloc 5 5 5").state.board.shown, 0);
    assert_eq!(bench.play("nosend,stay,nosend,stay").state.board.shown, 1);
    let mut swapped = bench.state.clone();
    swapped.board.effects.swap(1, 2);
    let guess = |state: &super::super::State<Board>, seed| {
        let mut state = state.clone();
        bench.game.resample(&mut state, 0, &mut Rng::new(seed, "guess"));
        state.board.effects
    };
    assert!((1..20).all(|seed| guess(&bench.state, seed) == guess(&swapped, seed)
        && guess(&swapped, seed)[0] == swapped.board.effects[0]));
    assert!((1..20).any(|seed| guess(&swapped, seed) != guess(&swapped, 1)));
}

#[test]
fn reaching_the_goal_ends_the_game() {
    let mut bench = opened(Effect::Aid, [4, 1, 6]);
    bench.state.board.allowances = [29, 28];
    assert_eq!(bench.play("nosend,stay,nosend,go 1").margin(), Some(-1));
}
