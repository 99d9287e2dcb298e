//! Joins two copies of a log, so that every entry is kept and no die changes.

use super::State;
use super::op::Op;
use std::collections::BTreeMap;

/// Plays an entry, and returns it with the number of its throw written out, if it is one that throws.
fn numbered(entry: &str, state: &mut State) -> Op {
    let mut op = Op::parse(entry, u8::MAX).expect("a log holds checked entries");
    if op.deed.throws() {
        op.throw.get_or_insert(state.chance.next_number(op.time));
    }
    _ = state.perform(&op);
    op
}

/// The entries of `stored`, then those of `ours` that it lacks. The stored order wins, so that tabs which race
/// agree in the end. An entry whose throw would take another number in its new place names the one that it had.
pub(super) fn merge(stored: &[String], ours: &[String]) -> Vec<String> {
    let mut merged = stored.to_vec();
    if stored.starts_with(ours) {
        return merged;
    }
    // Any seed will do, since it decides faces and never numbers.
    let (mut joined, mut own) = (State::new(1), State::new(1));
    // Equal entries are counted, since a note or a turn can be repeated.
    let mut unmatched = BTreeMap::<String, u32>::new();
    for entry in stored {
        *unmatched.entry(numbered(entry, &mut joined).to_string()).or_default() += 1;
    }
    for entry in ours {
        let mut op = numbered(entry, &mut own);
        if let Some(count @ 1..) = unmatched.get_mut(&op.to_string()) {
            *count -= 1;
            continue;
        }
        op.throw.take_if(|number| *number == joined.chance.next_number(op.time));
        _ = joined.perform(&op);
        merged.push(op.to_string());
    }
    merged
}
