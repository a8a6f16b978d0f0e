//! A provider, an address and two models: what the file, the environment or the form picked.

use burnish_agent::Tier;
use burnish_llm::{Key, Model, host, is_loopback};

use super::{
    Error,
    presets::Preset,
    wire::{Connection, KeyPlace},
};

/// With less, the instructions and the tools leave no room for a draft.
const MIN_CONTEXT_TOKENS: u32 = 2048;

#[derive(Clone)]
pub struct Choice {
    pub preset: &'static Preset,
    pub base_url: String,
    pub light_model: Option<String>,
    pub heavy_model: Option<String>,
    pub context_tokens: Option<u32>,
}

impl Choice {
    /// `source` names where the address came from, for the error.
    pub fn new(
        preset: &'static Preset,
        address: Option<&str>,
        source: &str,
    ) -> Result<Self, Error> {
        let address = address
            .or(preset.base_url.as_deref())
            .ok_or_else(|| Error::bad(source, "the server's address must be given"))?;
        let base_url =
            burnish_llm::base_url(preset.api, address).map_err(|why| Error::bad(source, why))?;
        Ok(Self { preset, base_url, light_model: None, heavy_model: None, context_tokens: None })
    }

    pub fn is_at_own_address(&self) -> bool {
        self.preset.base_url.as_ref() == Some(&self.base_url)
    }

    /// Who receives the text. Away from a provider's own address, only the host is known.
    pub fn name(&self) -> String {
        if self.is_at_own_address() { self.preset.name.clone() } else { host(&self.base_url) }
    }

    /// A single named model serves both tiers.
    pub fn model_name(&self, tier: Tier) -> Option<&String> {
        let (own, other, default) = match tier {
            Tier::Light => (&self.light_model, &self.heavy_model, &self.preset.light_model),
            Tier::Heavy => (&self.heavy_model, &self.light_model, &self.preset.heavy_model),
        };
        [own, other, default].into_iter().find_map(Option::as_ref)
    }

    pub fn model(&self, tier: Tier, key: Option<Key>) -> Result<Model, Error> {
        if key.is_none() && self.preset.needs_key && self.is_at_own_address() {
            return Err(Error::NoKey { provider: self.name() });
        }
        let name =
            self.model_name(tier).ok_or_else(|| Error::NoModelNamed { provider: self.name() })?;
        Ok(self.model_named(name, key))
    }

    pub fn model_named(&self, name: &str, key: Option<Key>) -> Model {
        let (context_tokens, dialect) = self.preset.traits(name);
        let context_tokens = self.context_tokens.unwrap_or(context_tokens);
        let mut dialect = dialect.clone();
        dialect.first_party &= self.is_at_own_address();
        Model {
            provider: self.name(),
            api: self.preset.api,
            base_url: self.base_url.clone(),
            key,
            name: name.to_owned(),
            context_tokens,
            max_output_tokens: self.preset.max_output_tokens.min(context_tokens / 4),
            dialect,
        }
    }

    pub fn view(&self, key: Option<KeyPlace>) -> Connection {
        let model = |tier| self.model_name(tier).cloned().unwrap_or_default();
        Connection {
            provider: self.preset.id.clone(),
            name: self.name(),
            base_url: self.base_url.clone(),
            local: is_loopback(&self.base_url)
                && ![Tier::Light, Tier::Heavy].into_iter().any(|tier| is_relayed(&model(tier))),
            light_model: model(Tier::Light),
            heavy_model: model(Tier::Heavy),
            key,
        }
    }
}

/// Ollama lists its cloud models beside the local ones, and passes the text on to them.
pub fn is_relayed(model: &str) -> bool {
    model.ends_with(":cloud") || model.ends_with("-cloud")
}

pub fn context_tokens(tokens: Option<u32>, source: &str) -> Result<u32, Error> {
    tokens.filter(|&tokens| tokens >= MIN_CONTEXT_TOKENS).ok_or_else(|| {
        Error::bad(source, format!("it must be a whole number, {MIN_CONTEXT_TOKENS} or more"))
    })
}

/// A field left blank is a field left out.
pub fn filled(field: Option<&str>) -> Option<&str> {
    field.map(str::trim).filter(|text| !text.is_empty())
}
