//! The rules of docs/match3.md once more, cell by cell and with no thought of speed. It shares no code with the game.

use serde_json::{Value, json};
use std::collections::BTreeSet;

const COLOURS: [&str; 8] = ["red", "blue", "yellow", "green", "purple", "orange", "teal", "pink"];

#[derive(Clone, Copy, PartialEq)]
struct Thing {
    /// As the snapshot names it.
    kind: &'static str,
    colour: Option<usize>,
    layers: u8,
}

impl Thing {
    fn new(kind: &'static str, colour: Option<usize>) -> Self {
        Self { kind, colour, layers: 0 }
    }

    fn moves(self) -> bool {
        !matches!(self.kind, "crate" | "hole")
    }

    fn is_special(self) -> bool {
        self.moves() && self.kind != "tile"
    }
}

struct Run {
    cells: Vec<usize>,
    across: bool,
}

#[derive(Default)]
pub struct Plain {
    spec: Value,
    rows: usize,
    cols: usize,
    board: Vec<Thing>,
    jelly: Vec<bool>,
    generator: usize,
    score: usize,
    moves_used: usize,
    collected: [usize; 16],
    cleared_per_move: Vec<usize>,
    chains: Vec<usize>,
    refused: usize,
    deadlocks: usize,
    pities: usize,
    specials_made: usize,
}

impl Plain {
    /// `spec` has its defaults filled in.
    pub fn new(spec: &Value) -> Self {
        let mut game = Self { spec: spec.clone(), ..Self::default() };
        let mut layout: Vec<String> = serde_json::from_value(spec["level"]["layout"].clone()).unwrap();
        if layout.is_empty() {
            layout = vec![".".repeat(game.number("/rules/cols")); game.number("/rules/rows")];
        }
        (game.rows, game.cols, game.generator) = (layout.len(), layout[0].len(), game.number("/seed"));
        for symbol in layout.concat().chars() {
            game.jelly.push("~456RBYGPOTK".contains(symbol));
            game.board.push(match symbol {
                '#' => Thing::new("hole", None),
                '-' => Thing::new("row", None),
                '|' => Thing::new("column", None),
                '*' => Thing::new("bomb", None),
                '@' => Thing::new("colour", None),
                '1' | '4' => Thing { kind: "crate", colour: None, layers: 1 },
                '2' | '5' => Thing { kind: "crate", colour: None, layers: 2 },
                '3' | '6' => Thing { kind: "crate", colour: None, layers: 3 },
                _ => Thing::new("tile", "rbygpotk".find(symbol.to_ascii_lowercase())),
            });
        }
        game.deal(&game.cells(|thing| thing.moves() && thing.colour.is_none() && thing.kind != "colour"));
        game.settle();
        game
    }

    fn number(&self, path: &str) -> usize {
        self.spec.pointer(path).unwrap().as_u64().unwrap() as usize
    }

    fn is_on(&self, path: &str) -> bool {
        self.spec.pointer(path).unwrap() == true
    }

    fn pity_is(&self, mode: &str) -> bool {
        self.is_on("/rules/pity/enabled") && self.spec["rules"]["pity"]["mode"] == mode
    }

    fn cells(&self, keep: impl Fn(Thing) -> bool) -> Vec<usize> {
        (0..self.board.len()).filter(|cell| keep(self.board[*cell])).collect()
    }

    fn draw(&mut self, choices: usize) -> usize {
        self.generator = self.generator * 48271 % 2_147_483_647;
        self.generator % choices
    }

    fn runs(&self, least: usize) -> Vec<Run> {
        let rows = (0..self.rows).map(|row| ((0..self.cols).map(|col| row * self.cols + col).collect(), true));
        let columns = (0..self.cols).map(|col| ((0..self.rows).map(|row| row * self.cols + col).collect(), false));
        let mut runs = Vec::new();
        for (line, across) in rows.chain(columns).collect::<Vec<(Vec<usize>, bool)>>() {
            for cells in line.chunk_by(|a, b| self.board[*a].colour == self.board[*b].colour) {
                if cells.len() >= least && self.board[cells[0]].colour.is_some() {
                    runs.push(Run { cells: cells.to_vec(), across });
                }
            }
        }
        runs
    }

