//! A workspace made from a novel, which can be put back as it was before each run.

use std::fs;
use std::path::Path;
use std::process::Command;

use burnish_tests::scripted::{Scripted, reply, say};
use serde_json::json;

use crate::setting::{CHINESE, ENGLISH, Novel, Setting};
use crate::terminal::{Terminal, listed};

/// How many sentences for Edit to find are planted in the long draft.
pub const PLANTED: usize = 10;
const NOTE_BYTES: usize = 1_000;

pub struct Language {
    pub label: &'static str,
    pub novel: Novel,
    /// The long draft.
    pub draft: &'static str,
    /// A name that the novel is full of.
    pub name: &'static str,
    /// What the pending suggestions make of it.
    pub renamed: &'static str,
    /// A sentence that the novel lacks, with `#` for its number, and that sentence edited.
    pub planted: [&'static str; 2],
    /// The larger size for proofreading, which is a hundred times slower in English.
    pub proofread_bytes: usize,
}

pub const LANGUAGES: [Language; 2] = [
    Language {
        label: "Chinese",
        novel: CHINESE,
        draft: "novel.txt",
        name: "黛玉",
        renamed: "颦卿",
        planted: ["他把第#只箱子很慢很慢地打开。", "他把第#只箱子缓缓打开。"],
        proofread_bytes: 2_500_000,
    },
    Language {
        label: "English",
        novel: ENGLISH,
        draft: "novel.md",
        name: "Ahab",
        renamed: "Elam",
        planted: ["The mate opened cask # very slowly.", "The mate eased open cask #."],
        proofread_bytes: 500_000,
    },
];

pub struct Book {
    pub terminal: Terminal,
    pub language: &'static Language,
    /// The lines of the long draft.
    pub lines: usize,
    pub notes: usize,
    pub suggestions: usize,
}

impl Book {
    /// `text` as one long draft, and so many short ones. Burnish has not opened it yet.
    pub fn new(setting: &Setting, language: &'static Language, text: &str, notes: usize) -> Self {
        let (first, second) = text.split_at(paragraph_end(text, text.len() / 2));
        let planted = (0..PLANTED).map(|number| format!("{}\n\n", language.sentence(number)[0]));
        let draft = [first, &String::from_iter(planted), second].concat();
        let terminal = Terminal::new(setting, &[(language.draft, &draft)]);
        let (prose, [sentence, _]) =
            (&text[..text.floor_char_boundary(NOTE_BYTES)], language.sentence(0));
        for number in 0..notes {
            terminal.scratch.write(&note(number), format!("# {number}\n\n{sentence}\n\n{prose}"));
        }
        Self { terminal, language, lines: draft.lines().count(), notes, suggestions: 0 }
    }

    /// Suggests another name wherever the long draft has the usual one, and edits each short draft.
    pub fn with_suggestions(self) -> Self {
        let Language { draft, name, renamed, .. } = self.language;
        let edit = json!({
            "file_path": draft, "old_string": name, "new_string": renamed, "replace_all": true,
        });
        let [old, new] = self.language.sentence(0);
        let calls = (0..self.notes).fold(reply().call("Edit", edit), |calls, number| {
            calls.edit(&note(number), &old, &new, "Shorter.")
        });
        let model = Scripted::replies([calls, say("Renamed.")]);
        let suggestions = listed(&self.terminal.ask(&model, &["Rename."]), "/suggestions");
        assert!(suggestions > self.notes, "{name} is not in the text");
        Self { suggestions, ..self }
    }

    /// Does `work`, and then puts the drafts and the data folder back.
    pub fn undoing<T>(&self, work: impl FnOnce(&Self) -> T) -> T {
        let scratch = &self.terminal.scratch;
        let (before, kept) = (scratch.snapshot(), scratch.root().join("kept"));
        copy(&scratch.home(), &kept);
        let done = work(self);
        fs::remove_dir_all(scratch.home()).expect("the data folder can be removed");
        fs::rename(kept, scratch.home()).expect("its copy can take its place");
        for (path, after) in scratch.snapshot() {
            if let Some(bytes) = before[&path].as_ref().filter(|_| before[&path] != after) {
                scratch.write(&path.to_string_lossy(), bytes);
            }
        }
        done
    }
}

impl Language {
    /// A planted sentence, before and after its Edit.
    pub fn sentence(&self, number: usize) -> [String; 2] {
        self.planted.map(|sentence| sentence.replace('#', &number.to_string()))
    }
}

pub fn note(number: usize) -> String {
    format!("notes/{number}.md")
}

/// The whole paragraphs in about so many bytes from the start of `text`.
pub fn opening(text: &str, bytes: usize) -> &str {
    &text[..paragraph_end(text, bytes)]
}

fn paragraph_end(text: &str, at: usize) -> usize {
    text[..text.floor_char_boundary(at)].rfind("\n\n").expect("the text has paragraphs") + 2
}

/// With the times of its files, by which Burnish knows that its records were left in good order.
fn copy(from: &Path, to: &Path) {
    let copied = Command::new("cp").arg("--archive").args([from, to]).status();
    assert!(copied.is_ok_and(|status| status.success()), "{} was not copied", from.display());
}
