//! Burnish from the outside, filed by capability.
#![allow(clippy::unwrap_used, reason = "a failed step fails its test")]

mod command_line;
mod engine;
mod scripted_model;
mod window;
