//! Prepares a pass: its sections, their fences and its budget.

use burnish_llm::Model;
use burnish_workspace::DraftPath;

use super::{Estimate, Manuscript, Section, estimate, split};
use crate::store::Pass;
use crate::style::Style;
use crate::{Error, Sessions, compact, style, tokens};

/// Over more text than this at once, a model's attention thins out.
const LONGEST_SECTION: usize = 6_000;
const SHORTEST_SECTION: usize = 100;
/// The system prompt, the tools, and room for a brief and the instruction.
const START_TOKENS: usize = 2_500;

/// What decides how a manuscript is cut.
struct Layout {
    drafts: Vec<DraftPath>,
    /// The tokens that each request holds beside its section.
    fixed: usize,
    /// The tokens that one section may take.
    room: usize,
}

impl Sessions {
    pub fn estimate(&self, manuscript: &Manuscript, model: &Model) -> Result<Estimate, Error> {
        let Layout { drafts, fixed, room } = self.layout(manuscript, model)?;
        let mut sizes = Vec::new();
        for path in drafts {
            let text = self.workspace.texts.accepted(&path)?;
            let sections = split::sections(&text, path.syntax(), room);
            sizes.extend(sections.into_iter().map(|range| tokens::estimate(&text[range])));
        }
        estimate::of(model, fixed, sizes)
    }

    /// For the sections that a pass has left.
    pub(crate) fn estimate_rest(&self, model: &Model, left: &[Section]) -> Result<Estimate, Error> {
        let fixed = fixed_tokens(&style::load(&self.workspace)?);
        estimate::of(model, fixed, left.iter().map(|section| section.tokens))
    }

    /// Every section is fenced now, so that it keeps its bounds whatever is typed before its turn.
    pub(crate) fn plan_pass(
        &self,
        manuscript: &Manuscript,
        model: &Model,
        instruction: String,
    ) -> Result<Pass, Error> {
        let Layout { drafts, fixed, room } = self.layout(manuscript, model)?;
        // A draft that cannot be read has to stop the pass before any other is fenced.
        drafts.iter().try_for_each(|path| self.workspace.texts.accepted(path).map(drop))?;
        let mut left = Vec::new();
        for path in drafts {
            for (fence, text) in self
                .workspace
                .notes
                .fence_parts(&path, |text| split::sections(text, path.syntax(), room))?
            {
                let (number, title, tokens) =
                    (left.len() as u32 + 1, split::title(&text), tokens::estimate(&text));
                left.push(Section { number, fence, title, tokens, begun: false });
            }
        }
        let budget = estimate::of(model, fixed, left.iter().map(|section| section.tokens))?.usd;
        Ok(Pass { instruction, budget, left })
    }

    fn layout(&self, manuscript: &Manuscript, model: &Model) -> Result<Layout, Error> {
        let (style, manuscript) =
            (style::load(&self.workspace)?, self.workspace.roles.manuscript(&manuscript.path)?);
        let drafts = manuscript.chapters().map(|it| it.path.clone()).collect();
        // A third of what is free, because its edits quote it and then give it anew.
        let fixed = fixed_tokens(&style);
        let room = compact::limit(model.context_tokens).saturating_sub(fixed) / 3;
        Ok(Layout { drafts, fixed, room: room.clamp(SHORTEST_SECTION, LONGEST_SECTION) })
    }
}

fn fixed_tokens(style: &Style) -> usize {
    START_TOKENS + tokens::estimate(&style.text)
}
