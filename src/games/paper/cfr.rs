//! Counterfactual regret minimisation (CFR+) for two-seat zero-sum games, with exact best responses.
//!
//! The game is given as its public tree. At each node a seat holds one of a few hidden hands, and
//! one pass carries a vector over all of them, so nothing is sampled. The sums are plain IEEE
//! arithmetic in a fixed order, which is the same on every host.
#![allow(clippy::float_arithmetic, reason = "a solver reports on the game and never reaches its state")]

/// The most hands that a seat can hold at one node.
const HANDS: usize = 15;
type PerHand = [f32; HANDS];

/// What happens at a public node. Both seats choose at once; one with a single choice just waits.
#[derive(Clone, Copy)]
pub(crate) enum Turn {
    /// Public chance, with this many outcomes.
    Chance(usize),
    /// Each choice is seen as one of `signals`.
    Moves { hands: usize, choices: [usize; 2], signals: [usize; 2] },
    /// The choices end the game.
    Last { hands: usize, choices: [usize; 2] },
}

/// A game whose opening hands are uniform and independent; fold anything else into the payoffs.
pub(crate) trait Tree {
    type Node: Copy;

    fn turn(&self, node: &Self::Node) -> Turn;
    /// What seat 0 wins at a [`Turn::Last`].
    fn payoff(&self, node: &Self::Node, hands: [usize; 2], choices: [usize; 2]) -> f32;
    /// The probability of a chance outcome, and where it leads.
    fn outcome(&self, node: &Self::Node, _outcome: usize) -> (f32, Self::Node) {
        (1.0, *node)
    }
    /// The signal that a choice gives, and the hand that it leaves.
    fn play(&self, _node: &Self::Node, hand: usize, choice: usize) -> (usize, usize) {
        (choice, hand)
    }
    fn after(&self, node: &Self::Node, _signals: [usize; 2]) -> Self::Node {
        *node
    }
}

/// A way to play every information set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strategy {
    Uniform,
    /// Always the first choice.
    First,
    /// Always the last choice.
    Last,
    /// The average of the iterations, which converges to an equilibrium.
    Average,
    /// The latest iteration. A pass against it is a training step.
    Current,
}

/// One choice of one information set.
#[derive(Clone, Copy, Default)]
struct Slot {
    regret: f32,
    weight: f32,
}

/// `SLOTS` is the most that hands times choices comes to at any node.
pub(crate) struct Solver<'a, T: Tree, const SLOTS: usize> {
    tree: &'a T,
    root: T::Node,
    /// In the order of a depth-first walk, so that no information set needs a key.
    slots: Vec<Slot>,
    /// For each node of that walk, the `cursor` at the end of its subtree.
    ends: Vec<(u32, u32)>,
    /// The next node and slot of the present pass.
    cursor: (u32, u32),
    iterations: u32,
    seat: usize,
    rival: Strategy,
}

/// Turns a row of weights into probabilities; all zeros mean no preference.
#[inline]
fn normalise(row: &mut [f32]) {
    let (sum, even) = (row.iter().sum::<f32>(), 1.0 / row.len() as f32);
    row.iter_mut().for_each(|share| *share = if sum > 0.0 { *share / sum } else { even });
}

/// Puts a seat's and its rival's values in seat order.
#[inline]
fn seated(seat: usize, own: usize, rival: usize) -> [usize; 2] {
    if seat == 0 { [own, rival] } else { [rival, own] }
}

impl<'a, T: Tree, const SLOTS: usize> Solver<'a, T, SLOTS> {
    pub fn new(tree: &'a T, root: T::Node) -> Self {
        let (slots, ends) = (Vec::new(), Vec::new());
        let mut solver =
            Self { tree, root, slots, ends, cursor: (0, 0), iterations: 0, seat: 0, rival: Strategy::Uniform };
        solver.lay_out(&root);
        solver.slots = vec![Slot::default(); solver.cursor.1 as usize];
        solver
    }

    fn lay_out(&mut self, node: &T::Node) {
        let (place, turn) = (self.ends.len(), self.tree.turn(node));
        self.ends.push((0, 0));
        if let Turn::Moves { hands, choices, .. } | Turn::Last { hands, choices } = turn {
            self.cursor.1 += (hands * (choices[0] + choices[1])) as u32;
        }
        match turn {
            Turn::Chance(outcomes) => {
                (0..outcomes).for_each(|outcome| self.lay_out(&self.tree.outcome(node, outcome).1))
            }
            Turn::Moves { signals: [a, b], .. } => {
                (0..a * b).for_each(|pair| self.lay_out(&self.tree.after(node, [pair / b, pair % b])))
            }
            Turn::Last { .. } => {}
        }
        self.ends[place] = (self.ends.len() as u32, self.cursor.1);
    }

