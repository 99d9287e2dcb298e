use crate::games::match3::Match3;
use crate::games::match3::board::Colours;
use crate::games::match3::campaign::STAGES;
use crate::games::match3::spec::{Policy, Settings};
use crate::{Game, Log, Rng, seed_after, testing};

fn finale() -> Match3 {
    testing::rules(&STAGES[19].spec.to_string())
}

/// Wins, and moves used, on the same scattered seeds.
fn results(settings: Settings, games: u32) -> (u32, u32) {
    let (game, mut seeds) = (Match3::with_settings(settings), Rng::new(1, "policies"));
    let ends = (0..games).map(|_| game.whole_game(seed_after(1, seeds.bits())));
    ends.fold((0, 0), |(wins, moves), end| (wins + u32::from(game.won(&end)), moves + end.tally.moves_used))
}

#[test]
fn search_beats_every_simple_policy_on_every_preset() {
    for preset in Match3::presets() {
        let settings = testing::rules::<Match3>(&preset.json).settings;
        let play = |policy| results(Settings { policy, ..settings.clone() }, 30);
        let (wins, moves) = play(Policy::Search);
        for policy in [Policy::First, Policy::Random, Policy::Max, Policy::Casual, Policy::Goals] {
            // On an easy level both may win every game, so the moves that it took count too.
            let simple = play(policy);
            assert!(
                wins >= simple.0 && moves < simple.1,
                "{}: {policy:?} {simple:?}, search {:?}",
                preset.name(),
                (wins, moves)
            );
        }
    }
}

#[test]
fn the_casual_policy_runs_from_the_goal_policy_down_as_it_overlooks_more() {
    let [none, half, all] = [0, 500, 1000].map(|permille| {
        let mut settings = finale().settings;
        settings.level.miss_permille = permille;
        results(settings, 100)
    });
    assert_eq!(none, results(Settings { policy: Policy::Goals, ..finale().settings }, 100));
    assert!(none.0 > half.0 && half.0 > all.0, "{none:?} {half:?} {all:?}");
}

#[test]
fn no_policy_sees_the_refills() {
    let game = finale();
    for seed in 1..10 {
        let state = game.start(seed, &mut Log::silent());
        let mut other = state.clone();
        other.tally.colours = Colours::new(seed + 99, 5);
        for policy in [Policy::Max, Policy::Lookahead, Policy::Goals, Policy::Casual, Policy::Search] {
            let [a, b] = [&state, &other].map(|state| game.pick(policy, state, &mut Rng::new(seed, "")));
            assert_eq!(a, b, "{policy:?}");
        }
    }
}
