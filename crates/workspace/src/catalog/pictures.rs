//! The pictures that a draft shows, and those that are pasted into it.

use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use burnish_draft::Picture;
use percent_encoding::percent_decode_str;

use super::Catalog;
use crate::error::Error;
use crate::files::{Fingerprint, check_size};
use crate::wire::DraftId;

/// The kinds that every web view draws, apart from SVG.
const SHOWN: [&str; 6] = ["png", "jpg", "gif", "webp", "avif", "bmp"];
/// How many characters of a draft's name go into its pictures' names.
const NAME: usize = 40;

pub struct Pictures {
    pub(crate) catalog: Arc<Catalog>,
}

impl Pictures {
    /// The picture at an address in a draft, as a `data:` address. The page draws it in an `img`,
    /// where an SVG runs no script and fetches nothing.
    pub fn data_address(&self, id: DraftId, source: &str) -> Result<String, Error> {
        let Picture { media_type, bytes, .. } = self.read(id, source)?;
        Ok(format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)))
    }

    /// The picture at an address in a draft. Nothing outside the workspace is read or fetched.
    pub fn read(&self, id: DraftId, source: &str) -> Result<Picture, Error> {
        if source.contains("://") {
            return Err(Error::Outside { path: source.to_owned() });
        }
        let path = self.beside(id, &percent_decode_str(source).decode_utf8_lossy())?;
        let bytes = self.catalog.folder.read_existing(&path).map_err(as_a_picture)?;
        let (media_type, extension) = kind_of(&bytes).ok_or(Error::NotAnImage { path })?;
        Ok(Picture { media_type, extension, bytes })
    }

    /// Saves a picture, given in base64, beside a draft, and returns its name, which needs no
    /// escaping. The name comes from the contents, so pasting one twice makes one file.
    pub fn paste(&self, id: DraftId, data: &str) -> Result<String, Error> {
        self.catalog.store.check_writing()?;
        let draft = self.catalog.path(id)?;
        let stem = Path::new(draft.as_str()).file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.chars().take(NAME).map(|c| if c.is_alphanumeric() { c } else { '-' });
        let stem = format!("{}-image", stem.collect::<String>());
        check_size(&stem, data.trim_end_matches('=').len() * 3 / 4).map_err(as_a_picture)?;
        let not_an_image = || Error::NotAnImage { path: stem.clone() };
        let bytes = BASE64_STANDARD.decode(data).map_err(|_| not_an_image())?;
        let (_, ending) = kind_of(&bytes).ok_or_else(not_an_image)?;
        let hash = blake3::hash(&bytes).to_hex();
        // The file from an earlier paste may have been retouched since.
        for length in 6..=hash.len() {
            let name = format!("{stem}-{}.{ending}", &hash[..length]);
            if self.keep(&self.beside(id, &name)?, &bytes)? {
                return Ok(name);
            }
        }
        Err(Error::Exists { path: stem })
    }

    /// Saves a picture that came with a returned file, at a path from a draft's folder. The path
    /// comes from the contents, so a file that is there already is this one, perhaps retouched.
    pub fn add(&self, id: DraftId, path: &str, bytes: &[u8]) -> Result<(), Error> {
        self.catalog.store.check_writing()?;
        self.keep(&self.beside(id, path)?, bytes).map(drop)
    }

    /// False if another file has that path.
    fn keep(&self, path: &str, bytes: &[u8]) -> Result<bool, Error> {
        match self.catalog.folder.fingerprint(path)? {
            Some(there) => Ok(there == Fingerprint::of(bytes)),
            None => self.catalog.folder.replace(path, bytes, None).map_err(as_a_picture),
        }
    }

    /// Where a path leads from a draft's folder.
    fn beside(&self, id: DraftId, path: &str) -> Result<String, Error> {
        let from_root = Path::new(self.catalog.path(id)?.as_str()).with_file_name(path);
        self.catalog.folder.confine(&from_root.to_string_lossy())
    }
}

/// The media type and the usual ending, told by the contents and never by a name.
fn kind_of(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    if start.trim_start_matches('\u{feff}').trim_start().starts_with('<') && start.contains("<svg")
    {
        return Some(("image/svg+xml", "svg"));
    }
    let kind = infer::get(bytes).filter(|kind| SHOWN.contains(&kind.extension()))?;
    Some((kind.mime_type(), kind.extension()))
}

fn as_a_picture(error: Error) -> Error {
    match error {
        Error::TooLarge { path, limit_mb } => Error::ImageTooLarge { path, limit_mb },
        other => other,
    }
}
