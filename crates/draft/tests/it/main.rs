//! The draft crate, tested through its public interface.

mod moves;
mod overlay;
mod overlay_properties;
mod warnings;
