//! Word counts.
