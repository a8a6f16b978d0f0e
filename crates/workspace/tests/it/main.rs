//! The workspace, tested on real folders.

mod arranging;
mod conflicts;
mod counts;
mod crashes;
mod desk;
mod encodings;
mod fences;
mod formats;
mod found;
mod halves;
mod history;
mod images;
mod mishaps;
mod moving;
mod notes;
mod opening;
mod outside;
mod paths;
mod rejecting;
mod returned;
mod rounds;
mod saving;
mod searching;
mod suggestions;
