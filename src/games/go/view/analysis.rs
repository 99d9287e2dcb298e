//! The thinking that the page asks of a worker.

use crate::games::go::net::Net;
use crate::games::go::op::Op;
use crate::games::go::point::{Color, Point};
use crate::games::go::position::Position;
use crate::games::go::search::{Candidate, MOST_PLAYOUTS, Search, Settings, stream, survey};
use serde::{Deserialize, Serialize};

/// A count this close to the expected one, in half points, leaves nothing to play for.
const NEAR_ENOUGH: i32 = 4;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Request {
    pub playouts: u32,
    pub seed: u32,
    pub territory: bool,
    /// Whether a person has just passed, and so offers to stop and count.
    pub may_count: bool,
}

/// What the engine makes of one position.
#[derive(Serialize, Deserialize)]
pub(super) struct Analysis {
    pub best: Point,
    /// The stones to mark, when `best` is the pass that ends the game.
    dead: Vec<Point>,
    /// The most visited first.
    pub candidates: Vec<Candidate>,
    /// Black's hold on each point, from −100 to 100, if it was asked for.
    pub holds: Vec<i32>,
}

impl Analysis {
    pub fn of(position: &Position, request: Request) -> Self {
        let settings = Settings::with_playouts(request.playouts.min(MOST_PLAYOUTS));
        let mut search = Search::new(Net::builtin(), position, settings, stream(request.seed, position));
        search.run(|| true);
        let (board, best) = (&position.board, search.best().point);
        let mut analysis = Self { best, dead: Vec::new(), candidates: search.candidates(), holds: Vec::new() };
        if request.territory {
            let ownership = survey(position);
            analysis.holds = Point::all(board.size()).map(|point| ownership.hold(point, Color::Black)).collect();
        }
        if request.may_count {
            let ownership = survey(position);
            let (dead, sign) = (ownership.all_dead(board), board.turn.sign());
            let counted = position.with_dead(&dead).lead() * sign;
            let expected = (ownership.lead(board.size()) - position.white_extra()) * sign;
            // It need not capture what it can mark, nor play on in a game that it has won or cannot improve.
            if best == Point::PASS || counted.min(expected) > 0 || (expected < 0 && counted + NEAR_ENOUGH >= expected) {
                (analysis.best, analysis.dead) = (Point::PASS, dead);
            }
        }
        analysis
    }

    pub fn op(&self) -> Op {
        if self.best == Point::PASS { Op::closing(self.dead.clone()) } else { Op::Move(self.best) }
    }

    pub fn playouts(&self) -> u32 {
        self.candidates.iter().map(|candidate| candidate.visits).sum()
    }
}
