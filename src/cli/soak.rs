//! `soak`: the native half of `scripts/soak.mjs`. It is hidden, and may change in any release.

use crate::Result;
use crate::kernel::soak;
use crate::terminal::files::print;
use crate::terminal::game::GameArgs;
use crate::terminal::{Context, Verdict};
use clap::Args;
use std::time::Instant;

#[derive(Args)]
pub(super) struct Soak {
    #[command(flatten)]
    game: GameArgs,
    /// The most steps to play
    #[arg(long)]
    steps: u32,
    /// Stop sooner, after about this long
    #[arg(long)]
    millis: Option<u128>,
}

impl Soak {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let (spec, began) = (self.game.spec(context)?, Instant::now());
        // A step may be quicker than a look at the clock.
        let is_late = |done: u64| {
            (done < 256 || done.is_multiple_of(256))
                && self.millis.is_some_and(|most| began.elapsed().as_millis() > most)
        };
        let report = soak::report(&spec, &mut |done| done < self.steps.into() && !is_late(done))?;
        print(&format!("{}\n", serde_json::json!(report))).map(|()| Verdict::Passed)
    }
}
