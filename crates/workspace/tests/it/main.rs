//! The workspace, tested on real folders.

mod crashes;
mod desk;
mod formats;
mod opening;
mod outside;
mod paths;
mod saving;
mod suggestions;
