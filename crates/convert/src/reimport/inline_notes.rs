//! Writes the notes that a draft has in its text, `^[like this]`, which have no label.

use super::writer::Writer;
use crate::flow::{Content, Run, Style};
use crate::markdown::write::{Around, write_runs};

impl Writer<'_> {
    /// The words of one of the returned file's notes, if the draft has that note in its text.
    pub fn inline_note(&self, note: usize) -> Option<String> {
        self.labels[note].label.is_empty().then(|| {
            let around = Around { before: Some('['), after: Some(']'), ..Around::default() };
            let written = self.new.notes[note].blocks.clone().map(|block| {
                let mut runs = self.runs(self.new.blocks[block].at.clone());
                runs.retain(|run| !matches!(run.content, Content::Footnote(_)));
                write_runs(&runs, self.labels, around)
            });
            written.collect::<Vec<_>>().join(" ")
        })
    }

    /// The run itself, unless it is the mark of such a note in the new text's body.
    pub fn with_inline_note(&self, run: Run, at: usize) -> Run {
        let is_in_body = at < self.new.extent(&self.new.body).end;
        let words = match run.content {
            Content::Footnote(note) if is_in_body => self.inline_note(note),
            _ => None,
        };
        words.map_or(run, |words| Run {
            style: Style { verbatim: true, ..Style::default() },
            ..Run::plain(Content::Text(format!("^[{words}]")))
        })
    }
}