    /// One iteration: each seat in turn updates its regrets.
    pub fn train(&mut self) {
        self.iterations += 1;
        self.pass(0, Strategy::Current);
        self.pass(1, Strategy::Current);
    }

    /// What each seat would win with its best response to `rival`. Against the average strategy,
    /// their mean is the exploitability, and the game's value lies between −second and first.
    pub fn best_responses(&mut self, rival: Strategy) -> [f64; 2] {
        [0, 1].map(|seat| self.pass(seat, rival))
    }

    /// Seat 0's average strategy at the root, for one hand with this many choices.
    pub fn opening(&self, hand: usize, choices: usize) -> Vec<f32> {
        let mut row: Vec<f32> = self.slots[hand * choices..][..choices].iter().map(|slot| slot.weight).collect();
        normalise(&mut row);
        row
    }

    fn pass(&mut self, seat: usize, rival: Strategy) -> f64 {
        (self.cursor, self.seat, self.rival) = ((0, 0), seat, rival);
        let root = self.root;
        let hands = match self.tree.turn(&root) {
            Turn::Moves { hands, .. } | Turn::Last { hands, .. } => hands,
            Turn::Chance(_) => unreachable!("the root deals the hands"),
        };
        let reach = std::array::from_fn(|hand| if hand < hands { 1.0 / hands as f32 } else { 0.0 });
        f64::from(self.walk(&root, &reach).iter().sum::<f32>()) / hands as f64
    }

    /// The counterfactual value of each of the seat's hands, given how likely the rival's are to get here.
    fn walk(&mut self, node: &T::Node, reach: &PerHand) -> PerHand {
        let (tree, seat, mut values) = (self.tree, self.seat, [0.0; HANDS]);
        if *reach == [0.0; HANDS] {
            self.cursor = self.ends[self.cursor.0 as usize];
            return values;
        }
        self.cursor.0 += 1;
        let turn = tree.turn(node);
        let (hands, choices) = match turn {
            Turn::Moves { hands, choices, .. } | Turn::Last { hands, choices } => (hands, choices),
            Turn::Chance(outcomes) => {
                for (chance, child) in (0..outcomes).map(|outcome| tree.outcome(node, outcome)) {
                    let part = self.walk(&child, &reach.map(|likelihood| likelihood * chance));
                    values.iter_mut().zip(part).for_each(|(value, part)| *value += part);
                }
                return values;
            }
        };
        let starts = [self.cursor.1 as usize, self.cursor.1 as usize + hands * choices[0]];
        self.cursor.1 += (hands * (choices[0] + choices[1])) as u32;
        let (mut flow, mut gains, width) = ([0.0; SLOTS], [0.0; SLOTS], choices[1 - seat]);
        for hand in (0..hands).filter(|hand| reach[*hand] > 0.0) {
            self.spread(starts[1 - seat] + hand * width, reach[hand], &mut flow[hand * width..][..width]);
        }
        let (flow, gains) = (&flow[..hands * width], &mut gains[..hands * choices[seat]]);
        match turn {
            Turn::Moves { signals, .. } => self.descend(node, choices, signals, flow, gains),
            _ => self.settle(node, choices, flow, gains),
        }
        for (hand, gains) in gains.chunks(choices[seat]).enumerate() {
            values[hand] = self.respond(starts[seat] + hand * choices[seat], gains);
        }
        values
    }

    /// Divides the likelihood of one of the rival's hands among its choices.
    fn spread(&mut self, start: usize, likelihood: f32, row: &mut [f32]) {
        let (last, slots) = (row.len() - 1, &mut self.slots[start..][..row.len()]);
        for (choice, (share, slot)) in row.iter_mut().zip(&*slots).enumerate() {
            *share = match self.rival {
                Strategy::Uniform => 1.0,
                Strategy::First => f32::from(choice == 0),
                Strategy::Last => f32::from(choice == last),
                Strategy::Average => slot.weight,
                Strategy::Current => slot.regret,
            };
        }
        normalise(row);
        // Later iterations count for more, which speeds convergence.
        let weight =
            if self.rival == Strategy::Current { self.iterations as f32 * self.iterations as f32 } else { 0.0 };
        for (share, slot) in row.iter_mut().zip(slots) {
            *share *= likelihood;
            slot.weight += *share * weight;
        }
    }

