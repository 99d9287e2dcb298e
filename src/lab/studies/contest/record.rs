//! One game between two players, and what it showed.

use crate::kernel::limits;
use crate::kernel::log::Detail;
use crate::kernel::position::Position;
use crate::lab::bots;
use crate::lab::report::wording;
use crate::{Result, Rng, Spec, Text, text};

#[derive(Clone, Copy)]
pub(super) enum Player {
    /// With its budget of nodes.
    Search(u32),
    /// The spec's own.
    Policy,
    Random,
}

impl Player {
    pub fn name(self, spec: &Spec) -> Text {
        match self {
            Self::Search(nodes) => {
                text!("搜索机器人（每次决定试走 {nodes} 步）", "the search bot ({nodes} nodes a decision)")
            }
            Self::Policy => {
                text!("规格的策略（{bots}）", "the spec's policy ({bots})", bots = wording::bots(spec, &[]))
            }
            Self::Random => text!("随机走子", "random play"),
        }
    }
}

/// What one game showed.
#[derive(Default)]
pub(super) struct Record {
    /// The seat that played the first op.
    pub first_mover: u8,
    /// Seat 0's lead before each op, and at the end.
    pub leads: Vec<i64>,
    pub decisions: u32,
    pub options: u64,
}

impl Record {
    pub fn play(spec: &Spec, seed: u32, players: [Player; 2]) -> Result<Self> {
        let mut position: Box<dyn Position> = spec.rules.clone().start(seed, Detail::Silent)?.0;
        let (mut record, stream) = (Self::default(), Rng::new(seed, "contest"));
        for step in 0..limits::OPS as u32 {
            let Some(mut sandbox) = position.sandbox() else { break };
            record.leads.push(sandbox.lead());
            if step == 0 {
                record.first_mover = sandbox.seat();
            }
            let (mut legal, mut rng) = (position.legal(), stream.branch(step.into()));
            let options = legal.len() as u64;
            let op = match players[usize::from(sandbox.seat() & 1)] {
                _ if position.is_over() => None,
                Player::Search(nodes) => spec.rules.search(&*position, nodes, &mut rng)?.or_else(|| {
                    bots::search_unguided(&mut *sandbox, nodes, &mut rng).map(|index| legal.swap_remove(index as usize))
                }),
                Player::Policy => position.choose(step, &mut rng)?,
                Player::Random => rng.pick(&legal).cloned(),
            };
            drop(sandbox);
            let Some(op) = op else { break };
            position.apply(&op, Detail::Silent)?;
            if options > 1 {
                (record.decisions, record.options) = (record.decisions + 1, record.options + options);
            }
        }
        Ok(record)
    }

    /// 1 if seat 0 won, −1 if it lost.
    pub fn result(&self) -> i64 {
        self.leads.last().map_or(0, |lead| lead.signum())
    }

    /// Seat 0's: 1 for a win and ½ for a draw.
    pub fn score(&self) -> f64 {
        (self.result() + 1) as f64 / 2.0
    }

    pub fn lead_changes(&self) -> usize {
        let leaders = self.leads.iter().map(|lead| lead.signum()).filter(|leader| *leader != 0);
        leaders.clone().zip(leaders.skip(1)).filter(|(before, after)| before != after).count()
    }

    /// Whether the seat that trailed half-way won, if one trailed.
    pub fn comeback(&self) -> Option<bool> {
        let leader = self.leads.get((self.leads.len().max(1) - 1) / 2)?.signum();
        (leader != 0).then_some(leader * self.result() < 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(leads: &[i64]) -> Record {
        Record { leads: leads.to_vec(), ..Record::default() }
    }

    #[test]
    fn level_spells_are_not_lead_changes() {
        assert_eq!(record(&[0, 3, 0, 5, -1, 0, -2, 4]).lead_changes(), 2);
    }

    #[test]
    fn a_comeback_is_a_win_for_the_seat_that_trailed_half_way() {
        let games = [[0, 1, -1, 1, 9], [0, 1, 1, -1, 9], [0, 1, 0, 1, 9], [0, 1, -1, 1, 0]];
        assert_eq!(games.map(|leads| record(&leads).comeback()), [Some(true), Some(false), None, Some(false)]);
    }
}
