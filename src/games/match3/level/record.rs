//! Tells the recorder what a level's move does.

use super::cells::{Cells, SIDE};
use super::clear::MADE;
use super::play::{Moment, Play};
use crate::games::match3::board::Swap;
use crate::games::match3::record::{Burst, Recorder};

impl Play<'_> {
    /// Plays `swap`, if any, then settles pity and deadlocks.
    pub fn advance(mut self, swap: Option<Swap>, mut recorder: Recorder<'_>) {
        let settings = self.settings;
        let number = |bit: usize| (bit / SIDE * usize::from(settings.cols) + bit % SIDE) as u16;
        let numbers = |cells: Cells| cells.bits().map(number).collect();
        if let Some(swap) = swap {
            let mut burst = Burst::default();
            self.play(swap, &mut |play, moment| match moment {
                Moment::Swapped => recorder.swapped(swap, play.field.cells(settings), &play.tally),
                Moment::Blast(bit, sweep) => burst.blasts.push((number(bit), sweep)),
                Moment::Clearing(clear) => {
                    (burst.cleared, burst.cracked) = (numbers(clear.tiles), numbers(clear.cracked));
                    for (places, power) in clear.made.into_iter().zip(MADE) {
                        burst.made.extend(places.bits().map(|bit| (number(bit), power)));
                    }
                }
                Moment::Fallen { depth, points } => {
                    recorder.state.ledger = play.ledger;
                    let burst = Burst { depth, points, ..std::mem::take(&mut burst) };
                    recorder.cleared(&burst, play.field.cells(settings), &play.tally);
                }
            });
        }
        self.settle();
        recorder.state.ledger = self.ledger;
        recorder.settled(self.field.cells(settings), &self.tally);
    }
}
