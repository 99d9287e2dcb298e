use super::*;

/// Seat 0 moves, then seat 1, who sees that move only if the game is `open`.
struct Matrix {
    payoffs: [[i64; 3]; 3],
    open: bool,
    played: Vec<u32>,
    tried: u32,
}

impl Sandbox for Matrix {
    fn reset(&mut self, _: &mut Rng) {
        self.played.clear();
    }
    fn list(&mut self) -> u32 {
        if self.is_over() { 0 } else { 3 }
    }
    fn play(&mut self, index: u32) {
        self.tried += 1;
        self.played.push(index);
    }
    fn seat(&self) -> u8 {
        self.played.len() as u8
    }
    fn lead(&self) -> i64 {
        if let [row, column] = self.played[..] { self.payoffs[row as usize][column as usize] } else { 0 }
    }
    fn is_over(&self) -> bool {
        self.played.len() == 2
    }
    fn information_set(&mut self) -> u64 {
        if self.open { self.played[0].into() } else { 0 }
    }
}

/// Rows 0 and 1 each lose to one reply and beat the others; row 2 always draws.
fn gamble(open: bool) -> Matrix {
    Matrix { payoffs: [[-1, 3, 3], [3, -1, 3], [0, 0, 0]], open, played: Vec::new(), tried: 0 }
}

fn picks(open: bool) -> Vec<u32> {
    let pick = |seed| search_unguided(&mut gamble(open), 4000, &mut Rng::new(seed, "bot")).unwrap();
    (1..=20).map(pick).collect()
}

#[test]
fn search_expects_the_best_reply_to_an_open_move() {
    assert_eq!(picks(true), [2; 20]);
}

#[test]
fn search_knows_that_a_sealed_move_cannot_be_answered() {
    let picks = picks(false);
    assert!(picks.contains(&0) && picks.contains(&1) && !picks.contains(&2), "{picks:?}");
}

#[test]
fn search_keeps_to_its_budget() {
    for nodes in [100, 1000, 5000] {
        let mut game = gamble(true);
        search_unguided(&mut game, nodes, &mut Rng::new(1, "bot"));
        assert!((nodes / 2..=nodes).contains(&game.tried), "{} of {nodes}", game.tried);
    }
}

/// Always advises one row, and column 2.
struct Stubborn(Matrix, u32);

impl Guide for Stubborn {
    fn sandbox(&mut self) -> &mut dyn Sandbox {
        &mut self.0
    }
    fn suggest(&mut self, _: &mut Rng) -> Option<u32> {
        Some(if self.0.played.is_empty() { self.1 } else { 2 })
    }
    fn follow(&mut self, rng: &mut Rng) {
        let advice = self.suggest(rng).unwrap();
        self.0.play(advice);
    }
}

fn advised_pick(payoffs: [[i64; 3]; 3], advice: u32, nodes: u32) -> Option<u32> {
    search::best_move(&mut Stubborn(Matrix { payoffs, ..gamble(true) }, advice), nodes, &mut Rng::new(1, "bot"))
}

#[test]
fn advice_stands_unless_another_move_is_better() {
    assert_eq!([0, 1, 2].map(|advice| advised_pick([[1; 3]; 3], advice, 100)), [0, 1, 2].map(Some));
    assert_eq!([0, 1, 2].map(|advice| advised_pick([[1; 3], [2; 3], [1; 3]], advice, 100)), [Some(1); 3]);
}

#[test]
fn a_small_search_trusts_the_advised_reply_and_a_large_one_finds_the_best() {
    let payoffs = gamble(true).payoffs;
    assert_ne!(advised_pick(payoffs, 2, 40), Some(2));
    assert_eq!(advised_pick(payoffs, 0, 40_000), Some(2));
}
