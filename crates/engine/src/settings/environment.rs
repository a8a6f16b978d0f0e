//! The environment's overrides of the settings file.

use std::collections::HashMap;

use burnish_llm::Api;
use serde::{Deserialize, de::value::StrDeserializer};

use super::{
    Error,
    choice::{self, Choice},
    presets,
};

pub const HOME: &str = "BURNISH_HOME";
pub const API_KEY: &str = "BURNISH_API_KEY";
const API: &str = "BURNISH_API";
const BASE_URL: &str = "BURNISH_BASE_URL";
const LIGHT_MODEL: &str = "BURNISH_LIGHT_MODEL";
const HEAVY_MODEL: &str = "BURNISH_HEAVY_MODEL";
const CONTEXT_TOKENS: &str = "BURNISH_CONTEXT_TOKENS";

pub struct Environment(pub HashMap<String, String>);

impl Environment {
    pub fn get(&self, variable: &str) -> Option<&str> {
        choice::filled(self.0.get(variable).map(String::as_str))
    }

    /// The choice in force, given the one in the file.
    pub fn over(&self, saved: Option<Choice>) -> Result<Option<Choice>, Error> {
        let context_tokens = self
            .get(CONTEXT_TOKENS)
            .map(|tokens| choice::context_tokens(tokens.parse().ok(), CONTEXT_TOKENS))
            .transpose()?;
        let model = |variable| self.get(variable).map(str::to_owned);
        Ok(self.provider(saved)?.map(|choice| Choice {
            light_model: model(LIGHT_MODEL).or(choice.light_model),
            heavy_model: model(HEAVY_MODEL).or(choice.heavy_model),
            context_tokens: context_tokens.or(choice.context_tokens),
            ..choice
        }))
    }

    /// What the file says of one server is kept only while the environment names no other.
    fn provider(&self, saved: Option<Choice>) -> Result<Option<Choice>, Error> {
        let api = self.api()?;
        let saved = saved.filter(|saved| api.is_none_or(|api| api == saved.preset.api));
        if let Some(address) = self.get(BASE_URL) {
            let api = api.or(saved.as_ref().map(|saved| saved.preset.api)).ok_or_else(|| {
                Error::bad(
                    API,
                    format!("with {BASE_URL} it must be set to anthropic or openai-chat"),
                )
            })?;
            let url =
                burnish_llm::base_url(api, address).map_err(|why| Error::bad(BASE_URL, why))?;
            return match saved.filter(|saved| saved.base_url == url) {
                Some(saved) => Ok(Some(saved)),
                None => Choice::new(presets::at(api, &url), Some(&url), BASE_URL).map(Some),
            };
        }
        let preset = match api {
            _ if saved.is_some() => return Ok(saved),
            Some(Api::Anthropic) => Some(presets::by_id("anthropic")?),
            // Many vendors speak it, and a guess would hand the key to the wrong one.
            Some(Api::OpenaiChat) => {
                return Err(Error::bad(
                    BASE_URL,
                    format!("it must be set when {API} is openai-chat"),
                ));
            }
            None => presets::all().find(|preset| {
                preset.key_variable.as_ref().is_some_and(|variable| self.get(variable).is_some())
            }),
        };
        preset.map(|preset| Choice::new(preset, None, BASE_URL)).transpose()
    }

    fn api(&self) -> Result<Option<Api>, Error> {
        let parse = |name| Api::deserialize(StrDeserializer::<serde::de::value::Error>::new(name));
        self.get(API).map(parse).transpose().map_err(|error| Error::bad(API, error))
    }
}
