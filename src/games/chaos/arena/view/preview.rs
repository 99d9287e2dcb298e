//! The aim: the pull, the path up to the first collision, and where the two balls then set off.

use super::camera::Camera;
use crate::games::chaos::arena::geometry::Vector;
use crate::games::chaos::arena::physics::PIXEL;
use crate::games::chaos::arena::spec::Settings;
use crate::games::chaos::arena::table::{Shot, Table};
use crate::scene::{Ink, Node};

pub(super) struct Preview {
    /// The ball's start, its rebounds from walls, and where it first meets a ball or stops.
    pub path: Vec<Vector>,
    pub struck: Option<usize>,
    /// The place and the new velocity of each of the two.
    departures: Vec<(Vector, Vector)>,
}

impl Preview {
    pub fn of(settings: &Settings, table: &Table, shot: Shot) -> Self {
        let (mut table, mut path, mut struck, mut departures) =
            (*table, vec![table.bodies[shot.ball].at], None, Vec::new());
        table.launch(settings, shot);
        let mut moving = true;
        while moving && struck.is_none() {
            moving = table.tick(settings, &mut |impact| {
                if struck.is_some() {
                    return;
                }
                let (hit, bodies) = (impact.hit, impact.bodies);
                path.push(bodies[shot.ball].at);
                if let Some(other) = hit.other {
                    struck = Some(if other == shot.ball { hit.ball } else { other });
                    let departure = |(ball, kick): (usize, Vector)| (bodies[ball].at, bodies[ball].velocity + kick);
                    departures.extend([hit.ball, other].into_iter().zip(hit.kicks).map(departure));
                }
            });
        }
        if struck.is_none() {
            path.push(table.bodies[shot.ball].at);
        }
        Self { path, struck, departures }
    }
}

pub(super) fn draw(settings: &Settings, table: &Table, shot: Shot, camera: &Camera, ink: Ink) -> Node {
    let (preview, body) = (Preview::of(settings, table, shot), &table.bodies[shot.ball]);
    let path: Vec<_> = preview.path.iter().map(|at| camera.point(*at)).collect();
    let end = path[path.len() - 1];
    let behind = |pixels: i64| camera.point(body.at - shot.angle.vector(body.radius + pixels * PIXEL));
    let mut nodes = vec![
        Node::line(vec![behind(8), behind(58)]).stroke(ink, 7.0).alpha(0.18),
        Node::line(vec![behind(8), behind(8 + i64::from(shot.power) / 2)]).stroke(Ink::Yellow, 7.0),
        Node::line(path).stroke(ink, 1.6).dashed().alpha(0.85),
        Node::circle(end.x, end.y, camera.length(body.radius)).stroke(ink, 1.6).alpha(0.85),
    ];
    for (at, velocity) in preview.departures.into_iter().filter(|(_, velocity)| *velocity != Vector::ZERO) {
        let along = |pixels: i64| velocity.scaled(pixels * PIXEL, velocity.length());
        let length = 36 + 70 * velocity.length() / settings.top_speed;
        let (neck, side) = (at + along(length - 8), along(5));
        let barb = Vector::new(-side.y, side.x);
        let strokes = [at + along(26), neck + barb, neck - barb]
            .map(|from| [from, at + along(length)].map(|at| camera.point(at)));
        nodes.push(Node::segments(strokes.into()).stroke(ink, 2.0));
    }
    Node::group(0.0, 0.0, nodes)
}
