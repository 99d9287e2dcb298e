use ashdeck::serde_json::{Value, json};
use ashdeck::{Digest, Fields, Game, Info, Invariant, Log, Metric, Naming, Result, Rng, Text, error, text};

struct Race {
    goal: u16,
}

#[derive(Clone, Hash)]
struct State {
    place: u16,
    rolls: u16,
    dice: Rng,
}

impl Race {
    fn is_paced(&self, state: &State) -> bool {
        (state.rolls..=6 * state.rolls).contains(&state.place)
    }
}

impl Game for Race {
    const INFO: &'static Info = &Info {
        id: "race",
        title: Text::new("赛跑", "Race"),
        summary: Text::new("到终点要掷几次？", "How many rolls to the goal?"),
        rules: &[Text::new("掷几点就走几格。", "Move as many squares as you roll.")],
        ops: Text::new("roll：掷骰", "roll throws the die"),
        rules_version: 1,
        seed: 1,
        seats: 1,
        naming: Naming {
            turn: "rolls",
            energy: "unused",
            player_hp: "unused",
            enemy_hp: "unused",
            block: "unused",
            played: "unused",
            hand: "unused",
            card_count: "unused",
        },
        events: &["roll"],
    };
    const INVARIANTS: &'static [Invariant<Self>] = &[Invariant { name: "paced", holds: Self::is_paced }];
    const METRICS: &'static [Metric<Self>] =
        &[Metric { name: "rolls", label: Text::new("掷骰次数", "Rolls"), read: |_, state| state.rolls.into() }];
    type State = State;
    type Op = &'static str;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        Ok(Self { goal: fields.int("params.goal", 20, 1..=100, text!("终点在第几格", "The last square")) })
    }

    fn start(&self, seed: u32, _log: &mut Log<Self>) -> State {
        State { place: 0, rolls: 0, dice: Rng::new(seed, "dice") }
    }

    fn parse(&self, op: &str) -> Result<Self::Op> {
        if op == "roll" { Ok("roll") } else { Err(error!("只能是 roll", "the only op is roll")) }
    }

    fn legal(&self, _state: &State, ops: &mut Vec<Self::Op>) {
        ops.push("roll");
    }

    fn apply(&self, state: &mut State, _op: &Self::Op, log: &mut Log<Self>) -> Result<(), Text> {
        let pips = state.dice.roll(6) as u16;
        (state.place, state.rolls) = (state.place + pips, state.rolls + 1);
        log.event("roll", || text!("掷出 {pips} 点", "Rolled {pips}"));
        Ok(())
    }

    fn is_over(&self, state: &State) -> bool {
        state.place >= self.goal
    }

    fn choose(&self, _state: &State, _step: u32, _rng: &mut Rng) -> Option<Self::Op> {
        Some("roll")
    }

    fn digest(&self, state: &State) -> Digest {
        let (over, damage_conserved) = (self.is_over(state), self.is_paced(state));
        let (turn, dealt) = (state.rolls.into(), state.place.into());
        Digest { turn, dealt, damage_conserved, over, won: over, ..Digest::default() }
    }

    fn snapshot(&self, state: &State) -> Value {
        json!({"place": state.place, "rolls": state.rolls})
    }

    fn resample(&self, state: &mut State, _seat: u8, rng: &mut Rng) {
        state.dice = rng.branch(0);
    }
}
