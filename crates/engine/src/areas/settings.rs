//! Routes requests about settings.

use crate::protocol::{Reply, SettingsReply, SettingsRequest};
use crate::{Engine, Problem};

impl Engine {
    pub(crate) async fn handle_settings(&self, request: SettingsRequest) -> Result<Reply, Problem> {
        Ok(match request {
            SettingsRequest::Get => {
                let view = self.blocking(|engine| Ok(engine.settings.view()?)).await?;
                Reply::Settings(SettingsReply::Get(view))
            }
            SettingsRequest::Prefer { preferences } => {
                self.blocking(move |engine| Ok(engine.settings.prefer(preferences)?)).await?;
                Reply::Done
            }
            SettingsRequest::Connect(form) => {
                let view = self.settings.connect(&self.client, form).await?;
                Reply::Settings(SettingsReply::Connect(view))
            }
        })
    }
}
