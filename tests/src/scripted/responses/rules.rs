//! What OpenAI Responses answers with a 400.

use std::collections::HashSet;

use serde_json::Value;

use crate::scripted::Request;
use crate::scripted::request::{
    Verdict, is_from_model, is_identifier, list, require, string, text_of,
};

/// Sampling parameters are not among them.
const PARAMETERS: &str = "model input instructions tools tool_choice reasoning max_output_tokens \
    store stream include prompt_cache_key parallel_tool_calls text";
/// In an item's id, what comes before the id of the reasoning that led to it.
pub(super) const AFTER: &str = "_after_";

pub(in crate::scripted) fn check(request: &Request) -> Verdict {
    parameters(&request.body)?;
    let items = request.messages();
    require(
        items.first().is_some_and(|item| item["role"] == "user"),
        "the first message must use the user role",
    )?;
    require(!items.last().is_some_and(is_from_model), "assistant prefill is not supported")?;
    items.iter().try_for_each(|item| content(request, item))?;
    for pair in items.windows(2) {
        let (before, id) = (&pair[0], string(&pair[1]["id"]));
        let led_by = id.split_once(AFTER).map(|(_, reasoning)| reasoning);
        let reasoning = before["id"].as_str().filter(|_| before["type"] == "reasoning");
        require(
            reasoning.is_none() || led_by == reasoning,
            "an item of type 'reasoning' was provided without its required following item",
        )?;
        require(led_by == reasoning, "an item was provided without its required 'reasoning' item")?;
    }
    pairing(items)
}

fn parameters(body: &Value) -> Verdict {
    for name in body.as_object().into_iter().flat_map(|body| body.keys()) {
        require(
            PARAMETERS.split_whitespace().any(|known| known == name),
            &format!("{name} is not permitted"),
        )?;
    }
    // The service would take it, and keep the writer's text.
    require(body["store"] == false, "store must be false")?;
    let room = body["max_output_tokens"].as_u64().is_some_and(|it| (16..=128_000).contains(&it));
    require(room, "max_output_tokens must be between 16 and 128000")?;
    let sound = |tool: &Value| {
        tool["type"] == "function"
            && is_identifier(string(&tool["name"]))
            && tool["parameters"]["type"] == "object"
    };
    require(
        list(&body["tools"]).iter().all(sound),
        "a tool needs a name and an object for its parameters",
    )
}

fn content(request: &Request, item: &Value) -> Verdict {
    match item["type"].as_str().unwrap_or("message") {
        "message" => {
            require(
                ["user", "assistant"].contains(&string(&item["role"])),
                "a message's role is not valid",
            )?;
            require(
                !text_of([&item["content"]]).trim().is_empty(),
                "all messages must have non-empty content",
            )
        }
        "reasoning" => {
            let sealed = string(&item["encrypted_content"]).split_once(':');
            require(
                sealed.is_some_and(|(_, seal)| seal == super::seal(request, item)),
                "the encrypted content could not be verified",
            )
        }
        "function_call" => {
            require(is_identifier(string(&item["call_id"])), "call_id is not valid")?;
            require(is_identifier(string(&item["name"])), "a call's name is not valid")?;
            require(item["arguments"].is_string(), "a call's arguments must be a string")
        }
        "function_call_output" => require(item["output"].is_string(), "an output must be a string"),
        kind => Err(format!("{kind:?} is not a type of item")),
    }
}

/// The service takes outputs in any order. Burnish promises the order asked, so that is checked too.
fn pairing(items: &[Value]) -> Verdict {
    let mut seen = HashSet::new();
    let mut asked = Vec::new();
    for run in items.chunk_by(|a, b| is_from_model(a) == is_from_model(b)) {
        let ids = |kind: &str| -> Vec<&str> {
            run.iter()
                .filter(|item| item["type"] == kind)
                .map(|item| string(&item["call_id"]))
                .collect()
        };
        let answered = ids("function_call_output");
        if answered != asked {
            return Err(format!(
                "calls {asked:?} need their outputs next, in order; found {answered:?}"
            ));
        }
        asked = ids("function_call");
        require(asked.iter().all(|id| seen.insert(*id)), "call ids must be unique")?;
    }
    Ok(())
}
