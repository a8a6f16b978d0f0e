//! What the writer sends, and the message that opens its round.

use std::collections::HashMap;

use burnish_draft::{State, SuggestionId, Utf16};
use burnish_llm::{Attachment, Message};
use burnish_workspace::wire::DraftId;
use burnish_workspace::{SuggestionOutcome, Workspace};

use crate::jobs::Job;
use crate::notes::{self, quote};
use crate::pass::Manuscript;
use crate::transcript::{Body, Outcome, PlanStep};
use crate::{Error, Mode, mentions, tokens};

const PLAN_MODE: &str = include_str!("../../../assets/prompts/plan.md");
const VERDICT_TOKENS: usize = 600;

/// What the writer sends, with what they were looking at.
pub struct Prompt {
    pub text: String,
    /// The job that the text calls up.
    pub job: Option<Job>,
    pub mode: Mode,
    pub draft: Option<DraftId>,
    /// A range of that draft.
    pub selection: Option<(Utf16, Utf16)>,
    /// The steps to carry out; empty for an ordinary prompt.
    pub plan: Vec<PlanStep>,
    pub attachments: Vec<Attachment>,
    /// What to go through section by section.
    pub manuscript: Option<Manuscript>,
}

/// What has happened since the session's last round.
#[derive(Default)]
pub struct Since {
    pub outcome: Option<Outcome>,
    /// Today, if the last round was on another day.
    pub new_date: Option<jiff::civil::Date>,
    /// The suggestions whose fate the model has not heard.
    pub verdicts: Vec<SuggestionOutcome>,
    /// The open plan, if the writer has changed it.
    pub revised_plan: Option<Vec<PlanStep>>,
}

pub fn unheard(
    made: Vec<SuggestionOutcome>,
    told: &HashMap<SuggestionId, State>,
) -> Vec<SuggestionOutcome> {
    let heard = |made: &SuggestionOutcome| {
        told.get(&made.id).copied().unwrap_or(State::Pending) == made.state
    };
    made.into_iter().filter(|made| made.state != State::Merged && !heard(made)).collect()
}

impl Prompt {
    /// The selection, where it limits the round. An agreed plan is about the whole work, whatever
    /// happens to be selected.
    pub(crate) fn passage(&self) -> Option<(Utf16, Utf16)> {
        let applies = self.plan.is_empty() && self.job.as_ref().is_none_or(Job::takes_selection);
        self.selection.filter(|_| applies)
    }

    /// The prompt as the transcript shows it, and as the model gets it.
    pub(crate) fn open(
        &self,
        workspace: &Workspace,
        since: &Since,
        window: u32,
    ) -> Result<(Body, Message), Error> {
        let mut lines = since.lines();
        lines.push(match self.mode {
            _ if self.manuscript.is_some() => {
                "This request is carried out elsewhere, section by section.".into()
            }
            Mode::Edit => "Edit mode: you may suggest edits.".into(),
            Mode::Plan => PLAN_MODE.trim_end().into(),
        });
        if !self.plan.is_empty() {
            lines.push("Begin by setting the thesis, audience and voice with Brief, where they are not set.".into());
        }
        let mut selection = None;
        if let Some(draft) = self.draft {
            lines.push(format!("Open draft: {}", quote(workspace.catalog.path(draft)?.as_str())));
            if let Some((from, to)) = self.passage() {
                let selected = workspace.texts.selected(draft, from, to)?;
                let (line, text) =
                    (selected.line, tokens::shorten(&selected.proposed, tokens::share(window)));
                lines.push(format!("The request is about this selection, from line {line}. Nothing outside it can be changed:\n{text}"));
                selection = Some(selected.text);
            }
        }
        let text = self.words(workspace, lines, window)?;
        let attachments = self.attachments.iter().map(|file| file.name.clone()).collect();
        let (mode, plan) = (self.mode, self.plan.clone());
        let body = Body::Prompt { text: self.text.clone(), mode, selection, plan, attachments };
        Ok((body, Message::User { text, attachments: self.attachments.clone() }))
    }

    /// The app's `lines`, with the job and the drafts that the prompt names, then its own words.
    pub(crate) fn words(
        &self,
        workspace: &Workspace,
        mut lines: Vec<String>,
        window: u32,
    ) -> Result<String, Error> {
        if let Some(Job { name, text, .. }) = &self.job {
            lines.push(format!(
                "The writer's /{name} means the following. If they add no words to it, answer in the \
                 language that they used before, or else in the draft's.\n{}",
                text.trim()
            ));
        }
        let pages = mentions::pages(workspace, &self.text, tokens::share(window))?;
        lines
            .extend(pages.into_iter().map(|page| format!("A draft that the prompt names, {page}")));
        Ok(format!(
            "{}\n\n{}{}",
            notes::tagged(&lines.join("\n")),
            self.text,
            notes::steps(&self.plan)
        ))
    }
}

impl Since {
    fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.new_date.map(|date| format!("Today is {date}.")));
        if matches!(self.outcome, Some(Outcome::Stopped | Outcome::Failed { .. })) {
            lines.push(
                "The last request was broken off. Take it up only if the writer asks.".into(),
            );
        }
        if !self.verdicts.is_empty() {
            lines.push(verdicts(&self.verdicts));
        }
        if let Some(plan) = &self.revised_plan {
            let steps =
                if plan.is_empty() { " No step is left.".into() } else { notes::steps(plan) };
            lines.push(format!(
                "The writer has revised your plan. Go on from their version:{steps}"
            ));
        }
        lines
    }
}

fn verdicts(made: &[SuggestionOutcome]) -> String {
    // Rejections lead, since they matter most when the list is cut.
    let mut made: Vec<_> = made.iter().collect();
    made.sort_by_key(|made| made.state != State::Rejected);
    let lines = made.iter().map(|made| {
        let excerpt = |text: &str| quote(&tokens::shorten(text, 40));
        let verdict = match (made.state, &made.adjusted) {
            (State::Accepted, Some(wording)) => format!("adjusted to {}", excerpt(wording)),
            (State::Accepted, None) => "accepted".into(),
            (State::Rejected, _) => "rejected".into(),
            (State::Stale | State::Merged, _) => "rewritten by the writer".into(),
            (State::Pending, _) => "undecided again".into(),
        };
        let (old, new) = (excerpt(&made.old), excerpt(&made.new));
        format!("- {verdict}, in {}: {old} → {new}", quote(&made.draft))
    });
    format!("Your suggestions:\n{}", tokens::list(lines, made.len(), VERDICT_TOKENS))
}
