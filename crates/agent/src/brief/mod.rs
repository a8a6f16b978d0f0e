//! The brief: a session's thesis, audience, voice and decisions, as a few labelled lines. It is
//! one text, so that it reaches the model exactly as the writer left it.

mod merge;

use burnish_draft::script::is_han;
use burnish_llm::Message;
use burnish_workspace::wire::DraftId;
use serde::Serialize;
use ts_rs::TS;

use crate::context::Context;
use crate::crew::Crew;
use crate::recorder::Recorder;
use crate::transcript::{Body, SessionEvent, SessionId};
use crate::{Error, Sessions, notes};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "BriefPart")]
pub enum Part {
    Thesis,
    Audience,
    Voice,
    Plan,
    Decision,
}

const LABELS: [(Part, [&str; 2]); 5] = [
    (Part::Thesis, ["Thesis: ", "立意："]),
    (Part::Audience, ["Audience: ", "读者："]),
    (Part::Voice, ["Voice: ", "语气："]),
    (Part::Plan, ["Plan: ", "计划："]),
    (Part::Decision, ["Decision: ", "决定："]),
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Brief {
    pub text: String,
    /// Those of its lines that are not blank.
    pub lines: Vec<BriefLine>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct BriefLine {
    /// None for a line with no label.
    pub part: Option<Part>,
    pub text: String,
}

impl From<String> for Brief {
    fn from(text: String) -> Self {
        let lines = text.lines().map(parse).filter(|line| !line.text.is_empty()).collect();
        Self { text, lines }
    }
}

fn parse(line: &str) -> BriefLine {
    let labelled = line.split_once([':', '：']).and_then(|(label, text)| {
        let is_label =
            |it: &&str| it.trim_end_matches([':', '：', ' ']).eq_ignore_ascii_case(label.trim());
        LABELS.iter().find(|(_, labels)| labels.iter().any(is_label)).map(|&(part, _)| (part, text))
    });
    let (part, text) = labelled.unzip();
    BriefLine { part, text: text.unwrap_or(line).trim().into() }
}

pub(crate) fn with_all(brief: &str, parts: &[(Part, String)]) -> String {
    parts.iter().fold(brief.into(), |text, (part, value)| with(&text, *part, value))
}

/// `brief` with one part set. Decisions add up, and a line with no label is never touched.
fn with(brief: &str, part: Part, value: &str) -> String {
    let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
    if value.is_empty() {
        return brief.into();
    }
    let labels = LABELS.iter().find(|(labelled, _)| *labelled == part).map(|(_, labels)| labels);
    let label = labels.map_or("", |labels| labels[usize::from(value.contains(is_han))]);
    let line = format!("{label}{value}");
    let mut lines: Vec<_> = brief.lines().collect();
    let replaced = lines.iter_mut().find(|old| {
        let old = parse(old);
        old.part == Some(part) && (part != Part::Decision || old.text == value)
    });
    match replaced {
        Some(old) => *old = &line,
        None => lines.push(&line),
    }
    lines.join("\n")
}

/// Adds the brief to a context that does not hold its current text yet.
pub(crate) fn restate(context: &mut Context, brief: &str) -> Result<(), Error> {
    let stated: Option<&Message> = context.messages().iter().rfind(|it| notes::is_brief(it));
    let current = notes::brief(brief);
    match stated {
        None if brief.is_empty() => Ok(()),
        Some(stated) if *stated == current => Ok(()),
        _ => context.push(current),
    }
}

impl Sessions {
    /// With no session, the brief that a new one on `draft` would start from.
    pub fn brief(
        &self,
        session: Option<SessionId>,
        draft: Option<DraftId>,
    ) -> Result<Brief, Error> {
        let text = session.map_or_else(|| self.store.brief_for(draft), |it| self.store.brief(it));
        Ok(text?.into())
    }

    /// A round that is at work hears of it with its next request. `base` is the text that the
    /// writer began to change: what the model has made of that meanwhile is kept too.
    pub fn set_brief(
        &self,
        session: Option<SessionId>,
        draft: Option<DraftId>,
        text: &str,
        base: Option<&str>,
    ) -> Result<Brief, Error> {
        let Some(session) = session else {
            self.store.set_brief_for(draft, text.trim())?;
            return Ok(text.trim().to_owned().into());
        };
        self.store.last_round(session)?;
        let merged = |now: &str| merge::keep_both(base.unwrap_or(now), text, now).trim().to_owned();
        Ok(self.change_brief(session, None, merged)?.1.into())
    }

    /// Takes back what is left of one of the model's changes.
    pub fn undo_brief(&self, session: SessionId, before: &str, after: &str) -> Result<(), Error> {
        self.change_brief(session, None, |now| merge::take_back(now, before, after)).map(drop)
    }

    /// Before a rewind: takes the changes of those rounds out of what the writer has written since.
    pub(crate) fn rewind_brief(&self, session: SessionId, first_round: u32) -> Result<(), Error> {
        let mut text = self.store.brief(session)?;
        for item in self.store.items(session, first_round)?.iter().rev() {
            if let Body::Brief { before, after } = &item.body {
                text = merge::take_back(&text, before, after);
            }
        }
        self.store.rewind_brief(session, first_round, &text)
    }

    /// Gives the text before and after.
    fn change_brief(
        &self,
        session: SessionId,
        round: Option<u32>,
        change: impl FnOnce(&str) -> String,
    ) -> Result<(String, String), Error> {
        let (before, after) = self.store.change_brief(session, round, change)?;
        if after != before {
            (self.sink)(SessionEvent::Briefed { session, brief: after.clone().into() });
        }
        Ok((before, after))
    }
}

impl Crew {
    /// Sets parts of the brief, in the writer's sight.
    pub fn revise_brief(&self, recorder: &Recorder, parts: &[(Part, String)]) -> Result<(), Error> {
        let (session, round) = (self.round.session, Some(self.round.number));
        let (before, after) =
            self.sessions.change_brief(session, round, |now| with_all(now, parts))?;
        if after == before { Ok(()) } else { recorder.add(Body::Brief { before, after }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_a_part_keeps_every_other_line_as_the_writer_typed_it() {
        let brief = "Note: keep it  short\nthesis：ports die\nDecision: no epigraph";
        let brief = with(brief, Part::Thesis, "港口缩小，\n但没有死");
        let brief =
            with(&with(&brief, Part::Decision, "no epigraph"), Part::Decision, "past tense");
        let expected = "Note: keep it  short\n立意：港口缩小， 但没有死\nDecision: no epigraph\nDecision: past tense";
        assert_eq!(with(&brief, Part::Voice, " "), expected);
    }
}
