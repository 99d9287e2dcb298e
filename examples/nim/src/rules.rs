use ashdeck::serde_json::{Value, json};
use ashdeck::{Digest, Fields, Game, Info, Invariant, Log, Metric, Naming, Result, Rng, Text, error, text};
use std::fmt;

/// One validated spec.
pub struct Nim {
    pub stones: u8,
    pub most: u8,
    slip_percent: u8,
}

#[derive(Clone, Hash)]
pub struct State {
    pub left: u8,
    /// Stones taken by each seat.
    pub taken: [u8; 2],
    pub turns: u8,
}

#[derive(Clone, PartialEq)]
pub struct Take(pub u8);

impl fmt::Display for Take {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "take {}", self.0)
    }
}

impl Nim {
    fn is_conserved(&self, state: &State) -> bool {
        state.left + state.taken[0] + state.taken[1] == self.stones
    }
}

impl Game for Nim {
    const INFO: &'static Info = &Info {
        id: "nim",
        title: Text::new("取石子", "Nim"),
        summary: Text::new("一堆石子，一条必胜的规律。", "One heap, and one rule that always wins."),
        rules: &[Text::new(
            "轮流取走几颗石子，取到最后一颗的人获胜。",
            "Take stones in turn. Whoever takes the last one wins.",
        )],
        ops: Text::new("take N：取走 N 颗", "take N removes N stones"),
        rules_version: 1,
        seed: 1,
        seats: 2,
        naming: Naming {
            turn: "turns",
            energy: "stonesLeft",
            player_hp: "takenByFirst",
            enemy_hp: "takenBySecond",
            block: "mostPerTurn",
            played: "turns",
            hand: "unused",
            card_count: "stones",
        },
        events: &["take"],
    };
    const INVARIANTS: &'static [Invariant<Self>] = &[Invariant { name: "stonesConserved", holds: Self::is_conserved }];
    const METRICS: &'static [Metric<Self>] = &[
        Metric {
            name: "won",
            label: Text::new("先手获胜", "First player won"),
            read: |game, state| (game.lead(state) > 0).into(),
        },
        Metric { name: "turns", label: Text::new("回合数", "Turns"), read: |_, state| state.turns.into() },
    ];
    type State = State;
    type Op = Take;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        Ok(Self {
            stones: fields.int("state.stones", 21, 1..=60, text!("开局的石子数", "Stones at the start")),
            most: fields.int("rules.most", 3, 1..=9, text!("一次最多取几颗", "The most that one turn takes")),
            slip_percent: fields.int(
                "params.slipPercent",
                20,
                0..=100,
                text!("电脑随手乱走的概率", "How often the bot plays at random"),
            ),
        })
    }

    fn start(&self, _seed: u32, _log: &mut Log<Self>) -> State {
        State { left: self.stones, taken: [0, 0], turns: 0 }
    }

    fn parse(&self, op: &str) -> Result<Take> {
        let (count, most) = (op.strip_prefix("take ").and_then(|count| count.parse().ok()), self.most);
        let count = count.filter(|count| (1..=most).contains(count));
        count.map(Take).ok_or_else(|| error!("应写成 take 1 到 take {most}", "expected take 1 to take {most}"))
    }

    fn legal(&self, state: &State, ops: &mut Vec<Take>) {
        ops.extend((1..=self.most.min(state.left)).map(Take));
    }

    fn apply(&self, state: &mut State, &Take(count): &Take, log: &mut Log<Self>) -> Result<(), Text> {
        let left = state
            .left
            .checked_sub(count)
            .ok_or_else(|| text!("没有那么多石子了。", "There are not that many left."))?;
        state.taken[usize::from(self.seat(state))] += count;
        (state.left, state.turns) = (left, state.turns + 1);
        log.event("take", || text!("取走 {count} 颗，还剩 {left} 颗", "Took {count}, leaving {left}"));
        Ok(())
    }

    fn is_over(&self, state: &State) -> bool {
        state.left == 0
    }

    fn choose(&self, state: &State, _step: u32, rng: &mut Rng) -> Option<Take> {
        let winning = state.left % (self.most + 1);
        let slips = winning == 0 || rng.below(100) < self.slip_percent.into();
        Some(Take(if slips { rng.roll(self.most.min(state.left).into()) as u8 } else { winning }))
    }

    fn digest(&self, state: &State) -> Digest {
        Digest {
            block: self.most.into(),
            card_count: self.stones.into(),
            damage_conserved: self.is_conserved(state),
            dealt: (self.stones - state.left).into(),
            enemy_hp: state.taken[1].into(),
            energy: state.left.into(),
            hand: Vec::new(),
            over: self.is_over(state),
            played: state.turns.into(),
            player_hp: state.taken[0].into(),
            turn: state.turns.into(),
            won: self.lead(state) > 0,
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        json!({"left": state.left, "taken": state.taken, "turns": state.turns})
    }

    fn seat(&self, state: &State) -> u8 {
        state.turns % 2
    }

    fn lead(&self, state: &State) -> i64 {
        match (state.left, self.seat(state)) {
            (0, 1) => 1,
            (0, _) => -1,
            _ => 0,
        }
    }
}
