//! Gathers what a round starts with, and refuses one that cannot fit before anything is stored.

use burnish_llm::Model;

use crate::compact::{self, size};
use crate::prompt::{self, Prompt, Since};
use crate::store::{Opening, Round, Session};
use crate::transcript::SessionId;
use crate::{Error, Mode, Sessions, notes, style, system_prompt, tokens, tools};

const TITLE_TOKENS: usize = 30;

impl Sessions {
    pub(crate) fn opening(
        &self,
        session: Option<SessionId>,
        prompt: &Prompt,
        model: &Model,
    ) -> Result<Opening, Error> {
        let (last, since) =
            session.map(|session| self.since_last_round(session, prompt)).transpose()?.unzip();
        let (since, window) = (since.unwrap_or_default(), model.context_tokens);
        let (style, brief) =
            (style::load(&self.workspace)?.text, self.brief(session, prompt.draft)?.text);
        let (system, tools) = match session {
            Some(session) => self.store.preamble(session)?,
            None => {
                let drafts: Vec<_> =
                    self.workspace.catalog.drafts().into_iter().map(|it| it.path).collect();
                (system_prompt::build(jiff::ZonedDateTime::now().date(), &drafts), tools::specs())
            }
        };
        let (body, message) = prompt.open(&self.workspace, &since, window)?;
        let start = size::of_start(&system_prompt::with_style(&system, &style), &tools);
        compact::room(
            window,
            start + size::of_message(&notes::brief(&brief)),
            size::of_message(&message),
        )?;

        let (mode, mut fence, mut pass) = (prompt.mode, None, None);
        if let Some(manuscript) = &prompt.manuscript {
            if mode == Mode::Plan || !prompt.attachments.is_empty() || prompt.passage().is_some() {
                return Err(Error::PassAlone);
            }
            let instruction = prompt.words(
                &self.workspace,
                vec!["Edit mode: you may suggest edits.".into()],
                window / 2,
            )?;
            pass = Some(self.plan_pass(manuscript, model, instruction)?);
        } else if let (Mode::Edit, Some(draft), Some((from, to))) =
            (mode, prompt.draft, prompt.passage())
        {
            fence = Some(self.workspace.notes.fence(draft, from, to)?);
        }
        if let Some(last) = last {
            self.release_fences(last);
        }
        let title =
            tokens::shorten(prompt.text.trim().lines().next().unwrap_or_default(), TITLE_TOKENS);
        let session = session.map_or(Session::New { title, system, tools, brief }, Session::Old);
        let told = since.verdicts.iter().map(|made| (made.id, made.state)).collect();
        Ok(Opening {
            session,
            mode,
            draft: prompt.draft,
            fence,
            style,
            prompt: body,
            message,
            told,
            pass,
        })
    }

    fn since_last_round(
        &self,
        session: SessionId,
        prompt: &Prompt,
    ) -> Result<(Round, Since), Error> {
        let now = jiff::ZonedDateTime::now();
        let last_day = (self.list()?.into_iter().find(|entry| entry.id == session))
            .and_then(|entry| jiff::Timestamp::from_millisecond(entry.updated).ok())
            .map(|updated| updated.to_zoned_datetime(now.time_zone().clone()).date());
        let (round, outcome) = self.settle(session, None)?;
        let since = Since {
            outcome: Some(outcome),
            new_date: (last_day != Some(now.date())).then(|| now.date()),
            verdicts: prompt::unheard(
                self.workspace.review.outcomes(session.0)?,
                &self.store.told(session)?,
            ),
            // A plan that is being carried out comes with the prompt.
            revised_plan: self.revised_plan(session)?.filter(|_| prompt.plan.is_empty()),
        };
        Ok((round, since))
    }
}
