//! Burnish from the outside, filed by capability.

mod scripted_model;
