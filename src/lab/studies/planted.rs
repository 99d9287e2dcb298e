//! The studies on a game that is built to have known answers.

use super::{GENERIC, run};
use crate::lab::sweep::plan::Seeds;
use crate::lab::sweep::tally::Serial;
use crate::lab::tune::{Example, example};
use crate::scene::Widget;
use crate::{Bench, Digest, Fields, Findings, Game, Info, Invariant, Lang, Log, Metric, MetricKind, Naming};
use crate::{Preset, Result, Rng, Series, Spec, Text};
use serde_json::{Value, json};

const NO_WORDS: Text = Text::new("", "");

#[derive(Clone, Copy)]
enum Order {
    Beat,
    Shuffled,
    Runs,
    Climb,
}

/// It is won if `skill`, plus the policy's bonus and up to `luck`, reaches `bar` + 2 × `tilt`.
struct Planted {
    margin: i64,
    skill: i64,
    luck: u32,
    period: u32,
    order: Order,
    noise: u32,
}

#[derive(Clone, Hash)]
struct State {
    is_won: bool,
    /// It depends on every field, and its mean on none.
    coin: bool,
    beats: Vec<i64>,
    step: u32,
}

impl Game for Planted {
    const INFO: &'static Info = &Info {
        id: "planted",
        title: Text::new("Planted", "Planted"),
        summary: NO_WORDS,
        rules: &[],
        ops: NO_WORDS,
        rules_version: 1,
        seed: 1,
        seats: 1,
        naming: Naming {
            turn: "a",
            energy: "b",
            player_hp: "c",
            enemy_hp: "d",
            block: "e",
            played: "f",
            hand: "g",
            card_count: "h",
        },
        events: &[],
    };
    const INVARIANTS: &'static [Invariant<Self>] = &[];
    const METRICS: &'static [Metric<Self>] = &[
        Metric { name: "won", label: Text::new("Won", "Won"), read: |_, state| state.is_won.into() },
        Metric { name: "coin", label: Text::new("Coin", "Coin"), read: |_, state| state.coin.into() },
        Metric {
            name: "slope",
            label: Text::new("Slope", "Slope"),
            read: |game, state| game.skill + i64::from(state.coin),
        },
    ];
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = &[("coin", MetricKind::Rate)];
    const SERIES: &'static [Series<Self>] =
        &[Series::new("beat", Text::new("Beat", "Beat"), |_, before: &State, _| before.beats[before.step as usize])];
    type State = State;
    type Op = u8;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        let mut int = |path, default| fields.int(path, default, 0..=1000_u32, NO_WORDS);
        let (skill, bar, tilt) = (int("params.skill", 300), int("params.bar", 370), int("params.tilt", 0));
        let (luck, period, noise) = (int("params.luck", 99), int("params.period", 0), int("params.noise", 9));
        let bonus = fields.choice("rules.policy", &[("plain", 0), ("keen", 20)], NO_WORDS);
        let orders =
            [("beat", Order::Beat), ("shuffled", Order::Shuffled), ("runs", Order::Runs), ("climb", Order::Climb)];
        let (order, margin) =
            (fields.choice("rules.order", &orders, NO_WORDS), i64::from(skill + bonus) - i64::from(bar + 2 * tilt));
        Ok(Self { margin, skill: skill.into(), luck, period, order, noise })
    }

    fn presets() -> Vec<Preset> {
        let preset = |name, json| Preset::new(name, Text::plain(name), json);
        vec![preset("sure", r#"{"params": {"skill": 900}}"#), preset("lost", r#"{"params": {"bar": 600}}"#)]
    }

    fn start(&self, seed: u32, _log: &mut Log<Self>) -> State {
        let mut rng = Rng::new(seed, "planted");
        let (is_won, offset) = (self.margin + i64::from(rng.below(self.luck + 1)) >= 0, rng.below(100));
        let (coin, mut level) = (rng.branch(self.margin as u64).below(2) == 1, 0);
        let mut beat = |step: u32| {
            level = match self.order {
                Order::Beat | Order::Shuffled => 8 * u32::from((step + offset).is_multiple_of(self.period)),
                Order::Runs if rng.below(4) > 0 => level,
                Order::Runs => rng.below(20),
                Order::Climb => step * step / 40,
            };
            i64::from(level + rng.below(self.noise + 1))
        };
        let mut beats: Vec<i64> = (0..if self.period > 0 { 40 } else { 0 }).map(&mut beat).collect();
        if matches!(self.order, Order::Shuffled) {
            rng.shuffle(&mut beats);
        }
        State { is_won, coin, beats, step: 0 }
    }

    fn parse(&self, _op: &str) -> Result<u8> {
        Ok(0)
    }

    fn legal(&self, _state: &State, ops: &mut Vec<u8>) {
        ops.push(0);
    }

    fn apply(&self, state: &mut State, _op: &u8, _log: &mut Log<Self>) -> Result<(), Text> {
        state.step += 1;
        Ok(())
    }

    fn is_over(&self, state: &State) -> bool {
        state.step as usize == state.beats.len()
    }

    fn choose(&self, _state: &State, _step: u32, _rng: &mut Rng) -> Option<u8> {
        Some(0)
    }

    fn digest(&self, _state: &State) -> Digest {
        Digest::default()
    }

    fn snapshot(&self, _state: &State) -> Value {
        json!({})
    }
}

fn attempt(name: &str, spec: &Value, options: &Value) -> Result<Findings> {
    let spec = Spec::of::<Planted>(&spec.to_string())?;
    run(GENERIC, name, &spec, options, &Serial)
}

/// A study's JSON, with its sentence under `said`. Every finding must also have a table and a chart.
fn study(name: &str, spec: Value, options: Value) -> Value {
    let Findings { mut json, controls } = attempt(name, &spec, &options).unwrap();
    assert!(controls.iter().any(|control| matches!(control.widget, Widget::Table(_))));
    assert!(controls.iter().any(|control| matches!(control.widget, Widget::Figure(_))));
    json["said"] = controls[0].label.get(Lang::En).into();
    json
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected}");
}

