//! The half-width marks that `autocorrect` passes over, in a draft that sets its marks full-width.

use super::Context;
use crate::chinese::Custom;
use crate::chinese::marks::{Mark, marks};
use crate::paragraph::Fix;
use crate::rules::reason;

pub fn check(Context { paragraph, chinese, .. }: &Context) -> Vec<Fix> {
    let Some(habits) = chinese else { return Vec::new() };
    let widened = |Mark { range, kind, full }| {
        // A draft whose commas are half-width is not held to full width in its rarer marks.
        let is_meant = [kind, ','].into_iter().any(|kind| habits.is_habit(Custom::HalfWidth(kind)));
        full.filter(|_| !is_meant).map(|full| Fix::certain(range, full, reason("half_width_mark")))
    };
    marks(paragraph).into_iter().filter_map(widened).collect()
}
