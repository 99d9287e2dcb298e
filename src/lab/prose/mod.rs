//! Numbers in prose: what each element of a chapter should hold. docs/living-book.md describes the elements.
//!
//! `ashdeck check`, the mdBook preprocessor and a browser all turn an element into a [`ProseRequest`], so they agree.
//! The measuring is that of claims.

mod knob;
pub(crate) mod markup;
mod measurer;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ready;
mod request;
mod show;

pub(crate) use measurer::Measurer;
#[cfg(target_arch = "wasm32")]
pub use measurer::ProseAnswer;
pub use request::{Attributes, Kind, Knob, ProseRequest};
pub use show::ProseContent;