    fn has_runs(&self) -> bool {
        !self.runs(self.number("/rules/minRun")).is_empty()
    }

    fn makes_three(&mut self, cell: usize, colour: usize) -> bool {
        self.board[cell].colour = Some(colour);
        self.runs(3).iter().any(|run| run.cells.contains(&cell))
    }

    fn deal(&mut self, places: &[usize]) {
        let types = self.number("/rules/types");
        places.iter().for_each(|cell| self.board[*cell].colour = None);
        for &cell in places {
            let mut colour = self.draw(types);
            while self.makes_three(cell, colour) && (0..types).any(|other| !self.makes_three(cell, other)) {
                colour = self.draw(types);
            }
            self.board[cell].colour = Some(colour);
        }
    }

    fn shuffle(&mut self, places: &[usize]) {
        let mut bag: Vec<usize> = places.iter().map(|cell| self.board[*cell].colour.take().unwrap()).collect();
        for &cell in places {
            let drawn = self.draw(bag.len());
            let mut onward = (0..bag.len()).map(|step| (drawn + step) % bag.len());
            let taken = onward.find(|place| !self.makes_three(cell, bag[*place])).unwrap_or(drawn);
            self.board[cell].colour = Some(bag.remove(taken));
        }
    }

    fn is_combination(&self, a: usize, b: usize) -> bool {
        let pair = [self.board[a], self.board[b]];
        pair.iter().all(|thing| thing.is_special()) || pair.iter().any(|thing| thing.kind == "colour")
    }

    /// `a` is the lower cell.
    fn is_legal(&mut self, a: usize, b: usize) -> bool {
        let adjacent = b == a + self.cols || b == a + 1 && !b.is_multiple_of(self.cols);
        if !adjacent || b >= self.board.len() || !self.board[a].moves() || !self.board[b].moves() {
            return false;
        }
        self.board.swap(a, b);
        let lines_up = self.board[a].colour != self.board[b].colour && self.has_runs();
        self.board.swap(a, b);
        lines_up || self.is_combination(a, b)
    }

    pub fn legal(&mut self) -> Vec<(usize, usize)> {
        let cols = self.cols;
        let pairs = (0..self.board.len()).flat_map(|a| [(a, a + 1), (a, a + cols)]);
        pairs.filter(|&(a, b)| self.is_legal(a, b)).collect()
    }

    /// The cells within so many rows and columns of `centre`.
    fn within(&self, centre: usize, rows: usize, cols: usize) -> Vec<usize> {
        let is_near = |cell: &usize| {
            (cell / self.cols).abs_diff(centre / self.cols) <= rows
                && (cell % self.cols).abs_diff(centre % self.cols) <= cols
        };
        (0..self.board.len()).filter(is_near).collect()
    }

    fn blast(&self, cell: usize, kind: &str) -> Vec<usize> {
        match kind {
            "row" => self.within(cell, 0, 99),
            "column" => self.within(cell, 99, 0),
            "bomb" => self.within(cell, 1, 1),
            "colour" => {
                let each = (0..16).rev().map(|colour| self.cells(|thing| thing.colour == Some(colour)));
                each.max_by_key(Vec::len).unwrap()
            }
            _ => Vec::new(),
        }
    }

    fn combined_blast(&self, a: usize, b: usize) -> Vec<usize> {
        let both = |rows, cols| [self.within(a, rows, cols), self.within(b, rows, cols)].concat();
        match (self.board[a].kind, self.board[b].kind) {
            ("colour", "colour") => both(99, 99),
            (_, "colour") => self.combined_blast(b, a),
            ("colour", kind) => {
                let same = self.cells(|thing| thing.colour == self.board[b].colour);
                let plain = same.iter().filter(|cell| self.board[**cell].kind == "tile");
                plain.flat_map(|cell| self.blast(*cell, kind)).chain(same.clone()).chain([a]).collect()
            }
            ("bomb", "bomb") => both(2, 2),
            ("bomb", _) | (_, "bomb") => [both(1, 99), both(99, 1)].concat(),
            _ => [both(0, 99), both(99, 0)].concat(),
        }
    }

