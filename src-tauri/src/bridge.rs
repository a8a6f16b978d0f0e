//! The page's two commands: requests in, one channel of events out.

use std::sync::Arc;

use burnish_engine::draft::markdown::is_safe_link;
use burnish_engine::protocol::{Event, Reply, Request, ShellReply, ShellRequest};
use burnish_engine::{Engine, EngineError, Problem};
use parking_lot::Mutex;
use tauri::ipc::Channel;
use tauri::{Manager, State, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use tokio::sync::oneshot;

/// Where events go: to the page that subscribed last, so a reloaded page takes over.
#[derive(Clone, Default)]
pub struct Page(Arc<Mutex<Option<Channel<Event>>>>);

impl Page {
    pub fn send(&self, event: Event) {
        let channel = self.0.lock().clone();
        if let Some(channel) = channel {
            // This fails only when the page is gone, and the next one asks for everything afresh.
            let _ = channel.send(event);
        }
    }
}

#[tauri::command]
pub fn subscribe(page: State<'_, Page>, events: Channel<Event>) {
    page.0.lock().replace(events);
}

#[tauri::command]
pub async fn request(
    window: WebviewWindow,
    engine: State<'_, Engine>,
    request: Request,
) -> Result<Reply, Problem> {
    match request {
        Request::Shell(ShellRequest::PickFolder) => {
            Ok(Reply::Shell(ShellReply::PickFolder(pick_folder(&window).await)))
        }
        Request::Shell(ShellRequest::OpenLink { url }) => {
            open_link(url)?;
            Ok(Reply::Done)
        }
        Request::Shell(ShellRequest::Quit) => {
            crate::quit::finish(window.app_handle()).await?;
            Ok(Reply::Done)
        }
        request => engine.handle(request).await,
    }
}

async fn pick_folder(window: &WebviewWindow) -> Option<String> {
    let mut picker = window.dialog().file().set_parent(window);
    // GTK would start in Recent, where a typed path cannot be opened.
    if cfg!(target_os = "linux")
        && let Ok(home) = window.path().home_dir()
    {
        picker = picker.set_directory(home);
    }
    let (answer, answered) = oneshot::channel();
    picker.pick_folder(|folder| {
        let _ = answer.send(folder);
    });
    Some(answered.await.ok()??.to_string())
}

fn open_link(url: String) -> Result<(), EngineError> {
    if !is_safe_link(&url) {
        return Err(EngineError::BadLink { detail: url });
    }
    tauri_plugin_opener::open_url(&url, None::<&str>)
        .map_err(|error| EngineError::BadLink { detail: error.to_string() })
}
