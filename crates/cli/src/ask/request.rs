//! Turns the flags of `ask` into what the engine is asked.

use burnish_engine::agent::transcript::{SessionEntry, SessionId};
use burnish_engine::agent::{self, Mode};
use burnish_engine::draft::prose::Miss;
use burnish_engine::protocol::{Ask, Selection};
use burnish_engine::workspace::wire::DraftId;
use burnish_engine::workspace::{EditError, Workspace};

use crate::arguments::{AskOptions, Tier};
use crate::failure::{Code, Failure};

pub fn build(
    workspace: &Workspace,
    options: AskOptions,
    sessions: &[SessionEntry],
) -> Result<Ask, Failure> {
    let session = session(&options, sessions)?;
    let named = options.draft.map(|path| readable(workspace, &path)).transpose()?;
    let (draft, selection) = match (named, options.select) {
        (_, None) => (named, None),
        (Some(draft), Some(quote)) => (named, Some(select(workspace, draft, &quote)?)),
        (None, Some(quote)) => {
            let draft = holder(workspace, &quote)?;
            (Some(draft), Some(select(workspace, draft, &quote)?))
        }
    };
    Ok(Ask {
        attachments: Vec::new(),
        manuscript: None,
        session,
        prompt: options.prompt,
        mode: if options.plan { Mode::Plan } else { Mode::Edit },
        tier: match options.tier {
            Tier::Light => agent::Tier::Light,
            Tier::Heavy => agent::Tier::Heavy,
        },
        draft,
        selection,
        plan: Vec::new(),
        max_turns: options.max_turns,
    })
}

/// `sessions` has the latest first.
fn session(options: &AskOptions, sessions: &[SessionEntry]) -> Result<Option<SessionId>, Failure> {
    let mut ids = sessions.iter().map(|session| session.id);
    let found = match &options.session {
        Some(wanted) => ids
            .find(|id| id.0.to_string() == *wanted)
            .ok_or_else(|| format!("there is no session {wanted}; `burnish sessions` lists them")),
        None if options.latest => {
            ids.next().ok_or_else(|| "there is no session to continue in this folder".into())
        }
        None => return Ok(None),
    };
    found.map(Some).map_err(|message| Failure::new(Code::NotFound, message))
}

/// Reads the draft once, so that no round is paid for only to find that the model cannot.
fn readable(workspace: &Workspace, path: &str) -> Result<DraftId, Failure> {
    let path = workspace.resolve(path)?;
    workspace.proposed(&path)?;
    Ok(workspace.id(&path)?)
}

/// The one draft that has the text.
fn holder(workspace: &Workspace, quote: &str) -> Result<DraftId, Failure> {
    let mut drafts = workspace.drafts();
    drafts.retain(|draft| {
        matches!(
            workspace.locate(draft.id, quote),
            Ok(_) | Err(EditError::Miss(Miss::Ambiguous { .. }))
        )
    });
    match drafts.as_slice() {
        [] => Err(Failure::new(Code::NotFound, "the text of --select is in no draft")),
        [only] => Ok(only.id),
        [first, second, ..] => Err(Failure::new(
            Code::Ambiguous,
            format!(
                "the text of --select is in both {} and {}; name a draft with --draft",
                first.path, second.path
            ),
        )),
    }
}

/// A miss has a message of its own, but that one is written for the model.
fn select(workspace: &Workspace, draft: DraftId, quote: &str) -> Result<Selection, Failure> {
    let path = workspace.path(draft)?;
    match workspace.locate(draft, quote) {
        Ok((from, to)) => Ok(Selection { from, to }),
        Err(EditError::Workspace(error)) => Err(error.into()),
        Err(EditError::Miss(Miss::Ambiguous { count, .. })) => Err(Failure::new(
            Code::Ambiguous,
            format!(
                "the text of --select occurs {count} times in {path}; give more of the passage"
            ),
        )),
        Err(_) => {
            Err(Failure::new(Code::NotFound, format!("the text of --select is not in {path}")))
        }
    }
}
