//! `KM` as servers and books write it.

use crate::games::go::score::parse_halves;

/// Fox counts in hundredths: of a stone up to this many, and of a point above it.
const MOST_IN_STONES: u32 = 400;
/// No game is played with this many points, so it is Fox's number in a file that another program saved again.
const SURELY_HUNDREDTHS: u32 = 275;

/// The komi in half points. Chinese rules state it in stones, which are two points each: 3.75 is 7.5.
pub(super) fn read(value: &str, from_fox: bool) -> Option<i32> {
    let value = value.trim().replace(',', ".");
    let (sign, digits) = value.strip_prefix('-').map_or((1, value.as_str()), |digits| (-1, digits));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let least_hundredths = if from_fox { 25 } else { SURELY_HUNDREDTHS };
    let halves = match (whole.parse::<u16>().map(u32::from), fraction.trim_end_matches('0')) {
        // The half point that only breaks ties.
        (Ok(50), "") if from_fox => 1,
        (Ok(hundredths), "") if hundredths >= least_hundredths && hundredths.is_multiple_of(25) => {
            if hundredths <= MOST_IN_STONES { hundredths / 25 } else { hundredths.div_ceil(50) }
        }
        (Ok(stones @ 2..=3), "25") => 4 * stones + 1,
        (Ok(stones @ 2..=3), "75") => 4 * stones + 3,
        _ => return parse_halves(&value),
    };
    Some(sign * halves as i32)
}
