//! Share codes: `GFL1:`, then base-32 digits for the side, the move limit, each cell and a checksum.
//!
//! Codes get posted and printed, so this form must open for ever. A new form takes a new number.

use super::board::{Board, Level, MOVE_LIMITS, SIDES};
use super::cell::CELLS;
use crate::kernel::json::half_width;
use crate::{Error, Result, error};

/// Crockford's alphabet, which has no I, L, O or U to misread.
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LIMIT_DIGITS: usize = 3;
const CHECK_DIGITS: usize = 6;

/// A polynomial modulo a prime, so that any one wrong digit or swapped pair changes it.
fn checksum(digits: &[u8]) -> u32 {
    const PRIME: u64 = (1 << 30) - 35;
    digits.iter().fold(1, |sum, digit| (sum * 48_271 + u64::from(*digit)) % PRIME) as u32
}

fn spell(number: u32, length: usize) -> impl Iterator<Item = u8> {
    (0..length).rev().map(move |place| (number >> (5 * place) & 31) as u8)
}

fn number(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |sum, digit| sum << 5 | u32::from(*digit))
}

pub(crate) fn encode(level: &Level) -> String {
    let mut digits = vec![level.board.side() as u8];
    digits.extend(spell(level.move_limit.into(), LIMIT_DIGITS));
    digits.extend(level.board.cells.iter().map(|cell| cell.number() as u8));
    digits.extend(spell(checksum(&digits), CHECK_DIGITS));
    "GFL1:".chars().chain(digits.iter().map(|digit| char::from(DIGITS[usize::from(*digit)]))).collect()
}

/// Reads the code in a text, whatever words surround it and whatever spaces, line breaks or change of
/// case it has picked up. The level may be a draft whose sand has no sink.
pub(crate) fn decode(text: &str) -> Result<Level> {
    find(text).unwrap_or_else(|| {
        Err(error!("这不是分享码：分享码以 GFL1: 开头", "this is not a share code: one starts with GFL1:"))
    })
}

/// The first sound code in a text, or else the fault of the first. `None` if nothing in it begins as a code does.
pub(crate) fn find(text: &str) -> Option<Result<Level>> {
    let is_invisible = |letter: &char| matches!(letter, '\u{200b}' | '\u{feff}' | '\u{ad}');
    let tidy = |letter: char| half_width(letter).unwrap_or(letter).to_ascii_uppercase();
    let text: String = text.chars().filter(|letter| !is_invisible(letter)).map(tidy).collect();
    let starts_a_word = |place: &usize| !text[..*place].ends_with(|letter: char| letter.is_ascii_alphanumeric());
    let starts = text.match_indices('G').map(|(place, _)| place).filter(starts_a_word);
    let mut readings = starts.filter_map(|start| read_from(&text[start..]));
    let first = readings.next()?;
    Some(first.or_else(|fault| readings.find(Result::is_ok).unwrap_or(Err(fault))))
}

fn read_from(text: &str) -> Option<Result<Level>> {
    let mut rest = text.chars();
    let mut letters = rest.by_ref().filter(|letter| !letter.is_whitespace()).peekable();
    "GFL".chars().try_for_each(|wanted| letters.next_if_eq(&wanted).map(drop))?;
    let version: String = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).collect();
    letters.next_if_eq(&':')?;
    let level = match version.parse::<u32>().ok()? {
        0 => return None,
        1 => read_body(letters.map_while(digit)),
        _ => return Some(Err(error!("这个分享码需要更新的 Ashdeck", "this share code needs a newer Ashdeck"))),
    };
    let runs_on = rest.next().is_some_and(|letter| letter.is_ascii_alphanumeric());
    Some(level.filter(|_| !runs_on).ok_or_else(|| {
        error!("分享码已损坏：有字符缺失或被改动", "the share code is damaged: a character is missing or changed")
    }))
}

fn digit(letter: char) -> Option<u8> {
    match letter {
        'O' => Some(0),
        'I' | 'L' => Some(1),
        _ => DIGITS.iter().position(|digit| char::from(*digit) == letter).map(|digit| digit as u8),
    }
}

/// The first digit says how many follow, so a code needs no mark at its end.
fn read_body(mut source: impl Iterator<Item = u8>) -> Option<Level> {
    let mut digits = vec![source.next()?];
    let side = usize::from(digits[0]);
    digits.extend(source.take(LIMIT_DIGITS + side * side + CHECK_DIGITS));
    let (content, check) = digits.split_at_checked(1 + LIMIT_DIGITS + side * side)?;
    let (head, cells) = content.split_at(1 + LIMIT_DIGITS);
    let move_limit = number(&head[1..]) as u16;
    let sound = check.len() == CHECK_DIGITS
        && number(check) == checksum(content)
        && SIDES.contains(&side)
        && MOVE_LIMITS.contains(&move_limit)
        && cells.iter().all(|cell| usize::from(*cell) < CELLS.len());
    let cell = |row: usize, column: usize| CELLS[usize::from(cells[row * side + column])].1;
    sound.then(|| Level { board: Board::from_fn(side, cell), move_limit })
}

impl From<Level> for String {
    fn from(level: Level) -> Self {
        encode(&level)
    }
}

impl TryFrom<String> for Level {
    type Error = Error;

    fn try_from(code: String) -> Result<Self> {
        decode(&code)
    }
}
