//! Places what an editor did to a Word file on the drafts that it was made from.
//! pub fn place(file: &WordFile, drafts: &[Sent]) -> Result<Returned, Error>
//! refuses a file that is not this manuscript with `Error::OtherManuscript`.

mod sent;

pub use sent::{Returned, Sent};
