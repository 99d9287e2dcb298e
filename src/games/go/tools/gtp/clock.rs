//! Canadian time control, as GTP describes it.

use std::time::Duration;

/// Kept back from each move for the controller and the network.
const LAG: Duration = Duration::from_millis(150);

#[derive(Clone, Copy)]
pub(super) struct Clock {
    main: Duration,
    period: Duration,
    period_stones: u32,
    left: Duration,
    /// The stones still to play in this period; 0 in main time.
    stones: u32,
}

impl Clock {
    /// `None` for the settings that mean no limit.
    pub fn new(main: u32, period: u32, period_stones: u32) -> Option<Self> {
        let unlimited = period_stones == 0 && (period > 0 || main == 0);
        let [main, period] = [main, period].map(|seconds| Duration::from_secs(seconds.into()));
        (!unlimited).then(|| Self { main, period, period_stones, left: main, stones: 0 }.restarted())
    }

    pub fn restarted(mut self) -> Self {
        (self.left, self.stones) = (self.main, 0);
        self.spend(Duration::ZERO);
        self
    }

    pub fn set(&mut self, seconds: u32, stones: u32) {
        (self.left, self.stones) = (Duration::from_secs(seconds.into()), stones);
    }

    /// The time for one move, with this many points still empty.
    pub fn allowance(&self, empty_points: u32) -> Duration {
        let share = match self.stones {
            0 => self.left / (empty_points / 2 + 10) + self.period.checked_div(self.period_stones).unwrap_or_default(),
            stones => self.left / stones,
        };
        share.saturating_sub(LAG.min(share / 2))
    }

    /// Keeps the time for controllers that send no `time_left`.
    pub fn spend(&mut self, time: Duration) {
        let (overrun, period_is_done) = (time.saturating_sub(self.left), self.stones == 1);
        self.left = self.left.saturating_sub(time);
        self.stones = self.stones.saturating_sub(1);
        if period_is_done {
            (self.left, self.stones) = (self.period, self.period_stones);
        } else if self.stones == 0 && self.left.is_zero() {
            (self.left, self.stones) = (self.period.saturating_sub(overrun), self.period_stones);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_never_overruns_sudden_death_and_periods_renew() {
        let (mut clock, mut spent) = (Clock::new(60, 0, 0).unwrap(), Duration::ZERO);
        for empty in (0..150).rev() {
            let allowance = clock.allowance(empty / 2);
            clock.spend(allowance);
            spent += allowance;
        }
        assert!((40..60).contains(&spent.as_secs()), "{spent:?}");

        let mut clock = Clock::new(0, 10, 2).unwrap();
        let allowances = [8, 1, 0].map(|seconds| {
            let allowance = clock.allowance(81);
            clock.spend(Duration::from_secs(seconds));
            allowance.as_millis()
        });
        assert_eq!(allowances, [4850, 1850, 4850]);
        assert!(Clock::new(0, 1, 0).is_none());
    }
}
