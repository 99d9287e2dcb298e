//! What a player has earned, and its stored form.

use crate::games::grainfall::board::Board;
use crate::games::grainfall::campaign::{LEVELS, Slot};
use crate::games::grainfall::cell::Move;
use crate::kernel::json::parse_json;
use crate::{Result, error};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// The value of `grainfallProgress`. Every later release must go on reading this format.
const FORMAT: u64 = 1;
const FIRST_HOURGLASSES: u32 = 3;
/// More hints than play can pay for.
const HINTS_KEPT: usize = 500;

/// The stored numbers. Each is 0 when absent, so a release may add one without a new format.
#[derive(Clone, Copy)]
pub(super) enum Count {
    Earned,
    Spent,
    /// How many levels are open beyond the first two.
    Opened,
    /// A bit for each achievement.
    Awards,
    /// A bit for each entry of the codex.
    Seen,
    LastDaily,
    Streak,
    BestStreak,
    BestFloor,
    /// The climb in hand; floor 0 when there is none.
    TowerSeed,
    TowerFloor,
    Current,
    Speed,
    HidesPreviews,
}

const KEYS: [&str; 14] = [
    "earned",
    "spent",
    "opened",
    "awards",
    "seen",
    "lastDaily",
    "streak",
    "bestStreak",
    "bestFloor",
    "towerSeed",
    "towerFloor",
    "current",
    "speed",
    "hidesPreviews",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Progress {
    pub stars: [u8; LEVELS],
    /// The moves made on the tower's floor, so that a reload is no undo.
    pub climb: Vec<Move>,
    /// The shortest win of the last daily won. Progress from the first release has none.
    pub daily_win: Vec<Move>,
    /// The chambers, in the notation, whose hint has been paid for.
    hints: Vec<String>,
    counts: [u32; KEYS.len()],
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            stars: [0; LEVELS],
            climb: Vec::new(),
            daily_win: Vec::new(),
            hints: Vec::new(),
            counts: [0; KEYS.len()],
        }
    }
}

pub(super) fn stars_for(moves: usize, par: usize) -> u8 {
    1 + u8::from(moves <= par + 2) + u8::from(moves <= par)
}

/// A stored list, which is empty when absent.
fn list<T: DeserializeOwned>(saved: &Value) -> Option<Vec<T>> {
    Option::deserialize(saved).ok().map(Option::unwrap_or_default)
}

impl Progress {
    pub fn get(&self, count: Count) -> u32 {
        self.counts[count as usize]
    }

    pub fn set(&mut self, count: Count, value: u32) {
        self.counts[count as usize] = value;
    }

    pub fn add(&mut self, count: Count, more: u32) {
        self.set(count, self.get(count).saturating_add(more));
    }

    pub fn raise(&mut self, count: Count, value: u32) {
        self.set(count, self.get(count).max(value));
    }

    pub fn hourglasses(&self) -> u32 {
        self.get(Count::Earned).saturating_add(FIRST_HOURGLASSES).saturating_sub(self.get(Count::Spent))
    }

    pub fn has_hint(&self, board: &Board) -> bool {
        self.hints.contains(&board.rows().join(" "))
    }

    pub fn buy_hint(&mut self, board: &Board) {
        self.add(Count::Spent, 1);
        self.keep_hint(board.rows().join(" "));
    }

    fn keep_hint(&mut self, chamber: String) {
        self.hints.retain(|kept| *kept != chamber);
        self.hints.push(chamber);
        self.hints.drain(..self.hints.len().saturating_sub(HINTS_KEPT));
    }

    pub fn total_stars(&self) -> u32 {
        self.stars.iter().map(|stars| u32::from(*stars)).sum()
    }

    pub fn cleared(&self) -> usize {
        self.stars.iter().filter(|stars| **stars > 0).count()
    }

    /// Two levels are open past the furthest one won, so that one hard level blocks nobody.
    pub fn is_open(&self, slot: Slot) -> bool {
        slot.0.saturating_sub(1) <= self.get(Count::Opened) as usize
    }

    pub fn current(&self) -> Slot {
        Slot((self.get(Count::Current) as usize).min(LEVELS - 1))
    }

    pub fn win_level(&mut self, slot: Slot, stars: u8) {
        let before = self.stars[slot.0];
        self.add(Count::Earned, u32::from(before == 0) + u32::from(before < 3 && stars == 3));
        self.stars[slot.0] = before.max(stars);
        self.raise(Count::Opened, slot.0 as u32 + 1);
        self.set(Count::Current, slot.next().unwrap_or(slot).0 as u32);
    }

