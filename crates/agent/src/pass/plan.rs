//! Prepares a pass: its sections, their fences and its budget.

use burnish_llm::Model;
use burnish_workspace::DraftPath;

use super::{Estimate, Manuscript, Section, estimate, split};
use crate::store::Pass;
use crate::{Error, Sessions, style, tokens};

/// Over more text than this at once, a model's attention thins out.
const LONGEST_SECTION: usize = 6_000;
/// The system prompt, the tools, and room for a brief and the instruction.
const START_TOKENS: usize = 2_500;

impl Sessions {
    pub fn estimate(&self, manuscript: &Manuscript, model: &Model) -> Result<Estimate, Error> {
        let mut sizes = Vec::new();
        for path in self.drafts_of(manuscript)? {
            let text = self.workspace.accepted(&path)?;
            let sections = split::sections(&text, path.syntax(), room(model));
            sizes.extend(sections.into_iter().map(|range| tokens::estimate(&text[range])));
        }
        self.estimate_sizes(model, sizes)
    }

    pub(crate) fn estimate_sizes(
        &self,
        model: &Model,
        sizes: Vec<usize>,
    ) -> Result<Estimate, Error> {
        if sizes.is_empty() {
            return Err(Error::NoSections);
        }
        let fixed = START_TOKENS + tokens::estimate(&style::load(&self.workspace)?);
        Ok(estimate::of(model, fixed, sizes.into_iter()))
    }

    /// Every section is fenced now, so that it keeps its bounds whatever is typed before its turn.
    pub(crate) fn plan_pass(
        &self,
        manuscript: &Manuscript,
        model: &Model,
        instruction: String,
    ) -> Result<Pass, Error> {
        let budget = self.estimate(manuscript, model)?.usd;
        let mut left = Vec::new();
        for path in self.drafts_of(manuscript)? {
            let fenced = self
                .workspace
                .fence_parts(&path, |text| split::sections(text, path.syntax(), room(model)))?;
            for (fence, text) in fenced {
                let (number, title, tokens) =
                    (left.len() as u32 + 1, split::title(&text), tokens::estimate(&text));
                left.push(Section { number, fence, title, tokens });
            }
        }
        Ok(Pass { instruction, budget, left })
    }

    /// A folder's house style is no part of its manuscript.
    fn drafts_of(&self, manuscript: &Manuscript) -> Result<Vec<DraftPath>, Error> {
        let mut drafts = self.workspace.drafts_under(&manuscript.path)?;
        let alone = drafts.len() == 1;
        drafts.retain(|path| path.is_draft() && (alone || !style::is_style(path.as_str())));
        Ok(drafts)
    }
}

/// A sixth of the window, which leaves room to quote the section back in edits.
fn room(model: &Model) -> usize {
    (model.context_tokens as usize / 6).clamp(100, LONGEST_SECTION)
}
