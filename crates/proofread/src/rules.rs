//! Reads `assets/proofreading.toml`: which rules run, their word lists, and their reasons.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Deserializer};

pub static RULES: LazyLock<Rules> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/proofreading.toml"))
        .expect("the rules are fixed, and tested")
});

/// By its name under `[reasons]`.
pub fn reason(name: &str) -> &'static Reason {
    &RULES.reasons[name]
}

/// A list of words, by its name at the top of the file.
pub fn list(name: &str) -> &'static HashSet<String> {
    &RULES.lists[name].0
}

#[derive(Deserialize)]
struct WordList(#[serde(deserialize_with = "words")] HashSet<String>);

#[derive(Deserialize)]
pub struct Rules {
    /// British, then American.
    pub varieties: Vec<(String, String)>,
    reasons: HashMap<String, Reason>,
    pub grammar: Vec<Grammar>,
    pub chinese: Vec<ChinesePattern>,
    #[serde(flatten)]
    lists: HashMap<String, WordList>,
}

#[derive(Deserialize, PartialEq)]
pub struct Reason {
    en: String,
    zh: String,
    /// The writer is offered to add the word to their dictionary.
    #[serde(default)]
    pub is_spelling: bool,
}

impl Reason {
    pub fn text(&self, chinese: bool) -> &str {
        if chinese { &self.zh } else { &self.en }
    }
}

/// Those of Harper's rules that share a reason.
#[derive(Deserialize)]
pub struct Grammar {
    #[serde(deserialize_with = "words")]
    pub rules: HashSet<String>,
    #[serde(flatten)]
    pub reason: Reason,
}

/// An error in Chinese that `autocorrect` does not know. The pattern's group is what is replaced.
#[derive(Deserialize)]
pub struct ChinesePattern {
    #[serde(deserialize_with = "regex")]
    pub pattern: Regex,
    pub new: String,
    #[serde(default)]
    pub guess: bool,
    #[serde(flatten)]
    pub reason: Reason,
}

fn words<'de, D: Deserializer<'de>>(from: D) -> Result<HashSet<String>, D::Error> {
    Ok(String::deserialize(from)?.split_whitespace().map(String::from).collect())
}

fn regex<'de, D: Deserializer<'de>>(from: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(from)?).map_err(serde::de::Error::custom)
}
