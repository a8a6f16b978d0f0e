//! Stored keys. Each is filed under the address it was given for, so it can go to no other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use burnish_llm::Key;
use keyring::Entry;
use serde::{Deserialize, Serialize};

use super::{Error, disk, wire::KeyPlace};

const SERVICE: &str = "Burnish";

pub struct Keys {
    pub path: PathBuf,
    pub use_keychain: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Index {
    /// Listed here, so that the keychain, which may ask for a password, opens only for a request.
    in_keychain: BTreeSet<String>,
    keys: BTreeMap<String, String>,
}

impl Keys {
    pub fn place(&self, address: &str) -> Result<Option<KeyPlace>, Error> {
        let index = self.index()?;
        Ok(if index.keys.contains_key(address) {
            Some(KeyPlace::File { path: self.path.display().to_string() })
        } else {
            self.is_in_keychain(&index, address).then_some(KeyPlace::Keychain)
        })
    }

    pub fn get(&self, address: &str) -> Result<Option<Key>, Error> {
        let index = self.index()?;
        if let Some(secret) = index.keys.get(address) {
            return pasted(secret, &self.path.display().to_string()).map(Some);
        }
        if !self.is_in_keychain(&index, address) {
            return Ok(None);
        }
        match Entry::new(SERVICE, address).and_then(|entry| entry.get_password()) {
            Ok(secret) => Ok(Some(Key::new(secret))),
            Err(keyring::Error::NoEntry) => Ok(None),
            Err(error) => Err(Error::bad(
                "the key in the keychain",
                format!("unlock the keychain, or enter the key again ({error})"),
            )),
        }
    }

    pub fn set(&self, address: &str, key: &Key) -> Result<(), Error> {
        let mut index = self.index()?;
        let store = || Entry::new(SERVICE, address)?.set_password(key.reveal());
        if self.use_keychain && store().is_ok() {
            index.keys.remove(address);
            index.in_keychain.insert(address.to_owned());
        } else {
            index.in_keychain.remove(address);
            index.keys.insert(address.to_owned(), key.reveal().to_owned());
        }
        disk::write_toml(&self.path, &index)
    }

    fn is_in_keychain(&self, index: &Index, address: &str) -> bool {
        self.use_keychain && index.in_keychain.contains(address)
    }

    fn index(&self) -> Result<Index, Error> {
        let text = disk::read(&self.path)?;
        toml::from_str(&text).map_err(|error| {
            let line = disk::line_of(&error, &text);
            let detail = format!("line {line} is damaged; delete the file and enter the key again");
            Error::bad(self.path.display(), detail)
        })
    }
}

/// A key without what a copy picks up around it. `source` names where it came from, for the error.
pub fn pasted(text: &str, source: &str) -> Result<Key, Error> {
    let secret =
        text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}'));
    match secret.chars().position(|c| !c.is_ascii_graphic()) {
        None if secret.is_empty() => Err(Error::bad(source, "it is blank")),
        None => Ok(Key::new(secret.to_owned())),
        Some(at) => Err(Error::bad(
            source,
            format!("character {} is a space or a sign that no key holds; copy it again", at + 1),
        )),
    }
}
