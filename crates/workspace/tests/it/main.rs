//! The workspace, tested on real folders.

mod conflicts;
mod crashes;
mod desk;
mod encodings;
mod fences;
mod formats;
mod history;
mod mishaps;
mod notes;
mod opening;
mod outside;
mod paths;
mod rejecting;
mod rounds;
mod saving;
mod suggestions;
