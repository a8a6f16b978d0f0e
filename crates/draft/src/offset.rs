//! Offsets: bytes in Rust, UTF-16 units on the wire. Only this file converts between them.

use ropey::Rope;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// An offset in UTF-16 code units, as the editor counts.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
pub struct Utf16(pub usize);

impl Utf16 {
    pub(crate) fn from_byte(text: &Rope, byte: usize) -> Self {
        Self(text.char_to_utf16_cu(text.byte_to_char(byte)))
    }

    /// None past the end, or between the halves of a surrogate pair.
    pub(crate) fn to_byte(self, text: &Rope) -> Option<usize> {
        let char = text.try_utf16_cu_to_char(self.0).ok()?;
        (text.char_to_utf16_cu(char) == self.0).then(|| text.char_to_byte(char))
    }
}
