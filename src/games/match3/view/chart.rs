//! The book's chart: a bar and a mark for each move.

use crate::games::match3::State;
use crate::games::match3::spec::Settings;
use crate::scene::{Align, Area, Ink, Node, Point, Scene};
use crate::{Text, text};

pub(super) fn draw(scene: &mut Scene, area: Area, settings: &Settings, state: &State) {
    const MOST_BARS: usize = 96;
    scene.add(area.node(14.0).fill(Ink::Slate));
    let legend = |x: f32, words: Text| {
        Node::label(x, area.y + 14.0, 13.0, words).align(Align::Left).fill(Ink::White).alpha(0.75)
    };
    scene.add(Node::rect(14.0, area.y + 9.5, 9.0, 9.0, 2.0).fill(Ink::Green));
    scene.add(legend(28.0, text!("每步消除", "Tiles cleared")));
    scene.add(Node::rect(128.0, area.y + 12.5, 11.0, 3.0, 1.5).fill(Ink::White));
    scene.add(legend(144.0, text!("连锁层数", "Chain length")));
    let slots = (settings.move_count as usize).min(MOST_BARS);
    let first = state.chain_counts.len().saturating_sub(slots);
    let (cleared, chains) = (&state.cleared_per_move[first..], &state.chain_counts[first..]);
    let (most, longest) = (
        cleared.iter().fold(12, |most, count| most.max(*count)),
        chains.iter().fold(4, |most, depth| most.max(*depth)),
    );
    let (pitch, floor, tallest) = ((area.width - 28.0) / slots as f32, area.y + area.height - 9.0, area.height - 35.0);
    let (left, width) = (|slot: usize| 14.0 + pitch * (slot as f32 + 0.14), (pitch * 0.72).min(30.0));
    let ticks =
        (0..slots).map(|slot| [Point::new(left(slot), floor + 1.0), Point::new(left(slot) + width, floor + 1.0)]);
    scene.add(Node::segments(ticks.collect()).stroke(Ink::White, 1.0).alpha(0.25));
    for (slot, (count, depth)) in cleared.iter().zip(chains).enumerate() {
        let (bar, mark, key) = (
            tallest * *count as f32 / most as f32,
            tallest * f32::from(*depth) / f32::from(longest),
            0x2_0000 + 2 * (first + slot) as u32,
        );
        scene.add(Node::rect(left(slot), floor - bar, width, bar, 2.0).fill(Ink::Green).key(key));
        scene.add(
            Node::rect(left(slot) + width * 0.15, floor - mark - 1.5, width * 0.7, 3.0, 1.5)
                .fill(Ink::White)
                .key(key + 1),
        );
    }
}
