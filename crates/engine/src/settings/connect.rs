//! Set-up: tries the form's provider for real, and stores it only if it answers.

use std::panic::resume_unwind;

use burnish_agent::Tier;
use burnish_llm::{Client, Effort, Key, Message, Model, Request, ToolSpec};
use serde_json::json;
use tokio::sync::Notify;

use super::{
    Error, Settings,
    choice::{Choice, filled, is_relayed},
    keys, presets,
    wire::{Connect, SettingsView},
};
use crate::Problem;

/// Some providers refuse a cap with no room to think. The trial hangs up long before it.
const TRIAL_TOKENS: u32 = 2048;

impl Settings {
    pub async fn connect(&self, client: &Client, form: Connect) -> Result<SettingsView, Problem> {
        let mut choice = chosen(&form)?;
        let pasted =
            filled(form.key.as_deref()).map(|key| keys::pasted(key, "the key")).transpose()?;
        // The size of the window is not on the form, and is worth keeping for the same server.
        let saved = self.file.choice()?.filter(|saved| saved.base_url == choice.base_url);
        choice.context_tokens = saved.and_then(|saved| saved.context_tokens);
        // An environment that is wrong must fail here, before anything is stored.
        self.choice()?;
        let key = match &pasted {
            Some(key) => Some(key.clone()),
            None => {
                let choice = choice.clone();
                self.off_thread(move |settings| settings.key(&choice)).await?
            }
        };
        if choice.model_name(Tier::Light).is_none() {
            choice.light_model = first_listed(client, &choice, key.clone()).await?;
        }
        let light = choice.model(Tier::Light, key.clone())?;
        let heavy = choice.model(Tier::Heavy, key)?;
        trial(client, &light).await?;
        if heavy.name != light.name {
            trial(client, &heavy).await?;
        }
        let store = move |settings: &Settings| {
            let _writing = settings.writing.lock();
            if let Some(key) = pasted {
                settings.keys.set(&choice.base_url, &key)?;
            }
            settings.file.set_choice(&choice)?;
            settings.view()
        };
        Ok(self.off_thread(store).await?)
    }

    /// The keychain blocks, for as long as its password dialog is open.
    async fn off_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Settings) -> T + Send + 'static,
    ) -> T {
        let settings = self.clone();
        let task = tokio::task::spawn_blocking(move || work(&settings));
        task.await.unwrap_or_else(|error| resume_unwind(error.into_panic()))
    }
}

fn chosen(form: &Connect) -> Result<Choice, Error> {
    let preset = presets::by_id(&form.provider)?;
    let choice = Choice::new(preset, filled(form.base_url.as_deref()), "the address")?;
    // At another address the provider's defaults may not exist, so one named model serves for both.
    let model = |named: &Option<String>, default: &Option<String>| {
        let default = default.as_deref().filter(|_| choice.is_at_own_address());
        filled(named.as_deref()).or(default).map(str::to_owned)
    };
    Ok(Choice {
        light_model: model(&form.light_model, &preset.light_model),
        heavy_model: model(&form.heavy_model, &preset.heavy_model),
        ..choice
    })
}

async fn first_listed(
    client: &Client,
    choice: &Choice,
    key: Option<Key>,
) -> Result<Option<String>, burnish_llm::Error> {
    let names = client.models(&choice.model_named("", key)).await?;
    // LM Studio ships with an embedding model, which cannot write.
    Ok(names.into_iter().find(|name| !name.to_lowercase().contains("embed") && !is_relayed(name)))
}

/// Asks as a round does, with thinking and a tool, and hangs up at the first sign of a reply.
async fn trial(client: &Client, model: &Model) -> Result<(), burnish_llm::Error> {
    let request = Request {
        system: "",
        tools: &[ToolSpec {
            name: "Echo".to_owned(),
            description: "Repeats a word.".to_owned(),
            schema: json!({ "type": "object", "properties": { "word": { "type": "string" } } }),
        }],
        messages: &[Message::User { text: "Say OK.".to_owned() }],
        effort: Effort::Medium,
        max_tokens: TRIAL_TOKENS.min(model.max_output_tokens),
    };
    let answered = Notify::new();
    let mut on_delta = |_| answered.notify_one();
    tokio::select! {
        biased;
        reply = client.stream(model, request, &mut on_delta) => reply.map(drop),
        () = answered.notified() => Ok(()),
    }
}
