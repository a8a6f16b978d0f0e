//! What a tool is: a type for its arguments, a description, and what it does.

use burnish_draft::SuggestionId;
use burnish_llm::ToolSpec;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::scope::Scope;
use crate::tokens;

pub trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const DESCRIPTION: &str;
    /// A whole call's arguments, shown to a model that got them wrong.
    const EXAMPLE: &str;
    /// Whether it changes anything, and so is refused in plan mode.
    const CHANGES: bool;

    fn run(self, scope: &Scope) -> Answer;
}

/// The error is a message for the model. The writer can see its first line.
pub type Answer = Result<Output, String>;

#[derive(Default)]
pub struct Output {
    /// For the model; the rest is for the writer.
    pub text: String,
    pub target: String,
    pub reason: String,
    pub suggestions: Vec<SuggestionId>,
}

/// A tool with its type erased.
pub struct Entry {
    pub name: &'static str,
    pub changes: bool,
    pub spec: fn() -> ToolSpec,
    pub call: fn(&str, &Scope) -> Answer,
}

impl Entry {
    pub const fn of<T: Tool>() -> Self {
        Self { name: T::NAME, changes: T::CHANGES, spec: spec::<T>, call: call::<T> }
    }
}

fn call<T: Tool>(arguments: &str, scope: &Scope) -> Answer {
    let tool: T = serde_json::from_str(arguments).map_err(|error| {
        format!(
            "The arguments for {name} are not right: {error}.\nYou sent: {}\n\
             Call {name} again in this form: {}",
            tokens::shorten(arguments, 100),
            T::EXAMPLE,
            name = T::NAME,
        )
    })?;
    tool.run(scope)
}

/// Each argument is one type and a description: the part of JSON Schema that every provider takes.
fn spec<T: Tool>() -> ToolSpec {
    let full = schemars::schema_for!(T).to_value();
    let plain = |(name, property): (&String, &Value)| {
        let kind = property["type"].get(0).unwrap_or(&property["type"]);
        (name.clone(), json!({ "type": kind, "description": property["description"] }))
    };
    let properties: Map<_, _> =
        full["properties"].as_object().into_iter().flatten().map(plain).collect();
    let required = full.get("required").cloned().unwrap_or(json!([]));
    ToolSpec {
        name: T::NAME.into(),
        description: T::DESCRIPTION.into(),
        schema: json!({ "type": "object", "properties": properties, "required": required }),
    }
}