fn levels() -> Value {
    json!({"easy": {"params": {"bar": 310}}, "hard": {"params.bar": 380}})
}

#[test]
fn curve_gives_each_variants_win_rate_under_each_policy() {
    let found = study("curve", json!({}), json!({"variants": levels(), "policies": "all", "games": 3000}));
    for (policy, rates) in [("plain", [0.9, 0.2]), ("keen", [1.0, 0.4])] {
        (0..2).for_each(|level| assert_near(&found["meansByPolicy"][policy][level], rates[level], 0.025));
    }
    assert!(found["said"].as_str().unwrap().contains("in easy to ") && found.get("reached").is_none());
}

#[test]
fn curve_plays_the_presets_as_they_are_on_one_of_them() {
    assert_eq!(study("curve", json!({"params": {"skill": 900}}), json!({"games": 50}))["means"], json!([1, 0]));
}

#[test]
fn curve_tunes_each_variant_and_writes_it_back_in_its_own_shape() {
    let options = json!({"variants": levels(), "targets": "75%,0.4", "field": "params.bar=300..400"});
    let tuned = study("curve", json!({}), options);
    assert_near(&tuned["variants"]["easy"]["params"]["bar"], 325.0, 4.0);
    assert_near(&tuned["variants"]["hard"]["params.bar"], 360.0, 4.0);
    let held = |variants: &Value| {
        let options = json!({"variants": variants, "targets": {"hard": "40%", "easy": 0.75}, "tune": false});
        study("curve", json!({"seed": 2}), options)["reached"].clone()
    };
    assert_eq!([&tuned["reached"], &held(&tuned["variants"]), &held(&levels())], [true, true, false]);
    let by_itself = study("curve", json!({}), json!({"variants": levels(), "targets": "50%"}));
    assert_near(&by_itself["worstMiss"], 0.0, 0.05);
}

#[test]
fn curve_confirms_no_target_that_is_out_of_reach_or_rests_on_few_games() {
    let verdicts = |field: &str, games: u32| {
        let found =
            study("curve", json!({}), json!({"variants": levels(), "targets": "85%", "field": field, "games": games}));
        json!([found["reached"], found["rows"][0]["verdict"], found["rows"][1]["verdict"]])
    };
    assert_eq!(verdicts("params.skill=290..310", 1000), json!([false, "confirmed", "missed"]));
    assert_eq!(verdicts("params.skill=290..400", 20), json!([false, "tooFewGames", "tooFewGames"]));
}

#[test]
fn phase_finds_an_exact_threshold() {
    let found = study("phase", json!({"params": {"luck": 0}}), json!({"field": "params.skill", "games": 40}));
    assert_eq!([&found["low"], &found["high"], &found["rises"]], [&json!(369), &json!(370), &json!(true)]);
    assert!(found["said"].as_str().unwrap().ends_with("Won flips from 0% to 100% between 369 and 370."), "{found}");
}

/// Enough games place the middle between two neighbours, but the change is no narrower for that.
#[test]
fn phase_gives_the_width_of_a_wide_flip_however_well_it_is_placed() {
    let found = study("phase", json!({"params": {"luck": 4}}), json!({"field": "params.skill", "games": 4000}));
    assert_eq!(found["high"].as_i64().unwrap() - found["low"].as_i64().unwrap(), 1, "{found}");
    assert!(found["said"].as_str().unwrap().contains("over a width of"), "{found}");
}

