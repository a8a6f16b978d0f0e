//! Routes requests about settings.

use burnish_workspace::usage;

use crate::protocol::{Reply, SettingsReply, SettingsRequest};
use crate::{Engine, Problem};

impl Engine {
    pub(crate) async fn handle_settings(&self, request: SettingsRequest) -> Result<Reply, Problem> {
        Ok(match request {
            SettingsRequest::Get => {
                let view = self.blocking(|engine| Ok(engine.settings.view()?)).await?;
                Reply::Settings(SettingsReply::Get(view.into()))
            }
            SettingsRequest::Prefer { preferences } => {
                self.blocking(move |engine| Ok(engine.settings.prefer(preferences)?)).await?;
                Reply::Done
            }
            SettingsRequest::Connect(form) => {
                let view = self.settings.connect(&self.client, *form).await?;
                Reply::Settings(SettingsReply::Connect(view.into()))
            }
            SettingsRequest::Models(pick) => {
                let models = self.settings.models(&self.client, pick).await?;
                Reply::Settings(SettingsReply::Models(models))
            }
            SettingsRequest::Local => {
                let servers = self.settings.local_servers(&self.client).await?;
                Reply::Settings(SettingsReply::Local(servers))
            }
            SettingsRequest::Recent => {
                let recent = self.blocking(|engine| Ok(engine.settings.recent_workspaces()));
                Reply::Settings(SettingsReply::Recent(recent.await?))
            }
            SettingsRequest::Storage => {
                let storage = self.blocking(|it| Ok(usage::storage(it.settings.data_folder())));
                Reply::Settings(SettingsReply::Storage(storage.await?))
            }
            SettingsRequest::Forget { id } => {
                self.blocking(move |engine| engine.forget(&id)).await?;
                Reply::Done
            }
            SettingsRequest::Log => {
                let log = self.blocking(|engine| Ok(engine.settings.log().view()));
                Reply::Settings(SettingsReply::Log(log.await?))
            }
        })
    }

    fn forget(&self, id: &str) -> Result<(), Problem> {
        let folder = usage::forget(self.settings.data_folder(), id)?;
        Ok(folder.map_or(Ok(()), |folder| self.settings.forget_workspace(&folder))?)
    }
}
