//! A checkpoint is a weights file followed by the state of training, so the engine can play it as it is.

use super::model::quantise;
use super::optimiser::Learner;
use crate::games::go::net::Net;
use crate::games::go::net::file::{self, checked};
use crate::games::go::net::shape::Shape;
use crate::games::go::tools::records::read_bytes;
use crate::terminal::files::{Kind, about};
use crate::{Result, Text, error};
use crc32c::crc32c;
use std::path::Path;

pub(super) const WEIGHTS: Kind = Kind {
    name: Text::new("导出的权重", "exported weights"),
    recognises: |bytes| file::decode(bytes).is_ok_and(|(.., state)| state.is_empty()),
};
pub(super) const CHECKPOINT: Kind = Kind {
    name: Text::new("检查点", "a checkpoint"),
    recognises: |bytes| file::decode(bytes).is_ok_and(|(.., state)| !state.is_empty()),
};

pub(super) fn weights_file(learner: &Learner) -> Vec<u8> {
    file::encode(learner.shape, &quantise(learner.shape, &learner.weights))
}

pub(super) fn encode(learner: &Learner) -> Vec<u8> {
    let mut state = [learner.steps, learner.seen, learner.until].map(u64::to_le_bytes).concat();
    for part in [&learner.weights, &learner.momentum, &learner.variance] {
        state.extend(part.iter().flat_map(|value| value.to_le_bytes()));
    }
    state.extend(crc32c(&state).to_le_bytes());
    [weights_file(learner), state].concat()
}

fn decode_state(shape: Shape, bytes: &[u8]) -> Option<Learner> {
    let (counts, floats) = checked(bytes)?.split_first_chunk::<24>()?;
    if floats.len() != 12 * shape.weights() {
        return None;
    }
    let [steps, seen, until] = std::array::from_fn(|at| u64::from_le_bytes(counts.as_chunks().0[at]));
    let mut learner = Learner { steps, seen, until, ..Learner::new(shape, 1) };
    let values = learner.weights.iter_mut().chain(learner.momentum.iter_mut()).chain(learner.variance.iter_mut());
    values.zip(floats.as_chunks().0).for_each(|(value, bytes)| *value = f32::from_le_bytes(*bytes));
    Some(learner)
}

fn open(path: &Path) -> Result<(Net, Option<Learner>)> {
    let bytes = read_bytes(path)?;
    let (shape, weights, rest) = file::decode(&bytes).map_err(|cause| about(path, cause))?;
    let learner = decode_state(shape, rest);
    if learner.is_none() && !rest.is_empty() {
        let cause = error!("检查点已损坏：长度或校验和不符", "the checkpoint is damaged: wrong length or checksum");
        return Err(about(path, cause));
    }
    Ok((Net::new(shape, weights), learner))
}

/// The network in a weights file or a checkpoint.
pub(in crate::games::go::tools) fn open_net(path: &Path) -> Result<Net> {
    Ok(open(path)?.0)
}

pub(super) fn open_learner(path: &Path) -> Result<Learner> {
    open(path)?.1.ok_or_else(|| {
        let cause = error!(
            "文件里只有权重；继续训练需要 --save-file 写出的检查点",
            "it holds weights only; resuming needs a checkpoint from --save-file"
        );
        about(path, cause)
    })
}
