//! The tools, and how one reply's calls are run. A call that fails is a result like any other,
//! with a message that helps the model to put it right.

mod comment;
mod edit;
mod list;
mod marks;
mod read;
mod scope;
mod search;
mod tool;
mod write;

use std::sync::Arc;

use burnish_draft::NoteId;
use burnish_llm::{ToolCall, ToolResult, ToolSpec};
use burnish_workspace::Workspace;
use futures_util::future::join_all;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use self::scope::Scope;
pub use self::tool::Change;
use self::tool::{Answer, Entry, Output};
use crate::Error;
use crate::policy::Permission;
use crate::recorder::Recorder;
use crate::transcript::{Body, ToolStatus, ToolUse};

static TOOLS: [Entry; 6] = [
    Entry::of::<read::Read>(),
    Entry::of::<edit::Edit>(),
    Entry::of::<write::Write>(),
    Entry::of::<list::List>(),
    Entry::of::<search::Search>(),
    Entry::of::<comment::Comment>(),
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

/// The tools as one run may use them.
pub struct Tools {
    pub workspace: Arc<Workspace>,
    pub permission: Permission,
    pub fence: Option<NoteId>,
    /// The tokens that one result may take.
    pub room: usize,
    pub cancel: CancellationToken,
}

pub struct Ran {
    pub result: ToolResult,
    pub change: Option<Change>,
}

impl Tools {
    /// Neighbouring reads run side by side, and edits one by one. A call that has begun is never
    /// abandoned, so each result says truly whether its call ran.
    pub async fn run(
        &self,
        calls: &[ToolCall],
        recorder: &mut Recorder,
    ) -> Result<Vec<Ran>, Error> {
        let mut results = Vec::new();
        for batch in calls.chunk_by(|a, b| !changes(&a.name) && !changes(&b.name)) {
            let items = batch.iter().map(|call| recorder.start_tool(running(call)));
            let items = items.collect::<Result<Vec<_>, _>>()?;
            let answers = batch.iter().zip(&items).map(|(call, &item)| {
                let scope = Scope {
                    workspace: self.workspace.clone(),
                    origin: recorder.origin(item),
                    fence: self.fence,
                    room: self.room,
                    cancel: self.cancel.clone(),
                };
                self.answer(call, scope)
            });
            let answers = join_all(answers).await;
            for ((call, item), answer) in batch.iter().zip(items).zip(answers) {
                let change = answer.as_ref().ok().and_then(|output| output.change);
                let (shown, result) = report(call, answer);
                recorder.finish(item, Body::Tool(shown))?;
                results.push(Ran { result, change });
            }
        }
        Ok(results)
    }

    async fn answer(&self, call: &ToolCall, scope: Scope) -> Answer {
        let tool = self.permit(call)?;
        let arguments = call.arguments.clone();
        tokio::task::spawn_blocking(move || (tool.call)(&arguments, &scope))
            .await
            .unwrap_or_else(|error| Err(format!("{} broke down: {error}", tool.name)))
    }

    fn permit(&self, call: &ToolCall) -> Result<&'static Entry, String> {
        if self.cancel.is_cancelled() {
            return Err("Not run: the writer stopped the round.".into());
        }
        let tool = find(&call.name).ok_or_else(|| {
            let names: Vec<_> = TOOLS.iter().map(|tool| tool.name).collect();
            format!("There is no tool {}. The tools are {}.", call.name, names.join(", "))
        })?;
        if tool.changes && self.permission == Permission::ReadOnly {
            return Err(
                "Refused: nothing can be changed in plan mode. Put this in your outline.".into()
            );
        }
        Ok(tool)
    }
}

fn running(call: &ToolCall) -> ToolUse {
    let arguments: Value = serde_json::from_str(&call.arguments).unwrap_or_default();
    let target = ["file_path", "query", "path"].iter().find_map(|name| arguments[name].as_str());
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
