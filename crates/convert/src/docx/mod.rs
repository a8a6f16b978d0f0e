//! Word files, read into a `Flow` and written from one.

pub(crate) mod read;
pub(crate) mod write;
