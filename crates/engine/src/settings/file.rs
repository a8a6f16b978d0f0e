//! `settings.toml`, which the writer may also edit by hand.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use burnish_agent::Tier;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use toml::{Spanned, Table, Value};

use super::{
    Error,
    choice::{self, Choice, filled},
    disk, presets,
    wire::{Language, Preferences, Theme},
};

pub struct SettingsFile(pub PathBuf);

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Saved {
    language: Language,
    theme: Theme,
    tier: Tier,
    provider: Option<String>,
    base_url: Option<String>,
    light_model: Option<String>,
    heavy_model: Option<String>,
    context_tokens: Option<u32>,
}

impl SettingsFile {
    pub fn preferences(&self) -> Result<Preferences, Error> {
        let Saved { language, theme, tier, .. } = parse(&self.0, &disk::read(&self.0)?)?;
        Ok(Preferences { language, theme, tier })
    }

    pub fn choice(&self) -> Result<Option<Choice>, Error> {
        let saved: Saved = parse(&self.0, &disk::read(&self.0)?)?;
        saved.choice().map_err(|error| Error::bad(self.0.display(), error))
    }

    pub fn set_preferences(&self, preferences: Preferences) -> Result<(), Error> {
        let Preferences { language, theme, tier } = preferences;
        self.update(|saved| Saved { language, theme, tier, ..saved })
    }

    /// What is the provider's default is left out, so that it follows later releases.
    pub fn set_choice(&self, choice: &Choice) -> Result<(), Error> {
        let preset = choice.preset;
        let named =
            choice.light_model != preset.light_model || choice.heavy_model != preset.heavy_model;
        self.update(|saved| Saved {
            provider: Some(preset.id.clone()),
            base_url: Some(choice.base_url.clone()).filter(|_| !choice.is_at_own_address()),
            light_model: choice.light_model.clone().filter(|_| named),
            heavy_model: choice.heavy_model.clone().filter(|_| named),
            context_tokens: choice.context_tokens,
            ..saved
        })
    }

    /// Touches only the values that change, so the writer's comments stay.
    fn update(&self, change: impl FnOnce(Saved) -> Saved) -> Result<(), Error> {
        let mut text = disk::read(&self.0)?;
        let old: BTreeMap<Spanned<String>, Spanned<Value>> = parse(&self.0, &text)?;
        let mut new = Table::try_from(change(parse(&self.0, &text)?))
            .map_err(|error| Error::bad(self.0.display(), error))?;
        let mut old = Vec::from_iter(old);
        old.sort_by_key(|(key, _)| key.span().start);
        for (key, before) in old.iter().rev() {
            match new.remove(key.get_ref()) {
                Some(value) if value == *before.get_ref() => {}
                Some(value) => text.replace_range(before.span(), &value.to_string()),
                None => text.replace_range(key.span().start..before.span().end, ""),
            }
        }
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        disk::write(&self.0, &format!("{text}{new}"))
    }
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    toml::from_str(text).map_err(|error| {
        let line = disk::line_of(&error, text);
        Error::bad(path.display(), format!("line {line}: {}", error.message()))
    })
}

impl Saved {
    fn choice(self) -> Result<Option<Choice>, Error> {
        let address = filled(self.base_url.as_deref());
        let Some(provider) = filled(self.provider.as_deref()) else {
            // Ignoring the address could send the text to a provider that the writer meant to avoid.
            return address
                .map_or(Ok(None), |_| Err(Error::bad("base_url", "it needs a provider")));
        };
        let tokens = |tokens| choice::context_tokens(Some(tokens), "context_tokens");
        Ok(Some(Choice {
            light_model: filled(self.light_model.as_deref()).map(str::to_owned),
            heavy_model: filled(self.heavy_model.as_deref()).map(str::to_owned),
            context_tokens: self.context_tokens.map(tokens).transpose()?,
            ..Choice::new(presets::by_id(provider)?, address, "base_url")?
        }))
    }
}
