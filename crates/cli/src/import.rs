//! `import`: a UTF-8 copy of a text file that was saved in another encoding.

use std::path::Path;

use burnish_engine::workspace::{self, Error};

use crate::arguments::ImportOptions;
use crate::console::{Console, PLAIN, Text};
use crate::failure::{Failure, Status};
use crate::json;

pub fn run(
    folder: &Path,
    options: &ImportOptions,
    console: &mut Console,
) -> Result<Status, Failure> {
    let within =
        |path: &Path| if folder == Path::new(".") { path.into() } else { folder.join(path) };
    let (file, out) = (within(&options.file), within(&options.out));
    match workspace::import_text(&file, options.encoding.as_deref(), &out) {
        Ok(()) => {}
        Err(error @ (Error::Undecodable { .. } | Error::WrongEncoding { .. })) => {
            return Err(Failure::from(error).offering(workspace::encodings_of(&file)?));
        }
        Err(error) => return Err(error.into()),
    }
    let out = out.to_string_lossy();
    if console.wants_json {
        console.json(&json::Imported { imported: &out });
    } else {
        console.print(&Text::new(PLAIN, &format!("Wrote {out} in UTF-8.\n")));
    }
    Ok(Status::Done)
}
