//! Protocol, settings and routing: one file for each area, and no rules of its own.

mod problem;
pub mod protocol;
pub mod settings;

pub use problem::Problem;
