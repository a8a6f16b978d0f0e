//! What Anthropic Messages answers with a 400.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::signature::Signer;
use crate::scripted::Request;
use crate::scripted::request::{Verdict, is_identifier, list, require, string};

/// Sampling parameters are not among them.
const PARAMETERS: &str = "model max_tokens messages system tools tool_choice thinking output_config \
    cache_control stream stop_sequences metadata service_tier";
const BINDING_BETA: &str = "thinking-binding-controls-2026-08-01";
const BETAS: [&str; 2] = [BINDING_BETA, "thinking-token-count-2026-05-13"];

/// Neighbouring messages of one role, which the service reads as one.
pub(super) struct Turn<'a> {
    pub role: &'a str,
    pub blocks: Vec<Value>,
}

pub(super) fn turns(request: &Request) -> Vec<Turn<'_>> {
    let runs = request.messages().chunk_by(|a, b| a["role"] == b["role"]);
    runs.map(|run| Turn {
        role: string(&run[0]["role"]),
        blocks: run.iter().flat_map(blocks).collect(),
    })
    .collect()
}

fn blocks(message: &Value) -> Vec<Value> {
    match &message["content"] {
        Value::String(text) => vec![json!({ "type": "text", "text": text })],
        content => list(content).to_vec(),
    }
}

pub(in crate::scripted) fn check(request: &Request) -> Verdict {
    parameters(request)?;
    let filled = request.messages().iter().all(|message| !blocks(message).is_empty());
    require(filled, "all messages must have non-empty content")?;
    let turns = turns(request);
    require(
        turns.first().is_some_and(|turn| turn.role == "user"),
        "the first message must use the user role",
    )?;
    require(
        turns.last().is_some_and(|turn| turn.role != "assistant"),
        "assistant prefill is not supported",
    )?;
    for turn in &turns {
        turn.blocks.iter().try_for_each(|block| content(turn.role, block))?;
    }
    pairing(&turns)?;
    cache_markers(request, &turns)?;
    Signer::verify(request)
}

fn parameters(request: &Request) -> Verdict {
    let body = &request.body;
    let version = request.header("anthropic-version");
    require(
        ["2023-06-01", "2026-10-21"].contains(&version),
        "anthropic-version is missing or unknown",
    )?;
    let betas: Vec<_> =
        request.header("anthropic-beta").split_terminator(',').map(str::trim).collect();
    require(betas.iter().all(|beta| BETAS.contains(beta)), "anthropic-beta has an unknown value")?;
    for name in body.as_object().into_iter().flat_map(|body| body.keys()) {
        require(
            PARAMETERS.split_whitespace().any(|known| known == name),
            &format!("{name} is not permitted"),
        )?;
    }
    let room = body["max_tokens"].as_u64().is_some_and(|tokens| (1..=128_000).contains(&tokens));
    require(room, "max_tokens must be between 1 and 128000")?;
    let thinking = &body["thinking"];
    require(
        thinking.is_null() || thinking["type"] == "adaptive",
        "thinking.type must be adaptive",
    )?;
    require(
        thinking["block_binding"].is_null() || betas.contains(&BINDING_BETA),
        "block_binding needs its beta",
    )?;
    require(
        !["any", "tool"].contains(&string(&body["tool_choice"]["type"])),
        "tool_choice cannot force a call",
    )?;
    list(&body["system"]).iter().try_for_each(|block| content("system", block))?;
    let sound = |tool: &Value| {
        is_identifier(string(&tool["name"])) && tool["input_schema"]["type"] == "object"
    };
    require(
        list(&body["tools"]).iter().all(sound),
        "a tool needs a name and an object for its input_schema",
    )
}

fn content(role: &str, block: &Value) -> Verdict {
    match (role, string(&block["type"])) {
        ("user" | "assistant" | "system", "text") => {
            require(!string(&block["text"]).trim().is_empty(), "text blocks must be non-empty")
        }
        ("assistant", "thinking") => {
            require(block["thinking"].is_string(), "thinking must be a string")
        }
        ("assistant", "tool_use") => {
            require(is_identifier(string(&block["id"])), "tool_use.id is not valid")?;
            require(block["input"].is_object(), "tool_use.input must be an object")
        }
        ("user", "image" | "document") => Ok(()),
        ("user", "tool_result") => require(
            block["is_error"] != true
                || !string(&block["content"]).is_empty()
                || !list(&block["content"]).is_empty(),
            "an error result must have non-empty content",
        ),
        (role, kind) => Err(format!("a {kind:?} block cannot be in a message with role {role:?}")),
    }
}

/// The service takes results in any order. Burnish promises the order asked, so that is checked too.
fn pairing(turns: &[Turn]) -> Verdict {
    let mut seen = HashSet::new();
    let mut asked = Vec::new();
    for turn in turns {
        let ids = |kind: &str, field: &str| -> Vec<&str> {
            turn.blocks
                .iter()
                .filter(|block| block["type"] == kind)
                .map(|block| string(&block[field]))
                .collect()
        };
        let answered = ids("tool_result", "tool_use_id");
        if answered != asked {
            return Err(format!(
                "tool_use ids {asked:?} need their tool_result blocks next, in order; found {answered:?}"
            ));
        }
        let leading =
            turn.blocks[..answered.len()].iter().all(|block| block["type"] == "tool_result");
        require(leading, "tool_result blocks must come before any text")?;
        asked = ids("tool_use", "id");
        require(asked.iter().all(|id| seen.insert(*id)), "tool_use ids must be unique")?;
    }
    Ok(())
}

fn cache_markers(request: &Request, turns: &[Turn]) -> Verdict {
    let body = &request.body;
    let blocks = turns.iter().flat_map(|turn| &turn.blocks);
    let holders = blocks.chain(list(&body["system"])).chain(list(&body["tools"])).chain([body]);
    let markers = holders.filter(|holder| !holder["cache_control"].is_null()).count();
    require(markers <= 4, "at most 4 cache_control markers are allowed")
}
