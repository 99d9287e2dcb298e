//! The figures that test the essay's claims about the lane.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

use super::super::State;
use super::super::op::Op;
use super::super::studies::Essay;
use super::super::studies::counts::Counts;
use super::super::studies::habits::Reading::{Amount, Ratio};
use super::super::studies::habits::{COMPLETE_ORDERS, Habit, ORDERS};
use super::Lane;
use super::about::{HIRE, NOHIRE};
use super::rules::Board;
use crate::Text;

/// Purses are told apart in bands this wide, so that each band has enough decisions for an entropy.
const BAND: i32 = 5;
/// From this band on, any mercenary is affordable.
const LAST_BAND: i32 = 4;

impl Essay for Lane {
    const HABITS: &'static [Habit] = &[
        ORDERS,
        COMPLETE_ORDERS,
        (
            "hiringEntropy",
            Text::new("雇佣花费的熵（比特）", "Entropy of the sum spent on hiring, in bits"),
            Amount(|counts| counts.entropy("spend")),
        ),
        (
            "hiringSurprise",
            Text::new("已知钱袋时的熵", "The same, given the purse"),
            Amount(|counts| counts.entropy("purseAndSpend") - counts.entropy("purse")),
        ),
        (
            "hiringOptions",
            Text::new("每次雇佣的选项数", "Options in a hiring decision"),
            Ratio("hiringOptions", "spend"),
        ),
        ("advances", Text::new("每回合旗舰前进的次数", "Forward moves in a round"), Ratio("advances", "rounds")),
        ("spent", Text::new("A 雇佣的花费", "What A spends on hiring"), Ratio("spentA", "games")),
        (
            "margin",
            Text::new("A 终局的血量优势（千分比）", "A's final lead in health, in permille"),
            Ratio("margin", "games"),
        ),
        ("payout", Text::new("A 的结算", "A's payout"), Ratio("payoutA", "games")),
    ];

    fn watch(State { table, board }: &State<Board>, op: &Op, counts: &mut Counts) {
        let Some(ask) = table.ask.as_ref().filter(|_| op.is(&HIRE) || op.is(&NOHIRE)) else { return };
        let band = (board.purses[usize::from(ask.seat)] / BAND).min(LAST_BAND);
        counts.add("spend", op.total(), 1);
        counts.add("purse", band, 1);
        counts.add("purseAndSpend", op.total() * (LAST_BAND + 1) + band, 1);
        counts.add("hiringOptions", 0, ask.offers.count().into());
    }
}
