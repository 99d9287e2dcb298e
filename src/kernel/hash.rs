//! `stateHash`: a hash of the whole state that is the same on 32-bit and 64-bit hosts.

use super::rng::mix;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

/// Widens lengths and discriminants to 64 bits. A slice of `usize` would still differ between
/// hosts, because it is hashed as raw memory; state holds fixed-width integers only.
struct PortableHasher(u64);

impl PortableHasher {
    #[inline]
    fn absorb(&mut self, word: u64, bytes: usize) {
        self.0 = mix(self.0 ^ word).wrapping_add(bytes as u64);
    }
}

/// Search hashes each position that it visits, so a single integer skips the loop over bytes.
macro_rules! write_integers {
    ($($method:ident $type:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $type) {
            self.absorb(value.into(), size_of::<$type>());
        }
    )*};
}

impl Hasher for PortableHasher {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|word| self.absorb(u64::from_le_bytes(*word), 8));
        if !rest.is_empty() {
            self.absorb(rest.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte)), rest.len());
        }
    }

    write_integers!(write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64);

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_i64(value as i64);
    }

    fn finish(&self) -> u64 {
        mix(self.0)
    }
}

/// The same 64 bits for the same value on every host.
pub(crate) fn portable_hash(value: &impl Hash) -> u64 {
    let mut hasher = PortableHasher(0x6173_6864_6563_6b21);
    value.hash(&mut hasher);
    hasher.finish()
}

/// A list that only grows and hashes in constant time, so a long game's trace stays linear.
///
/// ```
/// let mut moves = ashdeck::History::default();
/// moves.push(3_u8);
/// assert_eq!(moves.last(), Some(&3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<T> {
    items: Vec<T>,
    running_hash: u64,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { items: Vec::new(), running_hash: 0 }
    }
}

impl<T: Hash> History<T> {
    /// Appends an item.
    pub fn push(&mut self, item: T) {
        self.running_hash = portable_hash(&(self.running_hash, &item));
        self.items.push(item);
    }
}

impl<T> Deref for History<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> Hash for History<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.running_hash.hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pointer_width_does_not_reach_the_hash() {
        assert_eq!(portable_hash(&7_usize), portable_hash(&7_u64));
    }

    #[test]
    fn history_hashes_order_and_content() {
        let hash = |items: &[u8]| {
            let mut history = History::default();
            items.iter().for_each(|item| history.push(*item));
            portable_hash(&history)
        };
        assert_eq!(hash(&[1, 2]), hash(&[1, 2]));
        assert_ne!(hash(&[1, 2]), hash(&[2, 1]));
        assert_ne!(hash(&[0]), hash(&[0, 0]));
    }
}
