//! Files, open drafts, saving and watching. Knows no model.
//!
//! Everything here blocks. Locks are taken in one order: the last replacement, drafts by id, the
//! walk, the catalog, the database.

mod arranging;
mod attributes;
mod catalog;
mod codec;
mod conflict;
mod converting;
mod counts;
mod data_folder;
mod database;
mod draft;
mod editor;
mod encodings;
mod error;
mod fences;
mod folder;
mod foreign;
mod former_home;
mod found;
mod history;
mod home;
mod images;
mod journal;
mod likeness;
mod listing;
mod lock;
mod moves;
mod notes;
mod order;
mod outgoing;
mod outside;
mod path;
mod planning;
mod proposals;
mod replacing;
mod reserve;
mod returned;
mod review;
mod rounds;
mod saving;
mod schedule;
mod search;
mod versions;
mod watch;
mod whole_file;
pub mod wire;
mod workspace;

pub use burnish_draft::{Found, Source};
pub use data_folder::create_private_folder;
pub use database::{Database, SCHEMA_1, SCHEMA_2};
pub use editor::Selected;
pub use encodings::{encodings_of, import_text, read_text, read_text_as};
pub use error::{EditError, Error};
pub use foreign::{NewFiles, open_file, read_start, write_export};
pub use images::Image;
pub use notes::Noted;
pub use outgoing::{MarginNote, Outgoing};
pub use path::{DraftPath, is_house_style};
pub use proposals::Proposal;
pub use returned::{Placed, Remark};
pub use review::{Listed, Made};
pub use whole_file::{Permissions, create_file, replace_file};
pub use workspace::{Access, Options, Workspace};
