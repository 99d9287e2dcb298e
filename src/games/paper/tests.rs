//! What holds for all seven games, and the bench that each game's own tests use.

use super::auction::Auction;
use super::battlefields::Battlefields;
use super::duel::Duel;
use super::fronts::Fronts;
use super::grid::{Bases, Neutrals};
use super::lane::Lane;
use super::table::NEUTRAL;
use super::unit::Kind;
use super::view::Look;
use super::*;
use crate::kernel::hash::portable_hash;
use crate::kernel::log::Detail;
use crate::testing;
use crate::{Lang, Spec};

/// A game in progress whose state a test may rig.
pub(super) struct Bench<P: Prototype> {
    pub game: Paper<P>,
    pub state: State<P::Board>,
}

impl<P: Prototype> Bench<P> {
    pub fn new(spec: &str) -> Self {
        let game: Paper<P> = testing::rules(spec);
        Self { state: game.start(Spec::of::<Paper<P>>(spec).unwrap().seed, &mut Log::silent()), game }
    }

    /// Plays a comma-separated list of ops.
    #[track_caller]
    pub fn play(&mut self, ops: &str) -> &mut Self {
        for op in ops.split(',') {
            let played = self.game.apply(&mut self.state, &self.game.parse(op).unwrap(), &mut Log::silent());
            assert_eq!(played, Ok(()), "{op}");
        }
        self
    }

    /// Why an op is refused, having checked that it changes nothing.
    #[track_caller]
    pub fn refusal(&mut self, op: &str) -> String {
        let before = portable_hash(&self.state);
        let reason = self.game.apply(&mut self.state, &self.game.parse(op).unwrap(), &mut Log::silent()).unwrap_err();
        assert_eq!(portable_hash(&self.state), before);
        reason.get(Lang::En).to_owned()
    }

    pub fn legal(&self) -> Vec<String> {
        let mut ops = Vec::new();
        self.game.legal(&self.state, &mut ops);
        ops.iter().map(Op::to_string).collect()
    }

    /// Changes the position, then lets the rules run on from it.
    pub fn rig(&mut self, change: impl FnOnce(&mut Desk<'_>, &mut P::Board)) -> &mut Self {
        let State { table, board } = &mut self.state;
        (table.ask, table.clash.live, table.sealed) = (None, false, Default::default());
        let settings = &self.game.settings;
        change(&mut Desk::new(table, settings, &|_, _| {}, None), board);
        self.game.settle(&mut self.state, None, &mut Log::silent());
        self
    }

    /// A living unit's attack and HP.
    pub fn stats(&self, id: i32) -> Option<(i32, i32)> {
        self.state.table.unit(id).map(|unit| (unit.attack, unit.hp))
    }

    pub fn margin(&self) -> Option<i32> {
        self.state.table.verdict.map(|verdict| verdict.margin)
    }
}

impl Desk<'_> {
    /// Replaces every unit. Ids start again from 1.
    pub fn stage(&mut self, units: &[(u8, Kind, i32, [i32; 3])]) {
        (self.units, self.last_id) = (Vec::new(), 0);
        units.iter().for_each(|&(side, kind, cell, stats)| self.create(side, kind, cell, stats));
    }
}

/// Dice that will show these faces, each given with its number of sides.
pub(super) fn loaded(faces: &[(u32, u32)]) -> Rng {
    let shows = |mut dice: Rng| faces.iter().all(|(face, sides)| dice.roll(*sides) == *face);
    (1..).map(|seed| Rng::new(seed, "loaded")).find(|dice| shows(dice.clone())).unwrap()
}

