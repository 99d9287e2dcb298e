use super::*;
use crate::Rng;
use crate::games::go::net::shape::STEM;
use crate::games::go::net::{Evaluator, Net};
use crate::games::go::point::Point;
use crate::games::go::sgf::Record;

const SHAPE: Shape = Shape(2);

fn example(size: u8) -> Example {
    let mut set = Dataset::default();
    set.add(&Record::first(&format!("(;SZ[{size}]RE[B+R];B[cc];W[cd];B[dd];W[dc];B[bd];W[aa];B[ce])")).unwrap());
    set.example(6, 0)
}

/// Weights with no zeros, so that every path carries some gradient.
fn noisy_weights() -> Aligned {
    let (mut weights, mut rng) = (model::initial_weights(SHAPE, 3), Rng::new(3, "noise"));
    weights.iter_mut().for_each(|weight| *weight += (rng.below(201) as f32 - 100.0) / 2000.0);
    weights
}

#[test]
fn the_gradient_equals_the_slope_of_the_loss() {
    let (mut weights, mut pass) = (noisy_weights(), Pass::new(SHAPE));
    let mut reversed = vec![0.0; weights.len()];
    model::reverse_kernels(SHAPE, &weights, &mut reversed);
    // The larger board comes first, so that anything it leaves in the buffers would show.
    for example in [example(9), example(5)] {
        let mut gradient = vec![0.0; weights.len()];
        pass.forward(&weights, &example);
        pass.backward(&weights, &reversed, &example, &mut gradient);
        let layers = SHAPE.layers().flat_map(|layer| [SHAPE.kernel(layer), SHAPE.bias(layer)]);
        for part in layers.chain([0..STEM, SHAPE.policy(), SHAPE.value(), SHAPE.value_bias()]) {
            let (mut error, mut size) = (0.0, 0.0);
            let live: Vec<usize> = part.clone().filter(|at| gradient[*at] != 0.0).collect();
            for at in live.iter().copied().step_by(live.len() / 24 + 1) {
                const NUDGE: f32 = 0.001;
                let original = weights[at];
                let [low, high] = [-NUDGE, NUDGE].map(|nudge| {
                    weights[at] = original + nudge;
                    let tally = pass.forward(&weights, &example);
                    tally.policy_loss + tally.value_loss
                });
                weights[at] = original;
                error += ((high - low) as f32 / (2.0 * NUDGE) - gradient[at]).abs();
                size += gradient[at].abs();
            }
            assert!(error < 0.03 * size, "{part:?}: {error} of {size}");
        }
    }
}

#[test]
fn the_quantised_network_has_the_loss_of_the_float_one() {
    let (weights, example) = (noisy_weights(), example(9));
    let tally = Pass::new(SHAPE).forward(&weights, &example);
    let net = Net::new(SHAPE, model::quantise(SHAPE, &weights));
    let mut evaluator = Evaluator::new(&net);
    evaluator.look(&example.board);
    let mut moves: Vec<_> =
        Point::all(9).filter(|point| example.board.check(*point).is_ok()).map(|point| (point, 0)).collect();
    evaluator.rank(&mut moves);
    let loss = |share: u32| -libm::log(f64::from(share) / 65_536.0);
    let played = moves.iter().find(|(point, _)| *point == example.played).unwrap();
    assert!((loss(played.1) - tally.policy_loss).abs() < 0.03, "{} {}", loss(played.1), tally.policy_loss);
    assert!((0.3 * loss(evaluator.value(example.board.turn)) - tally.value_loss).abs() < 0.005);
}

#[test]
fn threads_share_a_batch_without_changing_it() {
    let [one, three] = [1, 3].map(|threads| {
        let mut learner = Learner { until: 100, ..Learner::new(SHAPE, 1) };
        let tally = Crew::new(SHAPE, threads).learn(&mut learner, 5, 0.01, |count| example(5 + count as u8));
        assert_eq!(tally.examples, 5.0);
        learner.momentum
    });
    assert!(
        one.iter().zip(three.iter()).all(|(a, b)| (a - b).abs() < 1e-4) && one.iter().any(|value| value.abs() > 0.01)
    );
}
