use super::*;
use crate::kernel::rules::play_policy;
use crate::{Lang, Outcome, Playthrough, Spec, testing};
use proptest::prelude::{Just, ProptestConfig, prop_assert, prop_assert_eq, prop_oneof, proptest};
use serde_json::json;

const BOOK_DIGEST: &str = r#"{"block":6,"cardCount":49,"damageConserved":true,"dealt":166,"enemyHp":1011,"energy":0,"hand":["1","1","2","1","1","3","1","1","1","2","1","1","1","2","2","1","1","1","4","2","1","6","1","3"],"over":true,"played":24,"playerHp":1989,"turn":24,"won":false}"#;

fn spec(json: &str) -> Spec {
    Spec::of::<Match3>(json).unwrap()
}

fn finished(json: &str) -> Playthrough {
    let mut game = Playthrough::new(&spec(json));
    game.finish();
    game
}

fn digest(json: &str) -> String {
    finished(json).digest().to_string()
}

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array().unwrap().iter().map(|item| item.as_i64().unwrap()).collect()
}

mod the_books_twelve_assertions {
    use super::*;

    #[test]
    fn the_digest_is_frozen() {
        assert_eq!(digest("{}"), BOOK_DIGEST);
    }

    #[test]
    fn the_seed_decides_the_digest() {
        assert_eq!(digest(r#"{"seed":5}"#), digest(r#"{"seed":5}"#));
        assert_ne!(digest(r#"{"seed":70702}"#), BOOK_DIGEST);
    }

    #[test]
    fn invariants_hold_by_default_with_explicit_ops_and_without_pity() {
        let mut by_hand = Playthrough::new(&spec("{}"));
        for op in [&by_hand.legal()[0], "swap 0 1", "swap 10 17"] {
            by_hand.step(op).unwrap();
        }
        for game in [finished("{}"), by_hand, finished(r#"{"rules":{"types":7,"pity":{"enabled":false}}}"#)] {
            assert_eq!(game.broken_invariants(), [""; 0]);
        }
    }

    #[test]
    fn the_opening_board_is_full_in_range_and_free_of_runs() {
        let board = numbers(&Playthrough::new(&spec("{}")).snapshot()["board"]);
        assert_eq!(board.len(), 49);
        assert!(board.iter().all(|colour| (0..5).contains(colour)));
        let three =
            |cell: usize, step: usize| board[cell] == board[cell + step] && board[cell] == board[cell + 2 * step];
        assert!(!(0..49).any(|cell| cell % 7 < 5 && three(cell, 1) || cell < 35 && three(cell, 7)));
    }

    #[test]
    fn a_refused_swap_changes_no_result() {
        let mut game = Playthrough::new(&spec("{}"));
        for op in ["swap 0 48", "swap 6 7", "swap 3 3"] {
            assert!(matches!(game.step(op), Ok(Outcome::Refused(_))), "{op}");
        }
        game.finish();
        assert_eq!(game.digest().to_string(), BOOK_DIGEST);
        assert_eq!(game.snapshot()["invalidSwaps"], 3);
    }

    #[test]
    fn every_clear_has_min_run_cells() {
        for (json, least) in [("{}", 3), (r#"{"rules":{"minRun":4}}"#, 4)] {
            let snapshot = finished(json).snapshot();
            let (cleared, chains) = (numbers(&snapshot["clearedPerMove"]), numbers(&snapshot["chainCounts"]));
            assert!(!cleared.is_empty() && cleared.iter().zip(chains).all(|(cells, chain)| *cells >= least * chain));
        }
        assert_ne!(digest(r#"{"rules":{"minRun":4}}"#), BOOK_DIGEST);
    }

    #[test]
    fn the_board_stays_full_and_colours_and_rows_matter() {
        assert_eq!(numbers(&finished("{}").snapshot()["board"]).len(), 49);
        assert_ne!(digest(r#"{"rules":{"types":6}}"#), BOOK_DIGEST);
        assert_ne!(digest(r#"{"rules":{"rows":6}}"#), BOOK_DIGEST);
    }

    #[test]
    fn no_chain_exceeds_the_cap_and_the_bonus_matters() {
        assert_eq!(finished(r#"{"rules":{"cascadeCap":2}}"#).digest().block, 2);
        assert_eq!(finished(r#"{"rules":{"cascadeBonusPermille":0}}"#).digest().player_hp, 1660);
    }

    #[test]
    fn first_and_max_differ() {
        assert_ne!(digest(r#"{"rules":{"policy":"first"}}"#), BOOK_DIGEST);
    }

    #[test]
    fn total_cleared_is_the_sum_per_move() {
        let snapshot = finished("{}").snapshot();
        assert_eq!(snapshot["totalCleared"], numbers(&snapshot["clearedPerMove"]).iter().sum::<i64>());
    }

    #[test]
    fn the_state_projects_onto_the_twelve_keys() {
        let (snapshot, digest) = (finished("{}").snapshot(), serde_json::from_str::<Value>(&digest("{}")).unwrap());
        assert_eq!(digest.as_object().unwrap().len(), 12);
        for (key, field) in [
            ("turn", "movesUsed"),
            ("playerHp", "score"),
            ("block", "maxChain"),
            ("dealt", "totalCleared"),
            ("won", "won"),
        ] {
            assert_eq!(digest[key], snapshot[field]);
        }
    }

    #[test]
    fn the_spec_has_all_six_parts() {
        let keys: Vec<_> = spec("{}").json().as_object().unwrap().keys().cloned().collect();
        assert_eq!(
            keys,
            ["game", "id", "spec_version", "name", "seed", "naming", "state", "rules", "params", "level", "invariant"]
        );
    }
}

#[test]
fn the_proxy_is_the_books_whatever_the_seed() {
    assert_eq!(spec("{}").proxy(), json!({"off": 74, "on": 0}));
    assert_eq!(spec(r#"{"seed":9}"#).proxy(), json!({"off": 74, "on": 0}));
}

#[test]
fn a_board_that_pity_cannot_save_spends_its_moves() {
    let snapshot = finished(r#"{"rules":{"minRun":8},"params":{"moveCount":3}}"#).snapshot();
    assert_eq!(
        [&snapshot["deadlockMoves"], &snapshot["pityTriggers"], &snapshot["chainCounts"]],
        [&json!(3), &json!(3), &json!([])]
    );
}

#[test]
fn the_starting_state_counts() {
    let digest = finished(r#"{"state":{"score":2990,"moves":20}}"#).digest();
    assert_eq!((digest.turn, digest.played, digest.enemy_hp, digest.won), (21, 1, 0, true));
}

#[test]
fn impossible_and_endless_specs_are_refused() {
    let message = |json| Spec::of::<Match3>(json).err().unwrap().to_string();
    assert_eq!(message(r#"{"state":{"moves":25}}"#), "state.moves: 25 is more than params.moveCount (24)");
    assert!(
        message(r#"{"rules":{"rows":64,"cols":64,"cascadeCap":1000},"params":{"moveCount":100000}}"#)
            .contains("limited to 2294 moves")
    );
}

#[test]
fn looking_ahead_beats_max_which_beats_random() {
    let total = |policy: &str| {
        testing::rules::<Match3>(&format!(r#"{{"rules":{{"policy":"{policy}"}},"params":{{"targetScore":99999}}}}"#))
    };
    let [random, max, lookahead] = ["random", "max", "lookahead"]
        .map(|policy| crate::kernel::rules::pool_report(&total(policy), 1)["metrics"]["score"]["sum"].as_i64());
    assert!(random < max && max < lookahead, "{random:?} {max:?} {lookahead:?}");
}

#[test]
fn the_look_ahead_cannot_see_the_refills() {
    let game = testing::rules::<Match3>(r#"{"rules":{"policy":"lookahead"}}"#);
    for seed in 1..20 {
        let state = game.start(seed, &mut Log::silent());
        let other =
            State { tally: Tally { colours: board::Colours::new(seed + 99, 5), ..state.tally }, ..state.clone() };
        assert_eq!(game.choose(&state, 0, &mut Rng::new(1, "")), game.choose(&other, 0, &mut Rng::new(1, "")));
    }
}

#[test]
fn colours_equal_the_plain_remainder() {
    for types in 3..=16 {
        for seed in [1, 70_701, 247_665_088, 2_147_483_646] {
            let (mut colours, mut plain) = (board::Colours::new(seed, types), crate::Minstd::new(seed));
            assert!((0..5_000).all(|_| u32::from(colours.draw()) == plain.draw() % u32::from(types)));
        }
    }
}

#[test]
fn taps_drags_and_keys_all_swap() {
    let mut page = testing::Page::open::<Match3>("{}");
    page.click("@tile 10");
    page.click("@tile 17");
    page.drag("@tile 9", -50.0, 4.0);
    ["ArrowRight", "ArrowRight", " ", "ArrowDown", "Shift+ArrowLeft"].iter().for_each(|key| assert!(page.press(key)));
    assert_eq!(page.playthrough().ops(), ["swap 10 17", "swap 8 9", "swap 1 8", "swap 0 1"]);
}

/// A board whose fall has a bug: `fault` meddles with the cells and the count after each.
struct Faulty<'a> {
    grid: Grid<'a>,
    fault: fn(&mut [u8], &mut u32),
}

impl Board for Faulty<'_> {
    fn collapse(&mut self, colours: &mut board::Colours) -> u32 {
        let (mut cleared, mut cells) = (self.grid.collapse(colours), self.grid.cells());
        (self.fault)(&mut cells, &mut cleared);
        self.grid.load(&cells);
        cleared
    }
    fn load(&mut self, cells: &[u8]) {
        self.grid.load(cells);
    }
    fn cells(&self) -> Vec<u8> {
        self.grid.cells()
    }
    fn marks(&self) -> Vec<u16> {
        self.grid.marks()
    }
    fn deal(&mut self, colours: &mut board::Colours) {
        self.grid.deal(colours);
    }
    fn exchange(&mut self, swap: Swap) {
        self.grid.exchange(swap);
    }
    fn mark_runs(&mut self) -> bool {
        self.grid.mark_runs()
    }
    fn gain(&mut self, swap: Swap) -> u32 {
        self.grid.gain(swap)
    }
    fn pick(&mut self, pick: Pick) -> Option<Swap> {
        self.grid.pick(pick)
    }
}

#[test]
fn a_bug_in_the_fall_breaks_the_conservation_law() {
    let conserved = |fault| {
        let game = testing::rules::<Match3>("{}");
        let mut state = game.start(70_701, &mut Log::silent());
        let mut board = Faulty { grid: Grid::new(&game.settings), fault };
        board.load(&state.cells);
        let swap = board.pick(Pick::Max);
        Recorder { game: &game, state: &mut state, log: &mut Log::silent() }.advance(&mut board, swap);
        game.digest(&state).damage_conserved
    };
    assert!(conserved(|_, _| {}));
    assert!(!conserved(|cells, _| cells[48] = (cells[48] + 1) % 5), "a tile changed colour");
    assert!(!conserved(|_, cleared| *cleared += 1), "a tile was scored twice");
}

#[test]
fn each_ending_has_a_banner_with_its_own_reason() {
    let ending = |json: &str| {
        let mut page = testing::Page::open::<Match3>(json);
        while let Some(op) = page.playthrough().legal().first().cloned() {
            op.split(' ').skip(1).for_each(|cell| page.click(&format!("@tile {cell}")));
        }
        let (status, banner) = (page.screen().status.get(Lang::En), page.screen().scene.ending.as_ref().unwrap());
        assert!(status.ends_with(banner.get(Lang::En)));
        status.to_owned()
    };
    assert!(ending(r#"{"params":{"targetScore":30}}"#).starts_with("Target reached"));
    assert!(ending(r#"{"params":{"moveCount":2}}"#).starts_with("Out of moves"));
    assert!(ending(r#"{"rules":{"types":9,"pity":{"enabled":false}}}"#).starts_with("Deadlock"));
    assert!(ending(r#"{"rules":{"minRun":8}}"#).contains("Moves lost: 24"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn bitboards_equal_the_general_path(
        (rows, cols) in prop_oneof![3 => (3..=8_u8, 3..=8_u8), 2 => (3..=16_u8, 3..=16_u8), 1 => (3..=31_u8, 3..=8_u8), 1 => (3..=4_u8, 3..=64_u8)],
        types in prop_oneof![3..=7_u8, 3..=16_u8],
        min_run in prop_oneof![3 => Just(3_u8), 1 => 4..=8_u8],
        cap in prop_oneof![Just(32_u16), 1..=3_u16],
        policy in prop_oneof![3 => Just("max"), 3 => Just("first"), 1 => Just("random")],
        pity: bool,
        seed in 1..=2_147_483_646_u32,
    ) {
        let rules = json!({"rows": rows, "cols": cols, "types": types, "minRun": min_run, "cascadeCap": cap, "policy": policy, "pity": {"enabled": pity}});
        let fast = testing::rules::<Match3>(&json!({"rules": rules, "params": {"moveCount": 8, "targetScore": 1_000_000}}).to_string());
        let general = Match3 { settings: fast.settings.clone(), path: Path::General };
        prop_assert!(!matches!(fast.path, Path::General));
        let [a, b] = [&fast, &general].map(|game| play_policy(game, seed, &mut Log::silent()));
        prop_assert_eq!((&a.cells, a.tally, &a.cleared_per_move), (&b.cells, b.tally, &b.cleared_per_move));
        let [a, b] = [&fast, &general].map(|game| policy::legal_swaps(&mut *game.board(&a.cells), &game.settings));
        prop_assert_eq!(a, b);
        let [a, b] = [&fast, &general].map(|game| {
            let mut metrics = [0; Match3::METRICS.len()];
            game.simulate(seed, &mut metrics);
            metrics
        });
        prop_assert_eq!(a, b);
    }

    #[test]
    fn every_vector_width_of_this_machine_equals_the_general_path(
        (rows, cols) in prop_oneof![3 => (3..=8_u8, 3..=8_u8), 2 => (3..=11_u8, 3..=11_u8), 1 => (3..=31_u8, 3..=4_u8), 1 => (3..=4_u8, 3..=32_u8)],
        types in 3..=8_u8,
        cap in prop_oneof![Just(32_u16), 1..=3_u16],
        policy in prop_oneof![Just("max"), Just("first")],
        (pity, start, target) in (proptest::bool::ANY, prop_oneof![9 => Just(0), 1 => 0..=6], prop_oneof![1..=900, Just(1_000_000)]),
        seeds in proptest::collection::vec(1..=2_147_483_646_u32, 1..20),
    ) {
        let rules = json!({"rows": rows, "cols": cols, "types": types, "cascadeCap": cap, "policy": policy, "pity": {"enabled": pity}});
        let spec = json!({"rules": rules, "state": {"moves": start}, "params": {"moveCount": 6, "targetScore": target}});
        let fast = testing::rules::<Match3>(&spec.to_string());
        let general = Match3 { settings: fast.settings.clone(), path: Path::General };
        let colours = Tally::new(&fast.settings, 1).colours;
        let expected = Vec::from_iter(seeds.iter().map(|seed| Some(Tally { colours, ..general.whole_game(*seed).tally })));
        for level in levels() {
            let mut ends = vec![None; seeds.len()];
            let mut finish = |place: usize, tally| ends[place] = Some(Tally { colours, ..tally });
            dispatch!(level, simd => fast.play_in_lanes(simd, fast.pick_in_lanes().unwrap(), &seeds, &mut finish));
            prop_assert_eq!(&ends, &expected, "{:?}", level);
        }
    }
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser =
        [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2), best.as_sse2().map(Level::Sse2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best]).collect()
}
