//! The rows that need the window.

pub mod idle;
pub mod launch;
mod manuscript;
mod processes;
pub mod typing;
