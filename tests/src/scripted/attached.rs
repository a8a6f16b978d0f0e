//! The images and PDFs in a request, and what the services refuse of them.

use base64::{Engine, prelude::BASE64_STANDARD};
use burnish_llm::Api;
use serde_json::Value;

use super::Request;
use super::request::{Verdict, list, require, string};

const PDF: &str = "application/pdf";
const SIGNATURES: [(&str, &[u8]); 5] = [
    ("image/jpeg", b"\xFF\xD8\xFF"),
    ("image/png", b"\x89PNG"),
    ("image/gif", b"GIF8"),
    ("image/webp", b"RIFF"),
    (PDF, b"%PDF-"),
];

pub(super) struct Attached<'a> {
    pub media_type: &'a str,
    /// Base64.
    pub data: &'a str,
}

impl Request {
    /// The media type of each file in it, in order.
    pub fn attachments(&self) -> Vec<&str> {
        self.attached().map(|file| file.media_type).collect()
    }

    /// The same, each with its bytes.
    pub fn files(&self) -> Vec<(&str, Vec<u8>)> {
        let decode = |data| BASE64_STANDARD.decode(data).unwrap_or_default();
        self.attached().map(|file| (file.media_type, decode(file.data))).collect()
    }

    pub(super) fn attached(&self) -> impl Iterator<Item = Attached<'_>> {
        user_blocks(self).filter_map(|block| read(self.api, block).ok()?)
    }
}

pub(super) fn check(request: &Request) -> Verdict {
    user_blocks(request).try_for_each(|block| read(request.api, block).map(drop))?;
    request.files().iter().try_for_each(|(media_type, bytes)| {
        let fits =
            SIGNATURES.iter().any(|(it, start)| it == media_type && bytes.starts_with(start));
        require(fits, "a file must be base64, and match its media type")
    })
}

fn user_blocks(request: &Request) -> impl Iterator<Item = &Value> {
    let messages = request.messages().iter().filter(|message| message["role"] == "user");
    messages.flat_map(|message| list(&message["content"]))
}

/// None for a block that holds no file.
fn read(api: Api, block: &Value) -> Result<Option<Attached<'_>>, String> {
    let (file, is_document) = match (api, string(&block["type"])) {
        (Api::Anthropic, "text" | "tool_result")
        | (Api::OpenaiChat, "text")
        | (Api::OpenaiResponses, "input_text") => return Ok(None),
        (Api::Anthropic, kind @ ("image" | "document")) => {
            let source = &block["source"];
            require(source["type"] == "base64", "source.type must be base64")?;
            let (media_type, data) = (string(&source["media_type"]), string(&source["data"]));
            (Attached { media_type, data }, kind == "document")
        }
        (Api::OpenaiChat, "image_url") => (from_url(&block["image_url"]["url"])?, false),
        (Api::OpenaiChat, "file") => (named(&block["file"])?, true),
        (Api::OpenaiResponses, "input_image") => (from_url(&block["image_url"])?, false),
        (Api::OpenaiResponses, "input_file") => (named(block)?, true),
        (_, kind) => return Err(format!("a {kind:?} block cannot be in a user's message")),
    };
    require((file.media_type == PDF) == is_document, "the media type does not suit its block")?;
    Ok(Some(file))
}

fn named(file: &Value) -> Result<Attached<'_>, String> {
    require(string(&file["filename"]).ends_with(".pdf"), "filename must end in .pdf")?;
    from_url(&file["file_data"])
}

fn from_url(url: &Value) -> Result<Attached<'_>, String> {
    let parts = string(url).strip_prefix("data:").and_then(|rest| rest.split_once(";base64,"));
    let (media_type, data) = parts.ok_or("a file must be a base64 data URL")?;
    Ok(Attached { media_type, data })
}
