//! The writer's own words and their variety of English, in two files beside the settings.

use std::collections::BTreeSet;
use std::path::PathBuf;

use burnish_proofread::{Dictionary, Variety};
use serde::{Deserialize, Serialize};

use super::{Error, Settings, disk};

/// One word to a line.
const WORDS: &str = "dictionary.txt";
const CHOICES: &str = "proofreading.toml";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Choices {
    variety: Option<Variety>,
}

impl Settings {
    pub fn dictionary(&self) -> Result<Dictionary, Error> {
        let path = self.beside_settings(CHOICES);
        let choices: Choices = toml::from_str(&disk::read(&path)?)
            .map_err(|error| Error::bad(path.display(), error.message()))?;
        Ok(Dictionary { words: self.words()?, variety: choices.variety })
    }

    pub fn learn(&self, word: &str) -> Result<(), Error> {
        let word = word.trim();
        if word.is_empty() || word.contains(char::is_whitespace) {
            return Err(Error::bad(format!("“{word}”"), "the dictionary takes one word at a time"));
        }
        self.change_words(|words| words.insert(word.into()))
    }

    pub fn forget(&self, word: &str) -> Result<(), Error> {
        self.change_words(|words| words.remove(word.trim()))
    }

    pub fn set_variety(&self, variety: Option<Variety>) -> Result<(), Error> {
        disk::write_toml(&self.beside_settings(CHOICES), &Choices { variety })
    }

    fn words(&self) -> Result<BTreeSet<String>, Error> {
        let text = disk::read(&self.beside_settings(WORDS))?;
        Ok(text.trim_start_matches('\u{FEFF}').split_whitespace().map(String::from).collect())
    }

    /// `change` says whether it changed anything.
    fn change_words(
        &self,
        change: impl FnOnce(&mut BTreeSet<String>) -> bool,
    ) -> Result<(), Error> {
        let _writing = self.writing.lock();
        let mut words = self.words()?;
        if !change(&mut words) {
            return Ok(());
        }
        let lines: String = words.into_iter().map(|word| word + "\n").collect();
        disk::write(&self.beside_settings(WORDS), &lines)
    }

    fn beside_settings(&self, name: &str) -> PathBuf {
        self.file.0.with_file_name(name)
    }
}
