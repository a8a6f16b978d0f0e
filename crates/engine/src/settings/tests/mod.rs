//! What the tests share: a scratch home, which also keeps them away from the real keychain.

mod connecting;
mod overriding;
mod pricing;
mod saving;

use std::fs;

use tempfile::TempDir;

use super::*;

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(settings: &str) -> Self {
        let home = Self::new();
        fs::write(home.path("settings.toml"), settings).unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn settings(&self, variables: &[(&str, &str)]) -> Settings {
        let scratch = [(HOME, self.0.path().to_str().unwrap()), ("BURNISH_LOCAL_SERVERS", "none")];
        let pairs = scratch.iter().chain(variables);
        Settings::new(pairs.map(|&(name, value)| (name.into(), value.into())).collect()).unwrap()
    }
}

impl Settings {
    /// The model, with no server asked.
    fn offline(&self, tier: Tier) -> Result<Model, Error> {
        self.configured(tier).map(|(_, model)| model)
    }
}

fn key_of(settings: &Settings) -> Option<String> {
    settings.offline(Tier::Light).unwrap().key.map(|key| key.reveal().to_owned())
}

fn names(settings: &Settings) -> [String; 2] {
    [Tier::Light, Tier::Heavy].map(|tier| settings.offline(tier).unwrap().name)
}
