//! `go accuracy` and `go speed`.

use super::dataset::{Dataset, TEST};
use super::{Style, Weights, positions_done};
use crate::Result;
use crate::games::go::net::{CERTAIN, Evaluator};
use crate::games::go::position::Position;
use crate::games::go::score::DEFAULT_KOMI;
use crate::games::go::search::{MOST_PLAYOUTS, Ownership, Search, stream};
use crate::terminal::Verdict;
use crate::terminal::files::print;
use crate::terminal::progress::while_showing;
use clap::{Args, value_parser};
use serde_json::json;
use std::hint::black_box;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

#[derive(Args)]
pub(in crate::games::go) struct Accuracy {
    /// A folder written by `preprocess`
    #[arg(value_name = "DIR", default_value = "processed_data")]
    data: PathBuf,
    #[command(flatten)]
    weights: Weights,
    /// Use only this many positions, evenly spaced
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    positions: Option<u64>,
}

impl Accuracy {
    pub fn run(self) -> Result<Verdict> {
        let (set, mut evaluator) = (Dataset::open_filled(&self.data.join(TEST))?, Evaluator::new(self.weights.open()?));
        let [mut positions, mut first, mut top_five, mut decided, mut foreseen] = [0_u32; 5];
        let most = self.positions.unwrap_or(u64::MAX);
        count_through(set.spread(most), set.positions().min(most), |example| {
            let board = &example.board;
            evaluator.look(board);
            // A tie counts against the network.
            let bar = evaluator.logit(example.played);
            let legal = board.empties().iter().filter(|point| board.check(**point).is_ok());
            let place = legal.filter(|point| evaluator.logit(**point) >= bar).count();
            positions += 1;
            first += u32::from(place == 1);
            top_five += u32::from(place <= 5);
            if let Some(winner) = example.winner {
                decided += 1;
                foreseen += u32::from((evaluator.value(board.turn) > CERTAIN / 2) == (winner == board.turn));
            }
        });
        let share = |part: u32, whole: u32| f64::from(part) / f64::from(whole);
        let (top1, top5, winner) = (share(first, positions), share(top_five, positions), share(foreseen, decided));
        print(&format!("{}\n", json!({"positions": positions, "top1": top1, "top5": top5, "winner": winner})))?;
        Ok(Verdict::Passed)
    }
}

#[derive(Args)]
#[command(after_help = "Bare playouts and the search take turns on the first positions of a self-play game.")]
pub(in crate::games::go) struct Speed {
    /// Lines on the board
    #[arg(long, default_value_t = 9, value_parser = value_parser!(u8).range(5..=19))]
    size: u8,
    /// Playouts in each position
    #[arg(long, default_value_t = 3000, value_parser = value_parser!(u32).range(1..=i64::from(MOST_PLAYOUTS)))]
    playouts: u32,
    /// How many positions
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=1000))]
    moves: u32,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    weights: Weights,
}

impl Speed {
    pub fn run(self) -> Result<Verdict> {
        const LOOKS: u32 = 50;
        let (net, settings) = (self.weights.open()?, self.style.settings(self.playouts));
        let (mut position, mut evaluator) = (Position::new(self.size, DEFAULT_KOMI), Evaluator::new(net));
        let [mut bare, mut searching, mut looking] = [Duration::ZERO; 3];
        count_through(0..self.moves, self.moves.into(), |_| {
            let (board, rng) = (&position.board, stream(1, &position));
            timed(&mut bare, || Ownership::sample(board, self.playouts, settings.replies, &mut rng.clone()));
            timed(&mut looking, || (0..LOOKS).for_each(|_| evaluator.look(black_box(board))));
            let best = timed(&mut searching, || {
                let mut search = Search::new(net, &position, settings, rng);
                search.grow(self.playouts);
                search.best().point
            });
            position.play(best).expect("the search plays legal moves");
        });
        let rate = |count: u32, time: Duration| (f64::from(count) * f64::from(self.moves) / time.as_secs_f64()).round();
        let rates = json!({"bare": rate(self.playouts, bare), "search": rate(self.playouts, searching), "network": rate(LOOKS, looking)});
        print(&format!("{}\n", json!({"perSecond": rates})))?;
        Ok(Verdict::Passed)
    }
}

/// Visits each position, and shows how many are done.
fn count_through<T>(positions: impl Iterator<Item = T>, total: u64, visit: impl FnMut(T)) {
    let done = AtomicU64::new(0);
    let counted = positions.inspect(|_| _ = done.fetch_add(1, Relaxed));
    while_showing(|| positions_done(done.load(Relaxed), total), || counted.for_each(visit));
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = black_box(work());
    *total += started.elapsed();
    result
}
