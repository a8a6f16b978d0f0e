//! Servers on the writer's own computer: which are running, and how much their models hold.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use burnish_llm::{Client, Model};
use futures_util::future::join_all;
use tokio::time::timeout;

use super::choice::{Choice, can_write, is_relayed};
use super::wire::LocalServer;
use super::{Error, Settings, disk};

/// One that is running answers at once, and the writer is waiting.
const PATIENCE: Duration = Duration::from_secs(3);

impl Settings {
    /// No key is sent, since anything may be listening on those ports.
    pub async fn local_servers(&self, client: &Client) -> Result<Vec<LocalServer>, Error> {
        let probes = self.environment.local_servers()?.into_iter().map(|choice| async move {
            let server = choice.server(None).ok()?;
            let mut models = timeout(PATIENCE, client.models(&server)).await.ok()?.ok()?;
            models.retain(|model| can_write(model) && !is_relayed(model));
            let (provider, name) = (choice.preset.id.clone(), choice.preset.name.clone());
            Some(LocalServer { provider, name, base_url: choice.base_url, models })
        });
        Ok(join_all(probes).await.into_iter().flatten().collect())
    }

    /// The window that the server gives the model now, or else gave it last time: a server
    /// unloads an idle model, and then cannot say. A size that the writer set is kept if it fits.
    pub(super) async fn window(
        &self,
        client: &Client,
        choice: &Choice,
        model: &Model,
    ) -> Option<u32> {
        let runner = choice.preset.runner?;
        let name = format!("{} {}", model.base_url, model.name);
        let mut known = self.known_windows();
        let Ok(Some(tokens)) = timeout(PATIENCE, client.window(model, runner)).await else {
            return choice.context_tokens.or(known.get(&name).copied());
        };
        // Forgetting costs only a cautious guess next time, which is no reason to fail a round.
        if known.insert(name, tokens) != Some(tokens) {
            disk::write_toml(&self.windows_file(), &known).ok();
        }
        Some(choice.context_tokens.map_or(tokens, |set| set.min(tokens)))
    }

    fn known_windows(&self) -> BTreeMap<String, u32> {
        let text = disk::read(&self.windows_file()).unwrap_or_default();
        toml::from_str(&text).unwrap_or_default()
    }

    fn windows_file(&self) -> PathBuf {
        self.data.join("context-sizes.toml")
    }
}
