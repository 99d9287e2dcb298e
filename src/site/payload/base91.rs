//! Thirteen bits in each two characters from `#` to `~`, leaving out `<`: a twelfth less than base64.

#[cfg(not(target_arch = "wasm32"))]
pub fn encode(bytes: &[u8]) -> String {
    let digit = |value: u32| char::from(b'#' + value as u8 + u8::from(b'#' + value as u8 >= b'<'));
    let (mut text, mut bits, mut count) = (String::new(), 0_u32, 0);
    // Two bytes of padding flush the last bits.
    for byte in bytes.iter().chain(&[0, 0]) {
        bits |= u32::from(*byte) << count;
        count += 8;
        if count >= 13 {
            text.extend([(bits & 0x1fff) % 91, (bits & 0x1fff) / 91].map(digit));
            (bits, count) = (bits >> 13, count - 13);
        }
    }
    text
}

/// In place, since the bytes are fewer than the characters.
#[cfg(any(test, target_arch = "wasm32"))]
pub fn decode(text: &mut [u8]) {
    let digit = |letter: u8| u32::from(letter - b'#' - u8::from(letter > b'<'));
    let (mut size, mut bits, mut count) = (0, 0, 0);
    for pair in 0..text.len() / 2 {
        bits |= (digit(text[2 * pair]) + 91 * digit(text[2 * pair + 1])) << count;
        count += 13;
        while count >= 8 {
            text[size] = bits as u8;
            (size, bits, count) = (size + 1, bits >> 8, count - 8);
        }
    }
}
