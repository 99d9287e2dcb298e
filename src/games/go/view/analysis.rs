//! The thinking that the page asks of a worker, and its way back as JSON.

use crate::games::go::net::Net;
use crate::games::go::point::{Color, Point};
use crate::games::go::position::Position;
use crate::games::go::search::{Candidate, MOST_PLAYOUTS, Search, Settings, stream, survey};
use crate::kernel::json::object;
use serde_json::Value;

/// What the engine makes of one position.
pub(super) struct Analysis {
    pub best: Point,
    /// The most visited first.
    pub candidates: Vec<Candidate>,
    /// Black's hold on each point, from −100 to 100, if it was asked for.
    pub holds: Vec<i32>,
}

pub(super) fn request(playouts: u32, seed: u32, territory: bool) -> Value {
    object([("playouts", playouts.into()), ("seed", seed.into()), ("territory", territory.into())])
}

pub(super) fn think(position: &Position, request: &Value) -> Value {
    let number = |key: &str| request[key].as_u64().unwrap_or(0) as u32;
    let settings = Settings::with_playouts(number("playouts").min(MOST_PLAYOUTS));
    let mut search = Search::new(Net::builtin(), position, settings, stream(number("seed"), position));
    search.run(|| true);
    let row = |one: &Candidate| Value::from(vec![one.point.0.into(), one.prior, one.visits, one.win_permille]);
    let holds = (request["territory"] == true).then(|| survey(position)).map_or_else(Vec::new, |ownership| {
        Point::all(position.board.size()).map(|point| ownership.hold(point, Color::Black)).collect()
    });
    object([
        ("best", search.best().point.0.into()),
        ("candidates", search.candidates().iter().map(row).collect()),
        ("holds", holds.into()),
    ])
}

impl Analysis {
    pub fn read(answer: &Value) -> Self {
        let number = |value: &Value| value.as_i64().unwrap_or(0);
        let list = |key: &str| answer[key].as_array().into_iter().flatten();
        let candidate = |row: &Value| {
            let [point, prior, visits, win_permille] = [0, 1, 2, 3].map(|at| number(&row[at]) as u32);
            Candidate { point: Point(point as u16), prior, visits, win_permille }
        };
        Self {
            best: Point(number(&answer["best"]) as u16),
            candidates: list("candidates").map(candidate).collect(),
            holds: list("holds").map(|hold| number(hold) as i32).collect(),
        }
    }

    pub fn playouts(&self) -> u32 {
        self.candidates.iter().map(|candidate| candidate.visits).sum()
    }
}
