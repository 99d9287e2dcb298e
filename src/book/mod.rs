//! An author's Markdown and HTML: finds its elements, checks what they print, and mends it.

mod cache;
mod chapter;
mod charts;
mod pieces;
pub(crate) mod preprocessor;
mod review;
mod sources;

pub(crate) use review::{Fault, Review, Reviewer};
pub(crate) use sources::{Source, is_prose};
