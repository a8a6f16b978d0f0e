//! Writes a Responses request. Nothing is stored at the provider, so each one holds the history.

use serde_json::{Value, json};

use crate::attachment::{File, FileType};
use crate::foreign::CallIds;
use crate::{Block, Message, Model, Reply, Request, ToolSpec};

pub fn body(model: &Model, request: &Request) -> Value {
    let mut body = json!({
        "model": model.name,
        "max_output_tokens": request.max_tokens,
        "stream": true,
        "store": false,
        "include": ["reasoning.encrypted_content"],
        // The effort is the dialect's to add: a model that cannot think refuses one.
        "reasoning": { "summary": "auto" },
    });
    if !request.system.trim().is_empty() {
        body["instructions"] = request.system.into();
    }
    if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(tool).collect();
    }
    body["input"] = input(model, request.messages).into();
    body
}

fn tool(spec: &ToolSpec) -> Value {
    json!({
        "type": "function",
        "name": spec.name,
        "description": spec.description,
        "parameters": spec.schema,
        // A strict tool can have no optional argument.
        "strict": false,
    })
}

fn input(model: &Model, history: &[Message]) -> Vec<Value> {
    let mut ids = CallIds::default();
    let mut items = Vec::new();
    for message in history {
        match message {
            Message::User { text, attachments } => {
                let (files, text) = model.prompt(text, attachments);
                items.extend(prompt(&files, &text));
            }
            Message::Assistant(reply) if reply.is_empty() => {}
            Message::Assistant(reply) => items.extend(replay(model, reply, &mut ids)),
            Message::Results { results } => items.extend(results.iter().map(|result| {
                json!({
                    "type": "function_call_output",
                    "call_id": ids.answered_by(result),
                    "output": result.content(),
                })
            })),
        }
    }
    items
}

fn replay<'a>(model: &Model, reply: &'a Reply, ids: &mut CallIds<'a>) -> Vec<Value> {
    if let Some(Value::Array(items)) = reply.raw_for(model) {
        ids.keep(reply);
        return items.clone();
    }
    // These have no `id`: an item that has one is refused without the reasoning that came with it.
    let items = reply.blocks.iter().filter_map(|block| match block {
        Block::Thinking { .. } => None,
        Block::Text { text } => words("assistant", text),
        Block::Call(call) => {
            let call = ids.adopt(call);
            Some(json!({
                "type": "function_call",
                "call_id": call.id,
                "name": call.name,
                "arguments": call.input_text(),
            }))
        }
    });
    items.collect()
}

fn prompt(files: &[File], text: &str) -> Option<Value> {
    if files.is_empty() {
        return words("user", text);
    }
    let files = files.iter().map(|file| match file.file_type {
        FileType::Image(_) => {
            json!({ "type": "input_image", "image_url": file.data_url(), "detail": "auto" })
        }
        FileType::Pdf => {
            json!({ "type": "input_file", "filename": file.pdf_name(), "file_data": file.data_url() })
        }
    });
    let content: Value = files.chain([json!({ "type": "input_text", "text": text })]).collect();
    Some(json!({ "type": "message", "role": "user", "content": content }))
}

fn words(role: &str, text: &str) -> Option<Value> {
    (!text.trim().is_empty()).then(|| json!({ "type": "message", "role": role, "content": text }))
}
