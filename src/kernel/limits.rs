//! Sizes past which input is refused. They sit well above real use; docs/formats.md lists them.

/// Bytes in a spec, save, ops or claims file.
pub(crate) const FILE_BYTES: usize = 32 << 20;
/// Bytes in the save that a link holds.
pub(crate) const LINK_BYTES: usize = 8 << 20;
/// Lists and objects inside one another.
pub(crate) const NESTING: usize = 64;
/// Values in one JSON document. In memory a value can take a hundred times the bytes of its text.
pub(crate) const VALUES: usize = 2_000_000;
/// Objects among those values. Each takes about 200 bytes, and the largest story has fewer.
pub(crate) const OBJECTS: usize = 800_000;
/// Ops in one playthrough. A policy that gets this far is stopped.
pub(crate) const OPS: usize = 1_000_000;
/// Bytes in one op.
pub(crate) const OP_BYTES: usize = 64 << 10;
/// Animation frames kept for one step; later ones are dropped and the final state still shows.
pub(crate) const FRAMES: usize = 2_000;
/// The last seed; the first is 1.
pub(crate) const LAST_SEED: u32 = 2_147_483_646;
