//! Offsets: bytes in Rust, UTF-16 units on the wire.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// An offset in UTF-16 code units, as the editor counts.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
pub struct Utf16(pub usize);