    fn descend(&mut self, node: &T::Node, choices: [usize; 2], signals: [usize; 2], flow: &[f32], gains: &mut [f32]) {
        let (tree, seat) = (self.tree, self.seat);
        let plays = |seat: usize, slots: usize| -> [(u8, u8); SLOTS] {
            let mut plays = [(0, 0); SLOTS];
            for (slot, play) in plays[..slots].iter_mut().enumerate() {
                let (signal, hand) = tree.play(node, slot / choices[seat], slot % choices[seat]);
                *play = (signal as u8, hand as u8);
            }
            plays
        };
        let (own, rival) = (plays(seat, gains.len()), plays(1 - seat, flow.len()));
        for pair in (0..signals[0]).flat_map(|first| (0..signals[1]).map(move |second| [first, second])) {
            let mut reach = [0.0; HANDS];
            for (share, (_, hand)) in flow.iter().zip(&rival).filter(|slot| usize::from(slot.1.0) == pair[1 - seat]) {
                reach[usize::from(*hand)] += share;
            }
            let values = self.walk(&tree.after(node, pair), &reach);
            for (gain, (_, hand)) in gains.iter_mut().zip(&own).filter(|slot| usize::from(slot.1.0) == pair[seat]) {
                *gain += values[usize::from(*hand)];
            }
        }
    }

    fn settle(&self, node: &T::Node, choices: [usize; 2], flow: &[f32], gains: &mut [f32]) {
        let (seat, sign) = (self.seat, if self.seat == 0 { 1.0 } else { -1.0 });
        for (rival_hand, row) in flow.chunks(choices[1 - seat]).enumerate() {
            for (rival_choice, share) in row.iter().enumerate().filter(|slot| *slot.1 > 0.0) {
                for (hand, gains) in gains.chunks_mut(choices[seat]).enumerate() {
                    for (choice, gain) in gains.iter_mut().enumerate() {
                        *gain += sign
                            * share
                            * self.tree.payoff(
                                node,
                                seated(seat, hand, rival_hand),
                                seated(seat, choice, rival_choice),
                            );
                    }
                }
            }
        }
    }

    /// The value of one hand whose choices gain this much: the best, or in training the present mix.
    fn respond(&mut self, start: usize, gains: &[f32]) -> f32 {
        if self.rival != Strategy::Current {
            return gains.iter().copied().fold(f32::MIN, f32::max);
        }
        let slots = &mut self.slots[start..][..gains.len()];
        let total: f32 = slots.iter().map(|slot| slot.regret).sum();
        let value = if total > 0.0 {
            slots.iter().zip(gains).map(|(slot, gain)| slot.regret * gain).sum::<f32>() / total
        } else {
            gains.iter().sum::<f32>() / gains.len() as f32
        };
        slots.iter_mut().zip(gains).for_each(|(slot, gain)| slot.regret = (slot.regret + gain - value).max(0.0));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Kuhn poker. A node is the betting so far: `p` passes and `b` bets.
    struct Kuhn;

    impl Tree for Kuhn {
        type Node = &'static str;

        fn turn(&self, node: &Self::Node) -> Turn {
            match *node {
                "" | "pb" => Turn::Moves { hands: 3, choices: [2, 1], signals: [2, 1] },
                "p" | "b" => Turn::Moves { hands: 3, choices: [1, 2], signals: [1, 2] },
                _ => Turn::Last { hands: 3, choices: [1, 1] },
            }
        }

        fn after(&self, node: &Self::Node, [first, second]: [usize; 2]) -> Self::Node {
            let next = format!("{node}{}", ["p", "b"][first + second]);
            ["p", "b", "pp", "pb", "bp", "bb", "pbp", "pbb"].into_iter().find(|node| *node == next).unwrap()
        }

        fn payoff(&self, node: &Self::Node, [first, second]: [usize; 2], _: [usize; 2]) -> f32 {
            let showdown = if first > second { 1.0 } else { -1.0 };
            let chips = match *node {
                "pp" => showdown,
                "bp" => 1.0,
                "pbp" => -1.0,
                _ => 2.0 * showdown,
            };
            // Only six of the nine pairs of cards can be dealt.
            if first == second { 0.0 } else { chips * 9.0 / 6.0 }
        }
    }

    #[test]
    fn kuhn_poker_is_worth_minus_one_eighteenth() {
        let mut solver = Solver::<_, 6>::new(&Kuhn, "");
        (0..2000).for_each(|_| solver.train());
        let [first, second] = solver.best_responses(Strategy::Average);
        assert!((first + 1.0 / 18.0).abs() < 2e-4 && (second - 1.0 / 18.0).abs() < 2e-4, "{first} {second}");
        // In every equilibrium the king is bet three times as often as the jack, and the queen never.
        let [jack, queen, king] = [0, 1, 2].map(|hand| solver.opening(hand, 2)[1]);
        assert!((king - 3.0 * jack).abs() < 0.01 && queen < 0.01, "{jack} {queen} {king}");
    }

    #[test]
    fn random_kuhn_poker_is_exploitable_by_eleven_twenty_fourths() {
        let [first, second] = Solver::<_, 6>::new(&Kuhn, "").best_responses(Strategy::Uniform);
        assert!(((first + second) / 2.0 - 11.0 / 24.0).abs() < 1e-6, "{first} {second}");
    }
}
