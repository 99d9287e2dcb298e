//! The one animation mechanism: the picture part-way from one scene to the next.

use super::node::{Ease, Node, Point, Pose, Shape};
use std::collections::BTreeMap;

impl Ease {
    /// How far along a movement is when `time` (0 to 1) of it has passed.
    pub(crate) fn progress(self, time: f32) -> f32 {
        const LANDING: f32 = 0.78;
        match self {
            Self::Linear => time,
            Self::Smooth => time * time * (3.0 - 2.0 * time),
            Self::Fall if time < LANDING => (time / LANDING) * (time / LANDING),
            Self::Fall => 1.0 - 3.0 * (time - LANDING) * (1.0 - time),
        }
    }
}

fn mix(from: f32, to: f32, progress: f32) -> f32 {
    from + (to - from) * progress
}

fn mix_point(from: Point, to: Point, progress: f32) -> Point {
    Point::new(mix(from.x, to.x, progress), mix(from.y, to.y, progress))
}

fn mix_pose(from: Pose, to: Pose, progress: f32) -> Pose {
    Pose {
        at: mix_point(from.at, to.at, progress),
        turn: mix(from.turn, to.turn, progress),
        scale: mix(from.scale, to.scale, progress),
        alpha: mix(from.alpha, to.alpha, progress),
    }
}

fn mix_shape(from: Option<&Shape>, to: &Shape, progress: f32) -> Shape {
    match (from, to) {
        (Some(Shape::Group(before)), Shape::Group(after)) => Shape::Group(between(before, after, progress)),
        (_, Shape::Group(after)) => {
            Shape::Group(after.iter().map(|child| mix_node(None, child, progress, false)).collect())
        }
        (Some(&Shape::Rect { width: old_width, height: old_height, .. }), &Shape::Rect { width, height, corner }) => {
            Shape::Rect { width: mix(old_width, width, progress), height: mix(old_height, height, progress), corner }
        }
        (Some(&Shape::Circle { radius: old }), &Shape::Circle { radius }) => {
            Shape::Circle { radius: mix(old, radius, progress) }
        }
        (Some(Shape::Path { points: old, .. }), Shape::Path { points, closed }) if old.len() == points.len() => {
            Shape::Path {
                points: old.iter().zip(points).map(|(from, to)| mix_point(*from, *to, progress)).collect(),
                closed: *closed,
            }
        }
        _ => to.clone(),
    }
}

fn mix_node(before: Option<&Node>, after: &Node, progress: f32, fades_in: bool) -> Node {
    let unseen = Pose { alpha: if fades_in { 0.0 } else { after.pose.alpha }, ..after.pose };
    let start = after.from.or(before.map(|node| node.pose)).unwrap_or(unseen);
    let shape = mix_shape(before.map(|node| &node.shape), &after.shape, progress);
    Node { shape, pose: mix_pose(start, after.pose, progress), from: None, ..*after }
}

/// The nodes at `progress` (0 to 1) of the way from `before` to `after`.
pub(crate) fn between<'a>(before: &'a [Node], after: &'a [Node], progress: f32) -> Vec<Node> {
    let by_key =
        |nodes: &'a [Node]| nodes.iter().filter_map(|node| Some((node.key?, node))).collect::<BTreeMap<_, _>>();
    let (old, new) = (by_key(before), by_key(after));
    let mixed =
        |node: &Node| mix_node(node.key.and_then(|key| old.get(&key).copied()), node, progress, node.key.is_some());
    let mut nodes: Vec<Node> = after.iter().map(mixed).collect();
    for gone in before.iter().filter(|node| node.key.is_some_and(|key| !new.contains_key(&key))) {
        nodes.push(gone.clone().alpha(mix(gone.pose.alpha, 0.0, progress)));
    }
    nodes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dot(x: f32, key: u32) -> Node {
        Node::circle(x, 0.0, 1.0).key(key)
    }

    #[test]
    fn equal_keys_glide_new_ones_fade_in_and_old_ones_fade_out() {
        let nodes = between(&[dot(0.0, 1), dot(5.0, 2)], &[dot(10.0, 1), dot(7.0, 3)], 0.25);
        let seen: Vec<_> = nodes.iter().map(|node| (node.key.unwrap(), node.pose.at.x, node.pose.alpha)).collect();
        assert_eq!(seen, [(1, 2.5, 1.0), (3, 7.0, 0.25), (2, 5.0, 0.75)]);
    }

    #[test]
    fn a_stated_entrance_wins_even_inside_a_new_group() {
        let falling = Node::group(0.0, 0.0, vec![dot(10.0, 1).enter(|pose| pose.at.x = 20.0)]);
        let Shape::Group(children) = &between(&[], &[falling], 0.5)[0].shape else { panic!("not a group") };
        assert_eq!(children[0].pose.at.x, 15.0);
    }

    #[test]
    fn every_ease_runs_from_start_to_end() {
        for ease in [Ease::Smooth, Ease::Linear, Ease::Fall] {
            assert_eq!((ease.progress(0.0), ease.progress(1.0)), (0.0, 1.0));
        }
    }
}
