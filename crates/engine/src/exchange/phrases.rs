//! The names and sentences that an exchange writes, in the writer's language.

use std::sync::LazyLock;

use burnish_draft::{Author, Comment, Origin};
use serde::Deserialize;

#[derive(Deserialize)]
struct Languages {
    en: Phrases,
    zh: Phrases,
}

static LANGUAGES: LazyLock<Languages> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../assets/exchange.toml")).expect("the words are valid")
});

#[derive(Deserialize)]
pub struct Phrases {
    pub(super) writer: String,
    assistant: String,
    pub(super) untracked: String,
    pub(super) unnamed: String,
    replace: String,
    insert: String,
    delete: String,
}

impl Phrases {
    pub fn of(chinese: bool) -> &'static Self {
        if chinese { &LANGUAGES.zh } else { &LANGUAGES.en }
    }

    pub(super) fn proposer(&self, origin: Origin) -> String {
        match origin {
            Origin::Person { name } => name,
            _ => self.assistant.clone(),
        }
    }

    pub(super) fn signed(&self, Comment { author, range, text }: Comment<Author>) -> Comment {
        let author = match author {
            Author::Writer => self.writer.clone(),
            Author::Assistant => self.assistant.clone(),
            Author::Person(name) => name,
        };
        Comment { author, range, text }
    }

    /// A change, said as a comment.
    pub(super) fn wording(&self, old: &str, new: &str) -> String {
        let sentence = match (old, new) {
            ("", _) => &self.insert,
            (_, "") => &self.delete,
            _ => &self.replace,
        };
        // In one pass, so that a hole in the draft's own words stays as it is.
        let parts = sentence.split("{old}").map(|part| part.replace("{new}", new));
        parts.collect::<Vec<_>>().join(old)
    }
}