    fn specials_left(&self, mut runs: Vec<Run>, swapped: &[usize]) -> Vec<(usize, Thing)> {
        let (least, mut left) = (self.number("/rules/minRun"), Vec::new());
        while let Some(first) = runs.pop() {
            let mut shape = vec![first];
            let touches =
                |run: &Run, shape: &[Run]| shape.iter().flat_map(|own| &own.cells).any(|cell| run.cells.contains(cell));
            while let Some(joined) = runs.iter().position(|run| touches(run, &shape)) {
                shape.push(runs.remove(joined));
            }
            let mut cells: Vec<usize> = shape.iter().flat_map(|run| run.cells.clone()).collect();
            cells.sort();
            let crossing = cells.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
            let is_long = |across| shape.iter().any(|run| run.across == across && run.cells.len() > least);
            let kinds = [
                ("colour", "colour", shape.iter().any(|run| run.cells.len() >= least + 2)),
                ("bomb", "bomb", crossing.is_some()),
                ("row", "line", is_long(true)),
                ("column", "line", is_long(false)),
            ];
            let earned = kinds.iter().find(|(_, flag, fits)| *fits && self.is_on(&format!("/rules/specials/{flag}")));
            if let Some(&(kind, ..)) = earned {
                let place = swapped.iter().copied().find(|cell| cells.contains(cell)).or(crossing).unwrap_or(cells[0]);
                left.push((place, Thing::new(kind, self.board[place].colour.filter(|_| kind != "colour"))));
            }
        }
        left
    }

    /// One depth of a chain. Returns how many tiles clear.
    fn clear(&mut self, swapped: &[usize]) -> usize {
        let runs = self.runs(self.number("/rules/minRun"));
        let matched: BTreeSet<usize> = runs.iter().flat_map(|run| run.cells.clone()).collect();
        let (mut hit, mut spent) = (matched.clone(), BTreeSet::new());
        if let &[a, b] = swapped
            && self.is_combination(a, b)
        {
            hit.extend(self.combined_blast(a, b));
            spent.extend([a, b].into_iter().filter(|cell| self.board[*cell].kind == "colour"));
        }
        if hit.is_empty() {
            return 0;
        }
        while let Some(&cell) = hit.difference(&spent).next() {
            spent.insert(cell);
            hit.extend(self.blast(cell, self.board[cell].kind));
        }
        let (made, mut gaps, mut count) = (self.specials_left(runs, swapped), BTreeSet::new(), 0);
        for cell in 0..self.board.len() {
            let beside = [self.within(cell, 0, 1), self.within(cell, 1, 0)].concat();
            let thing = &mut self.board[cell];
            if thing.moves() && hit.contains(&cell) {
                count += 1;
                thing.colour.inspect(|colour| self.collected[*colour] += 1);
                self.jelly[cell] = false;
                gaps.insert(cell);
            } else if thing.kind == "crate" && (hit.contains(&cell) || beside.iter().any(|near| matched.contains(near)))
            {
                thing.layers -= 1;
                if thing.layers == 0 {
                    thing.kind = "tile";
                    gaps.insert(cell);
                }
            }
        }
        for (cell, special) in made {
            self.board[cell] = special;
            self.specials_made += 1;
            gaps.remove(&cell);
        }
        self.fall(&gaps);
        count
    }

