//! Routes requests about rich text, and lends the converter a draft's images.

use burnish_convert::{Chapter, from_html, rich_text};
use burnish_workspace::Workspace;

use super::Answered;
use crate::exchange::picture;
use crate::protocol::{PublishReply, PublishRequest};

pub fn answer(workspace: &Workspace, request: PublishRequest) -> Answered<PublishReply> {
    use {PublishReply as Answer, PublishRequest as Asked};
    Ok(Some(match request {
        Asked::Copy { draft, selection, destination } => {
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
            let pictures = |address: &str| picture(workspace, draft, address);
            Answer::Copy(rich_text(&chapter, range, destination, pictures))
        }
        Asked::Paste { draft, html } => {
            let (text, _) = workspace.texts.around(draft, None)?;
            let syntax = workspace.catalog.path(draft)?.syntax();
            Answer::Paste(from_html(&html, &text, syntax, |data| {
                workspace.pictures.paste(draft, data).ok()
            }))
        }
    }))
}
