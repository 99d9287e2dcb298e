//! Share codes: `GFL1:`, then base-32 digits for the side, the move limit, each cell and a checksum.
//!
//! Codes get posted and printed, so this form must open for ever. A new form takes a new number.

use super::board::{Board, Level, MOVE_LIMITS, SIDES};
use super::cell::CELLS;
use crate::kernel::json::half_width;
use crate::{Result, error};

/// Crockford's alphabet, which has no I, L, O or U to misread.
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LIMIT_DIGITS: usize = 3;
const CHECK_DIGITS: usize = 6;
/// Well past the 271 characters of the largest level. Anything longer is damaged, whatever follows.
const MOST_READ: usize = 1000;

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

/// Reads a code, whatever spaces, line breaks or change of case it has picked up. The level may be
/// a draft whose sand has no sink.
pub(crate) fn decode(code: &str) -> Result<Level> {
    let is_padding = |letter: &char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}' | '\u{ad}');
    let tidy = |letter: char| half_width(letter).unwrap_or(letter).to_ascii_uppercase();
    let code: String = code.chars().filter(|letter| !is_padding(letter)).take(MOST_READ).map(tidy).collect();
    let parts = code.strip_prefix("GFL").and_then(|rest| rest.split_once(':'));
    match parts.and_then(|(version, body)| Some((version.parse::<u32>().ok()?, body))) {
        Some((1, body)) => read_body(body).ok_or_else(|| {
            error!("分享码已损坏：有字符缺失或被改动", "the share code is damaged: a character is missing or changed")
        }),
        Some((2.., _)) => Err(error!("这个分享码需要更新的 Ashdeck", "this share code needs a newer Ashdeck")),
        _ => Err(error!("这不是分享码：分享码以 GFL1: 开头", "this is not a share code: one starts with GFL1:")),
    }
}

fn read_body(body: &str) -> Option<Level> {
    let digit = |letter: u8| match letter {
        b'O' => Some(0),
        b'I' | b'L' => Some(1),
        _ => DIGITS.iter().position(|digit| *digit == letter).map(|digit| digit as u8),
    };
    let digits: Vec<u8> = body.bytes().map(digit).collect::<Option<_>>()?;
    let (content, check) = digits.split_at_checked(digits.len().checked_sub(CHECK_DIGITS)?)?;
    let (head, cells) = content.split_at_checked(1 + LIMIT_DIGITS)?;
    let (side, move_limit) = (usize::from(head[0]), number(&head[1..]) as u16);
    let sound = number(check) == checksum(content)
        && SIDES.contains(&side)
        && MOVE_LIMITS.contains(&move_limit)
        && cells.len() == side * side
        && cells.iter().all(|cell| usize::from(*cell) < CELLS.len());
    let cell = |row: usize, column: usize| CELLS[usize::from(cells[row * side + column])].1;
    sound.then(|| Level { board: Board::from_fn(side, cell), move_limit })
}
