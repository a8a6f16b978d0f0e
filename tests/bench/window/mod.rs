//! The rows that need the window.

pub mod idle;
mod keyboard;
pub mod launch;
mod manuscript;
mod processes;
pub mod typing;
