//! The wire formats. Each writes a request and decodes its stream, and does no IO.

mod anthropic;
mod chat;
mod responses;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Model, Request, decode::Decoder};

/// A wire format, by the name that it has in settings and in stored replies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Api {
    Anthropic,
    OpenaiChat,
    OpenaiResponses,
}

impl Api {
    pub(crate) fn format(self) -> Format {
        match self {
            Self::Anthropic => anthropic::FORMAT,
            Self::OpenaiChat => chat::FORMAT,
            Self::OpenaiResponses => responses::FORMAT,
        }
    }
}

pub struct Format {
    /// Under the base address: where a request goes, and where the models are listed.
    pub path: &'static str,
    pub models_path: &'static str,
    pub headers: fn(&Model) -> Vec<(&'static str, String)>,
    pub body: fn(&Model, &Request) -> Value,
    pub decoder: fn() -> Box<dyn Decoder>,
}
