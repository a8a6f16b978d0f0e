//! Whether prose is mostly Chinese, and in which script, which Word and HTML both set in their own way.

use burnish_draft::script::{is_traditional, is_wide};

use super::{Paragraph, Role, Run};

/// How many words some prose has in each script. Code is no prose.
#[derive(Clone, Copy, Default)]
pub(crate) struct Script {
    /// Each character counts as a word.
    pub chinese: usize,
    pub others: usize,
    /// Of whatever Chinese it has.
    pub is_traditional: bool,
}

impl Script {
    pub fn of<'a>(paragraphs: impl IntoIterator<Item = &'a Paragraph>) -> Self {
        let (mut script, mut chinese) = (Self::default(), String::new());
        for paragraph in paragraphs.into_iter().filter(|it| it.role != Role::Code) {
            let runs = paragraph.runs.iter().filter(|run| !run.style.code);
            let mut in_word = false;
            for c in runs.map(Run::characters).flat_map(str::chars) {
                if is_wide(c) || c.is_whitespace() {
                    chinese.extend(is_wide(c).then_some(c));
                    in_word = false;
                } else if !in_word && c.is_alphabetic() {
                    script.others += 1;
                    in_word = true;
                }
            }
        }
        Self {
            chinese: chinese.chars().count(),
            is_traditional: is_traditional(&chinese),
            ..script
        }
    }

    pub fn is_chinese(self) -> bool {
        self.chinese >= self.others.max(1)
    }
}