    fn fall(&mut self, gaps: &BTreeSet<usize>) {
        let mut empty = Vec::new();
        for col in 0..self.cols {
            let upward = self.within(col, 99, 0).into_iter().rev();
            let places: Vec<usize> = upward.filter(|cell| self.board[*cell].moves()).collect();
            let kept: Vec<Thing> =
                places.iter().filter(|cell| !gaps.contains(cell)).map(|cell| self.board[*cell]).collect();
            places.iter().zip(&kept).for_each(|(cell, thing)| self.board[*cell] = *thing);
            empty.extend_from_slice(&places[kept.len()..]);
        }
        for attempt in 0..=64 {
            for &cell in &empty {
                self.board[cell] = Thing::new("tile", Some(self.draw(self.number("/rules/types"))));
            }
            if !self.pity_is("bias") || self.has_runs() || self.legal().len() >= self.number("/rules/pity/threshold") {
                break;
            }
            self.pities += usize::from(attempt == 0);
        }
    }

    fn settle(&mut self) {
        let wanted = if self.pity_is("bias") { 1 } else { self.number("/rules/pity/threshold") };
        while !self.is_over() {
            if self.is_on("/rules/pity/enabled") && self.legal().len() < wanted {
                self.pities += 1;
                for _ in 0..64 {
                    let plain = self.cells(|thing| thing.kind == "tile");
                    if self.pity_is("shuffle") {
                        self.shuffle(&plain)
                    } else {
                        self.deal(&plain)
                    }
                    if !self.has_runs() && self.legal().len() >= wanted {
                        break;
                    }
                }
            }
            if !self.legal().is_empty() {
                return;
            }
            self.moves_used += 1;
            self.deadlocks += 1;
        }
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        if !self.is_legal(a, b) {
            self.refused += 1;
            return;
        }
        self.board.swap(a, b);
        self.moves_used += 1;
        let (pair, mut depth, mut total) = ([a, b], 0, 0);
        while depth < self.number("/rules/cascadeCap")
            && let count @ 1.. = self.clear(if depth == 0 { &pair } else { &[] })
        {
            let permille = 1000 + self.number("/rules/cascadeBonusPermille") * depth;
            self.score += count * self.number("/rules/scorePerTile") * permille / 1000;
            (depth, total) = (depth + 1, total + count);
        }
        self.chains.push(depth);
        self.cleared_per_move.push(total);
        self.settle();
    }

    fn goals_left(&self) -> Vec<(&'static str, usize)> {
        let mut goals = vec![("score", self.score)];
        goals.extend(COLOURS.into_iter().zip(self.collected));
        let wanted = goals.into_iter().map(|(name, have)| (name, self.number(&format!("/level/goals/{name}")), have));
        let mut left: Vec<_> =
            wanted.filter(|goal| goal.1 > 0).map(|(name, wanted, have)| (name, wanted.saturating_sub(have))).collect();
        if self.is_on("/level/goals/crates") {
            left.push(("crates", self.cells(|thing| thing.kind == "crate").len()));
        }
        if self.is_on("/level/goals/jelly") {
            left.push(("jelly", self.jelly.iter().filter(|jelly| **jelly).count()));
        }
        if left.is_empty() {
            left.push(("score", self.number("/params/targetScore").saturating_sub(self.score)));
        }
        left
    }

    fn won(&self) -> bool {
        self.goals_left().iter().all(|(_, left)| *left == 0)
    }

    pub fn is_over(&self) -> bool {
        self.won() || self.moves_used == self.number("/params/moveCount")
    }

    pub fn snapshot(&self) -> Value {
        let each = |read: fn(&Thing) -> Value| self.board.iter().map(read).collect::<Value>();
        json!({
            "board": each(|thing| thing.colour.map_or(json!(-1), Value::from)),
            "kinds": each(|thing| thing.kind.into()),
            "crates": each(|thing| thing.layers.into()),
            "jelly": self.jelly,
            "score": self.score,
            "movesUsed": self.moves_used,
            "clearedPerMove": self.cleared_per_move,
            "chainCounts": self.chains,
            "invalidSwaps": self.refused,
            "deadlockMoves": self.deadlocks,
            "pityTriggers": self.pities,
            "specialsMade": self.specials_made,
            "goalsLeft": Value::from_iter(self.goals_left()),
            "won": self.won(),
        })
    }
}
