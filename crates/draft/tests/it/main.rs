//! The draft crate, tested through its public interface.

mod overlay;
mod overlay_properties;
mod warnings;
