//! The tools, and how one reply's calls are run. A call that fails is a result like any other,
//! with a message that helps the model to put it right.

mod brief;
mod comment;
mod edit;
mod explore;
mod list;
mod marks;
mod read;
mod scope;
mod search;
mod tool;
mod write;

use burnish_llm::{ToolCall, ToolResult, ToolSpec};
use futures_util::future::join_all;
use serde_json::Value;

pub use self::read::first_page;
use self::scope::Scope;
pub use self::tool::Change;
use self::tool::{Answer, Entry, Output};
use crate::policy::Permission;
use crate::recorder::Role;
use crate::run::Run;
use crate::transcript::{Body, ToolStatus, ToolUse};
use crate::{Error, tokens};

static TOOLS: [Entry; 8] = [
    Entry::of::<read::Read>(),
    Entry::of::<edit::Edit>(),
    Entry::of::<write::Write>(),
    Entry::of::<list::List>(),
    Entry::of::<search::Search>(),
    Entry::of::<comment::Comment>(),
    Entry::of::<brief::Brief>(),
    Entry::of::<explore::Explore>(),
];

pub fn specs() -> Vec<ToolSpec> {
    TOOLS.iter().map(|tool| (tool.spec)()).collect()
}

fn find(name: &str) -> Option<&'static Entry> {
    TOOLS.iter().find(|tool| tool.name == name)
}

/// Whether the tool of this name changes anything.
pub fn changes(name: &str) -> bool {
    find(name).is_some_and(|tool| tool.changes)
}

pub struct Ran {
    pub result: ToolResult,
    pub change: Option<Change>,
}

impl Run {
    /// Neighbouring reads run side by side, and edits one by one. A call that has begun is never
    /// abandoned, so each result says truly whether its call ran.
    pub async fn run_calls(&self, calls: &[ToolCall]) -> Result<Vec<Ran>, Error> {
        let mut results = Vec::new();
        for batch in calls.chunk_by(|a, b| !changes(&a.name) && !changes(&b.name)) {
            let items = batch.iter().map(|call| self.recorder.begin(Body::Tool(running(call))));
            let items = items.collect::<Result<Vec<_>, _>>()?;
            let answers =
                join_all(batch.iter().zip(&items).map(|(call, &item)| self.answer(call, item)))
                    .await;
            for ((call, item), answer) in batch.iter().zip(items).zip(answers) {
                let change = answer.as_ref().ok().and_then(|output| output.change);
                let (shown, result) = report(call, answer);
                self.recorder.finish(item, Body::Tool(shown))?;
                results.push(Ran { result, change });
            }
        }
        Ok(results)
    }

    async fn answer(&self, call: &ToolCall, item: u32) -> Answer {
        let tool = self.permit(call)?;
        let scope = Scope {
            workspace: self.crew.sessions.workspace.clone(),
            crew: self.crew.clone(),
            policy: self.policy,
            context: self.context.aside(),
            recorder: self.recorder.aside(Role::Lead),
            origin: self.recorder.origin(item),
            room: tokens::share(self.model.context_tokens),
        };
        let arguments = call.arguments.clone();
        tokio::task::spawn_blocking(move || (tool.call)(&arguments, &scope))
            .await
            .unwrap_or_else(|error| Err(format!("{} broke down: {error}", tool.name)))
    }

    fn permit(&self, call: &ToolCall) -> Result<&'static Entry, String> {
        if self.crew.cancel.is_cancelled() {
            return Err("Not run: the writer stopped the round.".into());
        }
        let tool = find(&call.name).ok_or_else(|| {
            let names: Vec<_> = TOOLS.iter().map(|tool| tool.name).collect();
            format!("There is no tool {}. The tools are {}.", call.name, names.join(", "))
        })?;
        let is_lead = self.recorder.is_lead();
        if tool.lead_only && !is_lead {
            Err(format!("Refused: {} is not for this part of the work.", tool.name))
        } else if tool.changes && self.policy.permission == Permission::ReadOnly {
            Err(if is_lead {
                "Refused: nothing can be changed in plan mode. Put this in your outline.".into()
            } else {
                "Refused: you can only read. Answer the question.".into()
            })
        } else {
            Ok(tool)
        }
    }
}

fn running(call: &ToolCall) -> ToolUse {
    let arguments: Value = serde_json::from_str(&call.arguments).unwrap_or_default();
    let target =
        ["file_path", "query", "path", "question"].iter().find_map(|name| arguments[name].as_str());
    ToolUse {
        name: call.name.clone(),
        target: target.unwrap_or_default().into(),
        status: ToolStatus::Running,
        detail: String::new(),
        suggestions: Vec::new(),
    }
}

/// What the writer is shown of a call, and what the model is told.
fn report(call: &ToolCall, answer: Answer) -> (ToolUse, ToolResult) {
    let (call_id, is_error) = (call.id.clone(), answer.is_err());
    let (shown, text) = match answer {
        Ok(Output { text, target, reason, suggestions, .. }) => {
            let (name, status) = (call.name.clone(), ToolStatus::Done);
            (ToolUse { name, target, status, detail: reason, suggestions }, text)
        }
        Err(text) => {
            let detail = text.lines().next().unwrap_or_default().into();
            (ToolUse { status: ToolStatus::Failed, detail, ..running(call) }, text)
        }
    };
    (shown, ToolResult { call_id, text, is_error })
}
