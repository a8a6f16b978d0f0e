//! What a tool is: a type for its arguments, a description, and what it does.

use std::fmt::Display;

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
    /// Whether it changes anything, and so is refused in plan mode.
    const CHANGES: bool;
    /// Whether it is refused to an Explore, and to a section of a pass.
    const LEAD_ONLY: bool = false;

    fn run(self, scope: &Scope) -> Answer;
}

/// The error is a message for the model. The writer can see its first line.
pub type Answer = Result<Output, String>;

#[derive(Default)]
pub struct Output {
    /// For the model. The writer sees the target and the reason.
    pub text: String,
    pub target: String,
    pub reason: String,
    pub suggestions: Vec<SuggestionId>,
    pub change: Option<Change>,
}

/// Hashes of the proposed text that a run may change, before and after a call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Change {
    pub from: u64,
    pub to: u64,
}

/// A tool with its type erased.
pub struct Entry {
    pub name: &'static str,
    pub changes: bool,
    pub lead_only: bool,
    pub spec: fn() -> ToolSpec,
    pub call: fn(&str, &Scope) -> Answer,
}

impl Entry {
    pub const fn of<T: Tool>() -> Self {
        Self {
            name: T::NAME,
            changes: T::CHANGES,
            lead_only: T::LEAD_ONLY,
            spec: spec::<T>,
            call: call::<T>,
        }
    }
}

fn call<T: Tool>(arguments: &str, scope: &Scope) -> Answer {
    let sent: Value = serde_json::from_str(arguments).map_err(|error| {
        let sent = tokens::shorten(arguments, 100);
        format!("The arguments are not valid JSON: {error}.\nYou sent: {sent}")
    })?;
    serde_path_to_error::deserialize::<_, T>(&sent)
        .map_err(|error| correction(&spec::<T>(), &sent, &error))?
        .run(scope)
}

/// Small models copy whatever they are shown, be it their own mistake or a placeholder. So this
/// shows neither, and says in words what each argument is to hold.
fn correction(spec: &ToolSpec, sent: &Value, error: &impl Display) -> String {
    let ToolSpec { name, schema, .. } = spec;
    let mut text = format!("{name} did not run: {error}.\nCall {name} again with these arguments:");
    for argument in schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        let description = &schema["properties"][argument]["description"];
        match sent[argument].as_str() {
            Some(value) if argument == "file_path" => text += &format!("\n{argument}: {value}"),
            _ => text += &format!("\n{argument}: {}", description.as_str().unwrap_or_default()),
        }
    }
    text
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
