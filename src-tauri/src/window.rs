//! The one window, which never leaves the embedded page.

use tauri::webview::NewWindowResponse;
use tauri::window::Color;
use tauri::{AppHandle, Theme, Url, WebviewUrl, WebviewWindowBuilder};

pub fn open(app: &AppHandle) -> tauri::Result<()> {
    let window = WebviewWindowBuilder::new(app, "main", WebviewUrl::default())
        .title("Burnish")
        .inner_size(1360.0, 860.0)
        .min_inner_size(900.0, 600.0)
        .prevent_overflow()
        .center()
        // Tauri's own handler for dropped files would swallow the page's drag and drop.
        .disable_drag_drop_handler()
        .on_navigation(is_embedded)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_document_title_changed(|window, title| {
            let _ = window.set_title(&title);
        })
        .build()?;
    window.set_background_color(Some(paper(window.theme()?)))
}

/// What shows until the page has drawn itself, in place of a white flash.
fn paper(theme: Theme) -> Color {
    match theme {
        Theme::Dark => Color(0x1f, 0x1d, 0x1a, 0xff),
        _ => Color(0xfd, 0xfb, 0xf7, 0xff),
    }
}

fn is_embedded(url: &Url) -> bool {
    url.scheme() == "tauri" && url.host_str() == Some("localhost")
}
