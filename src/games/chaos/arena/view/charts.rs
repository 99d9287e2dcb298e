//! The two ways in which small things grow: the twin's gap by shot, and the aiming error by collision.

use crate::games::chaos::arena::State;
use crate::games::chaos::arena::foresight::{DEPTHS, LOST, Sample};
use crate::games::chaos::arena::geometry::DEGREE;
use crate::games::chaos::arena::physics::PIXEL;
use crate::games::chaos::arena::spec::Settings;
use crate::games::chaos::digits;
use crate::scene::chart::{Axis, Plot};
use crate::scene::{Align, Area, Ink, Node, Point, Scene};
use crate::{Text, text};

/// The latest shots whose errors are drawn one by one.
const MOST_DOTS: usize = 60;

/// A logarithmic axis over `low..=high`, with ticks at the named values.
fn log_axis(low: f64, high: f64, ticks: &[(f64, &str)], title: Text) -> Axis {
    let ticks = ticks.iter().map(|(value, name)| (libm::log2(*value), (*name).to_owned())).collect();
    Axis { low: libm::log2(low), high: libm::log2(high), ticks, title }
}

fn log_point(plot: &Plot, x: f64, y: f64) -> Point {
    plot.point(x, libm::log2(y).clamp(plot.y.low, plot.y.high))
}

fn draw_series(scene: &mut Scene, points: Vec<Point>, radius: f32) {
    scene.add(Node::line(points.clone()).stroke(Ink::Accent, 1.6));
    points.iter().rev().take(MOST_DOTS).for_each(|at| scene.add(Node::circle(at.x, at.y, radius).fill(Ink::Accent)));
}

pub(super) fn degrees(thousandths: i64) -> Text {
    Text::plain(format_args!("{}°", digits::write(thousandths as u64, 3)))
}

pub(super) fn percent(part: i64, whole: i64) -> Text {
    if whole == 0 { Text::plain("–") } else { Text::plain(format_args!("{}%", (200 * part + whole) / (2 * whole))) }
}

pub(super) fn twin_gap(state: &State, width: f32) -> Scene {
    let mut scene =
        Scene::new(width, 165.0, text!("每杆之后与孪生对局的差距", "The gap to the twin match after each shot"));
    let shots = Axis::numeric(0.0, state.table().turn.max(10).into(), 1.0, text!("杆", "Shot"));
    let ticks = [(1e-4, "0.0001"), (0.01, "0.01"), (1.0, "1"), (100.0, "100")];
    let gaps = log_axis(1e-5, 2000.0, &ticks, text!("与孪生对局的差距（像素）", "Gap to the twin match, in pixels"));
    let plot = Plot::new(Area::new(0.0, 0.0, width, 165.0), shots, gaps);
    plot.draw_axes(&mut scene);
    let point = |(shot, gap): (usize, &i64)| log_point(&plot, shot as f64, *gap as f64 / PIXEL as f64);
    draw_series(&mut scene, state.gaps.iter().enumerate().map(point).collect(), 2.2);
    scene
}

pub(super) fn error_growth(settings: &Settings, state: &State, width: f32) -> Scene {
    let mut scene =
        Scene::new(width, 200.0, text!("瞄准误差随碰撞次数的增长", "How an aiming error grows with each collision"));
    let samples: [Sample; DEPTHS] = std::array::from_fn(|depth| Sample::of(&state.errors, depth));
    let name = |(depth, sample): (usize, &Sample)| match sample.chains() {
        0 => (depth + 1).to_string(),
        chains => {
            format!("{} · {}", depth + 1, percent(sample.within(settings.tolerance), chains).get(crate::Lang::En))
        }
    };
    let names: Vec<String> = samples.iter().enumerate().map(name).collect();
    let depths = Axis::named(&names, text!("第几次碰撞 · 预见到的比例", "Collision · share foreseen"));
    let title =
        text!("瞄偏 {aim} 之后的方向误差", "Error after aiming {aim} off", aim = degrees(settings.aim_error.into()));
    let errors = log_axis(0.1, 400.0, &[(0.1, "0.1°"), (1.0, "1°"), (10.0, "10°"), (180.0, "×")], title);
    let plot = Plot::new(Area::new(0.0, 0.0, width, 200.0), depths, errors);
    let point = |x: f64, error: i64| log_point(&plot, x, error as f64 / f64::from(DEGREE));
    let (Area { x, y, width, height }, limit) = (plot.area, point(0.0, settings.tolerance.into()).y);
    scene.add(Node::rect(x, limit, width, y + height - limit, 0.0).fill(Ink::Green).alpha(0.12));
    plot.draw_axes(&mut scene);
    let caption = |y, words| Node::label(x + width - 4.0, y, 11.0, words).align(Align::Right).fill(Ink::Muted);
    scene.add(caption(y + height - 9.0, text!("算作预见", "foreseen")));
    scene.add(caption(point(0.0, LOST.into()).y - 10.0, text!("× 没有撞上", "× never happens")));
    let mut dots = Vec::new();
    for (shot, errors) in state.errors.iter().enumerate().rev().take(MOST_DOTS) {
        let jitter = (shot * 7 % 19) as f64 / 45.0 - 0.2;
        dots.extend(
            errors.iter().flatten().zip(0..).map(|(error, depth)| point(f64::from(depth) + jitter, (*error).into())),
        );
    }
    scene.add(Node::dots(dots, 3.0).fill(Ink::Muted).alpha(0.6));
    let reached = samples.iter().zip(0..).filter(|(sample, _)| sample.chains() > 0);
    draw_series(&mut scene, reached.map(|(sample, depth)| point(f64::from(depth), sample.median())).collect(), 3.2);
    scene
}
