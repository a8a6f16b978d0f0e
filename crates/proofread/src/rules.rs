//! Reads `assets/proofreading.toml`: which rules run, their word lists, and their reasons.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Deserializer};

pub static RULES: LazyLock<Rules> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/proofreading.toml"))
        .expect("the rules are fixed, and tested")
});

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are fixed, and tested")
}

#[derive(Deserialize)]
pub struct Rules {
    #[serde(deserialize_with = "words")]
    pub contractions: HashSet<String>,
    #[serde(deserialize_with = "words")]
    pub either_article: HashSet<String>,
    #[serde(deserialize_with = "words")]
    pub sounded_as_vowel: HashSet<String>,
    #[serde(deserialize_with = "words")]
    pub sounded_as_consonant: HashSet<String>,
    #[serde(deserialize_with = "words")]
    pub never_after_article: HashSet<String>,
    #[serde(deserialize_with = "words")]
    pub foreign_particles: HashSet<String>,
    #[serde(deserialize_with = "words")]
    pub never_repeated: HashSet<String>,
    #[serde(deserialize_with = "words")]
    pub telltales: HashSet<String>,
    #[serde(deserialize_with = "words")]
    pub may_repeat: HashSet<String>,
    #[serde(deserialize_with = "words")]
    pub prefixes: HashSet<String>,
    #[serde(deserialize_with = "words")]
    pub suffixes: HashSet<String>,
    /// British, then American.
    pub varieties: Vec<(String, String)>,
    pub reasons: Reasons,
    pub grammar: Vec<Grammar>,
    pub chinese: Vec<Slip>,
}

#[derive(Deserialize)]
pub struct Reasons {
    pub spelling: Reason,
    pub article: Reason,
    pub repeated: Reason,
    pub british: Reason,
    pub american: Reason,
    pub half_width_mark: Reason,
    pub full_width_letter: Reason,
    pub missing_space: Reason,
    pub stray_space: Reason,
}

#[derive(Deserialize, PartialEq)]
pub struct Reason {
    en: String,
    zh: String,
}

impl Reason {
    pub fn is_spelling(&self) -> bool {
        let Reasons { spelling, british, american, .. } = &RULES.reasons;
        [spelling, british, american].into_iter().any(|reason| std::ptr::eq(reason, self))
    }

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
pub struct Slip {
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