/// Calls a generic function on every game and variant, with the `rules` of its spec.
macro_rules! for_each_variant {
    ($check:ident) => {
        $check::<Battlefields>("{}");
        $check::<Battlefields>(r#"{"betting":true,"alternating":true}"#);
        $check::<Duel>("{}");
        $check::<Duel>(r#"{"team":3}"#);
        $check::<Auction>(r#"{"refill":"lot"}"#);
        $check::<Auction>(r#"{"noTempLife":true,"lots":4,"balanced":true}"#);
        $check::<Auction>(r#"{"minimal":true}"#);
        $check::<Neutrals>("{}");
        $check::<Bases>(r#"{"stack":3}"#);
        $check::<Fronts>("{}");
        $check::<Fronts>(r#"{"staged":true}"#);
        $check::<Lane>(r#"{"stack":3}"#);
        $check::<Lane>(r#"{"capture":"plus1"}"#);
    };
}
pub(super) use for_each_variant;

fn any_op<B>(state: &State<B>, rng: &mut Rng) -> Option<Op> {
    state.table.ask.as_ref()?.offers.any(rng)
}

/// Calls `visit` on every position of some random games.
pub(super) fn wander<P: Prototype>(game: &Paper<P>, games: u32, mut visit: impl FnMut(&State<P::Board>, &mut Rng)) {
    for seed in 1..=games {
        let (mut state, mut rng) = (game.start(seed, &mut Log::silent()), Rng::new(seed, "wander"));
        while let Some(op) = any_op(&state, &mut rng) {
            visit(&state, &mut rng);
            game.apply(&mut state, &op, &mut Log::silent()).unwrap();
        }
    }
}

/// A position that differs in all that the mover cannot see: dice, hidden cards and sealed choices.
fn other_world<P: Prototype>(game: &Paper<P>, state: &State<P::Board>, rng: &mut Rng) -> State<P::Board> {
    let (mut other, seat) = (state.clone(), game.seat(state));
    (other.table.dice, other.table.ties) = (rng.branch(1), rng.branch(2));
    for op in &mut other.table.sealed[usize::from(1 - seat)] {
        (op.subject, op.numbers) = (rng.roll(3) as i32, [rng.roll(5) as i32; 3]);
    }
    game.rules.forget(&mut other.board, seat, rng);
    other
}

#[test]
fn what_a_seat_cannot_see_does_not_change_its_choice() {
    fn check<P: Prototype>(rules: &str) {
        let spec = |bot| format!(r#"{{"rules":{rules},"params":{{"botA":"{bot}","botB":"{bot}","nodes":200}}}}"#);
        let bots = ["search", "heuristic", "random"].map(|bot| testing::rules::<Paper<P>>(&spec(bot)));
        let mut compared = 0;
        wander(&bots[0], 6, |state, rng| {
            if compared < 150 {
                compared += 1;
                let other = other_world(&bots[0], state, rng);
                assert_ne!(portable_hash(state), portable_hash(&other));
                for bot in &bots {
                    assert_eq!(
                        bot.choose(state, 0, &mut rng.clone()),
                        bot.choose(&other, 0, &mut rng.clone()),
                        "{}",
                        P::INFO.id
                    );
                }
            }
        });
        assert!(compared >= 20, "{}", P::INFO.id);
    }
    for_each_variant!(check);
}

#[test]
fn what_a_seat_cannot_see_is_not_on_its_screen() {
    fn check<P: Look>(rules: &str) {
        let game: Paper<P> = testing::rules(&format!(r#"{{"rules":{rules}}}"#));
        wander(&game, 2, |state, rng| {
            let ui = view::Ui::alone_at(game.seat(state));
            let context =
                crate::scene::Context { ui: &ui, cue: None, hint: None, hover: None, narrow: false, show: None };
            let seen = |state| {
                use crate::scene::View;
                (game.draw(state, &context), game.sketch(state), game.snapshot(state), game.digest(state))
            };
            assert!(seen(state) == seen(&other_world(&game, state, rng)), "{}", P::INFO.id);
        });
    }
    for_each_variant!(check);
}

#[test]
fn a_sealed_choice_leaves_the_same_log_whatever_it_is() {
    fn check<P: Prototype>(rules: &str) {
        let game: Paper<P> = testing::rules(&format!(r#"{{"rules":{rules}}}"#));
        wander(&game, 2, |state, rng| {
            let logged = |op: Op| {
                let (mut next, mut log) = (state.clone(), Log::new(Detail::Frames));
                game.apply(&mut next, &op, &mut log).unwrap();
                (!next.table.sealed[0].is_empty() && log.frames.is_empty()).then_some(log.events)
            };
            let logs = [(); 2].map(|()| logged(any_op(state, rng).unwrap()));
            if let [Some(first), Some(second)] = logs {
                assert_eq!(first, second, "{}", P::INFO.id);
            }
        });
    }
    for_each_variant!(check);
}

#[test]
fn whole_random_games_keep_the_invariants_and_refuse_all_that_is_not_listed() {
    fn check<P: Prototype>(rules: &str) {
        let game: Paper<P> = testing::rules(&format!(r#"{{"rules":{rules}}}"#));
        wander(&game, 12, |state, rng| {
            assert!(Paper::<P>::INVARIANTS.iter().all(|invariant| (invariant.holds)(&game, state)), "{}", P::INFO.id);
            let mut legal = Vec::new();
            game.legal(state, &mut legal);
            assert_eq!(state.table.ask.as_ref().unwrap().offers.count() as usize, legal.len());
            let mut op = *rng.pick(&legal).unwrap();
            match rng.below(op.verb.numbers.len() as u32 + 1) as usize {
                0 => op.verb = rng.pick(P::VERBS).unwrap(),
                place => op.numbers[place - 1] += rng.below(5) as i32 - 2,
            }
            assert_eq!(game.apply(&mut state.clone(), &op, &mut Log::silent()).is_ok(), legal.contains(&op), "{op}");
        });
    }
    for_each_variant!(check);
}

#[test]
fn the_conservation_law_notices_stray_hp() {
    let mut bench = Bench::<Duel>::new("{}");
    assert!(bench.play("alloc 5 5 5,alloc 5 5 5").state.table.conserves_hp());
    bench.state.table.units[0].hp -= 1;
    assert!(!bench.game.digest(&bench.state).damage_conserved);
}

#[test]
fn automatic_dodges_are_as_good_as_any() {
    let (settings, mut rng) = (testing::rules::<Paper<Duel>>("{}").settings, Rng::new(1, "dodges"));
    for _ in 0..300 {
        let (pool, blows) = (rng.below(10) as i32, [(); 3].map(|()| (rng.below(10) as i32, rng.below(4) as i32)));
        let taken = |dodges: &[i32]| {
            let price: i32 = dodges.iter().map(|dodge| dodge + dodge.signum()).sum();
            let blows =
                blows.iter().zip(dodges).map(|((attack, aim), dodge)| clash::damage(*attack, *aim, *dodge, &settings));
            (price <= pool + 1).then(|| blows.sum::<i32>())
        };
        let least = (0..1000).filter_map(|all| taken(&[all / 100, all / 10 % 10, all % 10])).min();
        assert_eq!(taken(&clash::best_dodges(pool, &blows, 5)), least, "{pool} {blows:?}");
    }
}

#[test]
fn neutrals_target_the_highest_attack_then_the_most_hp() {
    let mut bench = Bench::<Duel>::new("{}");
    bench.rig(|desk, _| {
        let fighter = |stats| (0, Kind::Fighter, 0, stats);
        desk.stage(&[
            fighter([5, 9, 1]),
            fighter([6, 2, 1]),
            fighter([6, 3, 1]),
            (NEUTRAL, Kind::Neutral, 0, [4, 99, 0]),
        ]);
        desk.start_clash(|_| true);
    });
    assert_eq!([1, 2, 3].map(|id| bench.stats(id).unwrap().1), [900, 200, 300 - 24]);
}

#[test]
fn malformed_ops_name_what_is_wrong() {
    let error = |op| Bench::<Bases>::new("{}").game.parse(op).unwrap_err().to_string();
    assert_eq!(error("move 10"), "move needs its cell, a whole number from 1 to 9");
    assert_eq!(error("hire 2"), "hire needs its life, a whole number from 0 to 99999");
    assert_eq!(error("stay 1"), "there is more after \"stay\"");
    assert!(error("biuld 2 1 1").contains("did you mean \"build\""));
}
