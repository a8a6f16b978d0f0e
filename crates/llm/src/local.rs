//! Asks a local server how much its model can hold, since some cut the excess silently.

use serde::Deserialize;
use serde_json::Value;

use crate::{Client, Model};

/// A program that serves models on the writer's own computer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Runner {
    Ollama,
    LmStudio,
    LlamaCpp,
}

impl Client {
    /// The window that `model` is loaded with, which is often far less than it was trained for.
    /// None while it is not loaded.
    pub async fn window(&self, model: &Model, runner: Runner) -> Option<u32> {
        let path = match runner {
            Runner::Ollama => "api/ps",
            Runner::LmStudio => "api/v0/models",
            Runner::LlamaCpp => "props",
        };
        let root = model.base_url.trim_end_matches("/v1").to_owned();
        let answer = self.get(&Model { base_url: root, ..model.clone() }, path).await.ok()?;
        let tokens = match runner {
            Runner::Ollama => &entry(&answer["models"], "name", model)?["context_length"],
            Runner::LmStudio => &entry(&answer["data"], "id", model)?["loaded_context_length"],
            Runner::LlamaCpp => &answer["default_generation_settings"]["n_ctx"],
        };
        u32::try_from(tokens.as_u64()?).ok().filter(|&tokens| tokens > 0)
    }
}

fn entry<'a>(list: &'a Value, field: &str, model: &Model) -> Option<&'a Value> {
    let tagged = format!("{}:latest", model.name);
    list.as_array()?.iter().find(|entry| entry[field] == model.name || entry[field] == tagged)
}
