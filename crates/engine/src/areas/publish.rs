//! Routes requests about rich text, and lends the converter a draft's images.

use burnish_convert::{Chapter, from_html, rich_text};

use crate::exchange::picture;
use crate::protocol::{PublishReply, PublishRequest, Reply};
use crate::{Engine, Problem};

impl Engine {
    pub(crate) async fn handle_publish(&self, request: PublishRequest) -> Result<Reply, Problem> {
        let workspace = self.workspace()?;
        self.blocking(move |_| {
            Ok(Reply::Publish(match request {
                PublishRequest::Copy { draft, selection, destination } => {
                    let path = workspace.catalog.path(draft)?;
                    let selection = selection.map(|selection| (selection.from, selection.to));
                    let (text, range) = workspace.texts.around(draft, selection)?;
                    let chapter = Chapter {
                        name: path.to_string(),
                        syntax: path.syntax(),
                        text,
                        proposals: Vec::new(),
                        comments: Vec::new(),
                        since: None,
                    };
                    let pictures = |address: &str| picture(&workspace, draft, address);
                    PublishReply::Copy(rich_text(&chapter, range, destination, pictures))
                }
                PublishRequest::Paste { draft, html } => {
                    let (text, _) = workspace.texts.around(draft, None)?;
                    PublishReply::Paste(from_html(
                        &html,
                        &text,
                        workspace.catalog.path(draft)?.syntax(),
                        |data| workspace.pictures.paste(draft, data).ok(),
                    ))
                }
            }))
        })
        .await
    }
}
