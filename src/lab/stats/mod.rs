//! Statistics: exact totals, and the intervals that they support.

pub(crate) mod estimate;
pub(crate) mod histogram;
pub(crate) mod interval;
pub(crate) mod summary;
