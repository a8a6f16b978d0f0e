//! One request as the model got it, read the same way in any format.

use axum::http::HeaderMap;
use burnish_llm::Api;
use serde_json::Value;

#[derive(Debug, Clone)]
pub struct Request {
    /// How many requests came before it.
    pub index: usize,
    pub api: Api,
    pub headers: HeaderMap,
    pub body: Value,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ToolResult {
    pub text: String,
    /// Always false in OpenAI's formats, which have no such flag.
    pub is_error: bool,
}

impl Request {
    pub fn model(&self) -> &str {
        string(&self.body["model"])
    }

    pub fn system(&self) -> String {
        let messages = self.messages().iter().filter(|message| message["role"] == "system");
        text_of(
            [&self.body["system"], &self.body["instructions"]]
                .into_iter()
                .chain(messages.map(|message| &message["content"])),
        )
    }

    pub fn tool_names(&self) -> Vec<&str> {
        let tools = list(&self.body["tools"]).iter();
        tools.map(|tool| string(&tool.get("function").unwrap_or(tool)["name"])).collect()
    }

    /// The text that the user side wrote between each pair of replies, where it wrote any.
    pub fn user_texts(&self) -> Vec<String> {
        let texts = self.user_turns().map(|turn| {
            text_of(
                turn.iter()
                    .filter(|message| message["role"] == "user")
                    .map(|message| &message["content"]),
            )
        });
        texts.filter(|text| !text.is_empty()).collect()
    }

    pub fn last_user_text(&self) -> String {
        self.user_texts().pop().unwrap_or_default()
    }

    /// The text of each earlier reply; empty for one that had only thinking and calls.
    pub fn assistant_texts(&self) -> Vec<String> {
        let runs = self.messages().chunk_by(|a, b| is_from_model(a) && is_from_model(b));
        let replies = runs.filter(|run| is_from_model(&run[0]));
        replies.map(|reply| text_of(reply.iter().map(|message| &message["content"]))).collect()
    }

    /// The results that follow the latest reply, in the order sent.
    pub fn tool_results(&self) -> Vec<ToolResult> {
        let turn = self.user_turns().last().unwrap_or_default();
        let messages = turn.iter().filter(|message| {
            message["role"] == "tool" || message["type"] == "function_call_output"
        });
        let blocks = turn.iter().flat_map(|message| list(&message["content"]));
        messages
            .chain(blocks.filter(|block| block["type"] == "tool_result"))
            .map(|result| ToolResult {
                text: text_of([&result["content"], &result["output"]]),
                is_error: result["is_error"] == true,
            })
            .collect()
    }

    /// In Responses, the items of the input.
    pub fn messages(&self) -> &[Value] {
        list(self.body.get("input").unwrap_or(&self.body["messages"]))
    }

    /// The model that signed each piece of thinking in it.
    pub fn signers(&self) -> Vec<&str> {
        let blocks = self.messages().iter().flat_map(|message| list(&message["content"]));
        let sealed = self.messages().iter().map(|item| &item["encrypted_content"]);
        let signatures = blocks.map(|block| &block["signature"]).chain(sealed);
        signatures.filter_map(|signature| Some(signature.as_str()?.split_once(':')?.0)).collect()
    }

    pub(super) fn header(&self, name: &str) -> &str {
        self.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    fn user_turns(&self) -> impl Iterator<Item = &[Value]> {
        self.messages().split(is_from_model)
    }
}

pub(super) fn is_from_model(message: &Value) -> bool {
    message["role"] == "assistant"
        || ["reasoning", "function_call"].contains(&string(&message["type"]))
}

/// The text in some contents, each a string or a list of blocks.
pub(super) fn text_of<'a>(contents: impl IntoIterator<Item = &'a Value>) -> String {
    let texts = contents.into_iter().flat_map(|content| {
        let blocks = list(content).iter().filter_map(|block| block["text"].as_str());
        content.as_str().into_iter().chain(blocks)
    });
    texts.collect::<Vec<_>>().join("\n\n")
}

pub(super) fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map(Vec::as_slice).unwrap_or_default()
}

/// Nothing, or why the service would answer 400.
pub(super) type Verdict = Result<(), String>;

pub(super) fn require(condition: bool, complaint: &str) -> Verdict {
    if condition { Ok(()) } else { Err(complaint.into()) }
}

/// The rule for the names of tools and the ids of calls.
pub(super) fn is_identifier(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}