    /// The streak as it stands on `day`: a missed day has broken it.
    pub fn streak(&self, day: u32) -> u32 {
        if day.saturating_sub(self.get(Count::LastDaily)) <= 1 { self.get(Count::Streak) } else { 0 }
    }

    pub fn win_daily(&mut self, day: u32, moves: &[Move]) {
        self.keep_daily_win(day, moves);
        if day > self.get(Count::LastDaily) {
            self.set(Count::Streak, self.streak(day).saturating_add(1));
            self.set(Count::LastDaily, day);
            self.raise(Count::BestStreak, self.get(Count::Streak));
            self.add(Count::Earned, 2);
        }
    }

    fn keep_daily_win(&mut self, day: u32, moves: &[Move]) {
        let is_shorter = !moves.is_empty() && (self.daily_win.is_empty() || moves.len() <= self.daily_win.len());
        if day > self.get(Count::LastDaily) || day == self.get(Count::LastDaily) && is_shorter {
            self.daily_win = moves.to_vec();
        }
    }

    /// Takes the better of each record, so that an import loses nothing.
    pub fn merge(&mut self, other: &Self) {
        self.stars.iter_mut().zip(other.stars).for_each(|(own, stars)| *own = stars.max(*own));
        other.hints.iter().for_each(|chamber| self.keep_hint(chamber.clone()));
        self.keep_daily_win(other.get(Count::LastDaily), &other.daily_win);
        let daily = |progress: &Self| (progress.get(Count::LastDaily), progress.get(Count::Streak));
        self.set(Count::Streak, daily(self).max(daily(other)).1);
        use Count::*;
        for count in [Earned, Spent, Opened, LastDaily, BestStreak, BestFloor, Current] {
            self.raise(count, other.get(count));
        }
        for bits in [Awards, Seen] {
            self.set(bits, self.get(bits) | other.get(bits));
        }
    }

    pub fn write(&self) -> String {
        let won = Slot::all().filter(|slot| self.stars[slot.0] > 0);
        let stars: Map<_, _> = won.map(|slot| (slot.id(), self.stars[slot.0].into())).collect();
        let mut saved = json!({
            "grainfallProgress": FORMAT,
            "stars": stars,
            "climb": Move::join(&self.climb, " "),
            "dailyWin": self.daily_win,
            "hints": self.hints,
        });
        KEYS.iter().zip(self.counts).for_each(|(key, count)| saved[*key] = count.into());
        saved.to_string()
    }

    pub fn is_from_a_newer_release(text: &str) -> bool {
        parse_json(text).is_ok_and(|saved| saved["grainfallProgress"].as_u64() > Some(FORMAT))
    }

    pub fn read(text: &str) -> Result<Self> {
        let damaged = |key: &str| {
            error!(
                "这不是完整的砂漏进度：“{key}”缺失或已损坏",
                "this is not whole Grainfall progress: \"{key}\" is missing or damaged"
            )
        };
        if Self::is_from_a_newer_release(text) {
            return Err(error!("这份进度需要更新的 Ashdeck", "this progress needs a newer Ashdeck"));
        }
        let (saved, mut progress) = (parse_json(text)?, Self::default());
        if saved["grainfallProgress"] != FORMAT {
            return Err(damaged("grainfallProgress"));
        }
        for (id, stars) in saved["stars"].as_object().ok_or_else(|| damaged("stars"))? {
            let entry = Slot::from_id(id).zip(stars.as_u64().filter(|stars| *stars <= 3));
            let (slot, stars) = entry.ok_or_else(|| damaged("stars"))?;
            progress.stars[slot.0] = stars as u8;
        }
        let climb = saved["climb"].as_str().and_then(|moves| moves.split_whitespace().map(Move::parse).collect());
        progress.climb = climb.ok_or_else(|| damaged("climb"))?;
        progress.daily_win = list(&saved["dailyWin"]).ok_or_else(|| damaged("dailyWin"))?;
        progress.hints = list(&saved["hints"]).ok_or_else(|| damaged("hints"))?;
        for (key, count) in KEYS.iter().zip(&mut progress.counts) {
            let number = saved.get(key).map_or(Some(0), Value::as_u64).and_then(|number| number.try_into().ok());
            *count = number.ok_or_else(|| damaged(key))?;
        }
        Ok(progress)
    }
}
