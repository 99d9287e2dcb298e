//! The build matrix as a figure.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::super::matrix::Matrix;
use super::super::op::Op;
use crate::scene::{Align, Ink, Node, Point, Scene};
use crate::{Text, text};

pub(super) fn draw(builds: &[Op], matrix: &Matrix, mix: &[f32]) -> Scene {
    const LEFT: f32 = 26.0;
    const TOP: f32 = 44.0;
    const SIDE: f32 = 315.0;
    const SHADES: i32 = 4;
    let words = text!(
        "热图：蓝色是该行的配点获胜，红色是落败；右侧横条是均衡。",
        "Heat map: blue where the row's build wins, red where it loses; bars on the right are the equilibrium."
    );
    let (count, mut scene) = (builds.len(), Scene::new(400.0, TOP + SIDE + 26.0, words));
    let pitch = SIDE / count as f32;
    let centre = |cell: usize| {
        Point::new(LEFT + pitch * ((cell % count) as f32 + 0.5), TOP + pitch * ((cell / count) as f32 + 0.5))
    };
    scene.add(Node::rect(LEFT, TOP, SIDE, SIDE, 0.0).fill(Ink::Well));
    for shade in (-SHADES..=SHADES).filter(|shade| *shade != 0) {
        let cells = (0..count * count)
            .filter(|cell| (matrix.edge(cell / count, cell % count) * SHADES as f32).round() as i32 == shade);
        let ink = if shade > 0 { Ink::Blue } else { Ink::Red };
        scene.add(Node::dots(cells.map(centre).collect(), pitch).fill(ink).alpha(shade.abs() as f32 / SHADES as f32));
    }
    let small = |x, y, words| Node::label(x, y, 11.0, words).fill(Ink::Muted);
    let most = mix.iter().copied().fold(0.0, f32::max);
    for (place, build) in builds.iter().enumerate() {
        let along = pitch * place as f32;
        scene.add(Node::rect(LEFT + SIDE + 4.0, TOP + along, 50.0 * mix[place] / most, pitch, 0.0).fill(Ink::Text));
        // A tick where each mobility starts, while there is room for it.
        if let [1, life, mobility] = build.numbers
            && life as f32 * pitch >= 12.0
        {
            scene.add(small(LEFT - 6.0, TOP + along + 5.0, Text::plain(mobility)).align(Align::Right));
            scene.add(small(LEFT + along + 4.0, TOP - 9.0, Text::plain(mobility)));
        }
    }
    scene.add(small(
        LEFT + SIDE / 2.0,
        14.0,
        text!("按机动（刻度）、再按攻击排列", "Builds by mobility (ticks), then by attack"),
    ));
    scene.add(small(LEFT + SIDE + 29.0, TOP - 9.0, text!("均衡", "mix")));
    scene.add(small(LEFT + 80.0, TOP + SIDE + 14.0, text!("■ 该行获胜", "■ the row wins")).fill(Ink::Blue));
    scene.add(small(LEFT + SIDE - 80.0, TOP + SIDE + 14.0, text!("■ 该行落败", "■ the row loses")).fill(Ink::Red));
    scene
}
