//! Whether prose is mostly Chinese, which Word and HTML both set in their own way.

use burnish_draft::script::is_wide;

use super::{Paragraph, Role, Run};

/// How many words some prose has in each script. Code is no prose.
#[derive(Clone, Copy, Default)]
pub(crate) struct Script {
    /// Each character counts as a word.
    pub chinese: usize,
    pub others: usize,
}

impl Script {
    pub fn of<'a>(paragraphs: impl IntoIterator<Item = &'a Paragraph>) -> Self {
        let mut script = Self::default();
        for paragraph in paragraphs.into_iter().filter(|it| it.role != Role::Code) {
            let runs = paragraph.runs.iter().filter(|run| !run.style.code);
            let mut in_word = false;
            for c in runs.map(Run::characters).flat_map(str::chars) {
                if is_wide(c) || c.is_whitespace() {
                    script.chinese += usize::from(is_wide(c));
                    in_word = false;
                } else if !in_word && c.is_alphabetic() {
                    script.others += 1;
                    in_word = true;
                }
            }
        }
        script
    }

    pub fn is_chinese(self) -> bool {
        self.chinese >= self.others.max(1)
    }
}
