//! What commands are made of: files, the arguments that name a game, threads and printed reports.
//!
//! The shared commands in `cli` and a family's own tools both build on it.

mod encoding;
pub(crate) mod files;
pub(crate) mod game;
pub(crate) mod kind;
pub(crate) mod options;
pub(crate) mod progress;
pub(crate) mod report;
pub(crate) mod threads;

pub(crate) use crate::catalog::command::{Commands, Context, Verdict};