/// The win rate climbs evenly from 0 at a skill of 270 to 1 at 370.
#[test]
fn phase_covers_a_blurred_threshold_and_measures_its_width() {
    let interval = |seed: u32| {
        let found = study("phase", json!({"seed": seed}), json!({"field": "params.skill", "games": 150}));
        assert_near(&found["width"], 80.0, 14.0);
        ["low", "high"].map(|end| found[end].as_i64().unwrap())
    };
    let intervals: Vec<_> = (1..=100).map(interval).collect();
    assert!(intervals.iter().filter(|[low, high]| (low..=high).contains(&&320)).count() >= 93);
    // 150 games place a rate of a half within 8 points either way, and each end is rounded outwards.
    assert!(intervals.iter().map(|[low, high]| high - low).sum::<i64>() < 20 * 100);
}

#[test]
fn phase_finds_no_flip_in_noise_in_a_slope_or_in_a_few_games() {
    let verdict = |seed: u32, metric: &str, games: u32| {
        let found =
            study("phase", json!({"seed": seed}), json!({"field": "params.skill", "metric": metric, "games": games}));
        assert!(found["flips"] == false && found["at"].is_null(), "{found}");
        found["verdict"].clone()
    };
    assert!((1..=30).all(|seed| verdict(seed, "coin", 200) == "flat"));
    assert_eq!([verdict(1, "slope", 200), verdict(1, "won", 9)], ["gradual", "tooFewGames"]);
}

#[test]
fn phase_follows_a_boundary_until_it_leaves_the_range() {
    let options = json!({"field": "params.skill=0..800", "second": "params.tilt=0..300:100", "games": 40});
    let found = study("phase", json!({"params": {"luck": 0}}), options);
    assert_eq!(found["boundary"], json!([369.5, 569.5, 769.5, null]));
    assert_eq!(found["rows"][3]["verdict"], "below");
}

#[test]
fn phase_takes_a_choice_and_finds_a_field_when_given_none() {
    let spec = json!({"params": {"luck": 0, "bar": 310}});
    let found = study("phase", spec.clone(), json!({"field": "rules.policy", "games": 40}));
    assert_eq!([&found["low"], &found["high"]], ["plain", "keen"]);
    assert_eq!(study("phase", spec, json!({"games": 40}))["at"], 300.5);
}

fn rhythm(seed: u32, period: u32, order: &str) -> Value {
    study(
        "rhythm",
        json!({"seed": seed, "params": {"period": period}, "rules": {"order": order}}),
        json!({"games": 80}),
    )
}

#[test]
fn rhythm_finds_a_planted_period_and_not_its_harmonics() {
    for period in [2, 3, 5, 7, 11] {
        assert_near(&rhythm(1, period, "beat")["period"], period.into(), 0.2);
    }
}

#[test]
fn rhythm_finds_no_period_in_shuffled_steps_in_runs_or_in_a_trend() {
    assert!((1..=12).all(|seed| rhythm(seed, 5, "shuffled")["verdict"] == "none"));
    assert!((1..=3).all(|seed| ["runs", "climb"].iter().all(|order| rhythm(seed, 5, order)["verdict"] == "streaky")));
}

#[test]
fn rhythm_counts_dry_streaks_and_the_spread_at_each_step() {
    let found = study("rhythm", json!({"params": {"period": 4, "noise": 0}}), json!({"games": 200}));
    assert_eq!([&found["dry"], &found["longestDryStreak"]["played"]["mean"], &found["period"]], [0, 3, 4]);
    assert!(found["longestDryStreak"]["shuffled"]["low"].as_f64().unwrap() > 6.0 && found["dryShare"]["mean"] == 0.75);
    assert_eq!([&found["steps"][39]["median"], &found["steps"][39]["p90"]], [0, 8]);
    let constant = study("rhythm", json!({"params": {"period": 1, "noise": 0}}), json!({"games": 40}));
    assert_eq!(constant["verdict"], "steady");
}

#[test]
fn bad_options_are_refused_by_name() {
    for (name, options, words) in [
        ("curve", json!({"targets": "1,1,1"}), "targets: there are 2 variants, but 3"),
        ("curve", json!({"targets": {"sur": 1}}), "sure"),
        ("curve", json!({"targets": "60"}), "as in 60%"),
        ("curve", json!({"policies": "best"}), "policies: "),
        ("curve", json!({"variants": {"a": {"params.bars": 1}}}), "a: unknown path"),
        ("phase", json!({"field": "params.bar=5"}), "at least two values"),
        ("phase", json!({"field": "params.bar", "second": "params.bar"}), "given twice"),
        ("phase", json!({"metric": "fun"}), "Valid: won"),
        ("rhythm", json!({"series": "bat"}), "beat"),
        ("rhythm", json!({"dry": "some"}), "dry: expected"),
        ("rhythm", json!({}), "plays no step"),
    ] {
        let refusal = attempt(name, &json!({}), &options).err().unwrap().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn the_example_for_tuning_is_one_that_it_confirms() {
    let spec = Spec::of::<Planted>("{}").unwrap();
    let found = example(&spec, Seeds::scattered(&spec, 1000), &Bench::new(&Serial)).unwrap();
    let Example { field, metric, target } = found.unwrap();
    assert_eq!([field, metric, target], ["params.bar", "won", "60%"]);
}
