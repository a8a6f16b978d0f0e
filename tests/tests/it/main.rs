//! Burnish from the outside, filed by capability.

mod command_line;
mod engine;
mod scripted_model;
mod window;
