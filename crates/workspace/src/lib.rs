//! Files, open drafts, saving and watching. Knows no model.
//!
//! Everything here blocks. Locks are taken in one order: a draft, the catalog, the database.

mod catalog;
mod codec;
mod conflict;
mod database;
mod draft;
mod editor;
mod encodings;
mod error;
mod fences;
mod folder;
mod history;
mod home;
mod journal;
mod listing;
mod lock;
mod moves;
mod notes;
mod order;
mod outside;
mod path;
mod proposals;
mod review;
mod rounds;
mod saving;
mod schedule;
mod versions;
mod watch;
pub mod wire;
mod workspace;

pub use burnish_draft::Source;
pub use database::{Database, SCHEMA_1};
pub use editor::Selected;
pub use encodings::{encodings_of, import_text, read_text};
pub use error::{EditError, Error};
pub use notes::Noted;
pub use path::DraftPath;
pub use proposals::Proposal;
pub use review::{Listed, Made};
pub use workspace::{Access, Options, Workspace};
