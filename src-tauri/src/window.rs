//! The one window, which never leaves the embedded page.

use burnish_engine::settings::wire;
use tauri::webview::NewWindowResponse;
use tauri::window::Color;
use tauri::{AppHandle, Theme, Url, Webview, WebviewUrl, WebviewWindow, WebviewWindowBuilder};

pub fn open(app: &AppHandle) -> tauri::Result<()> {
    #[cfg(target_os = "linux")]
    steady_the_caret();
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
    #[cfg(target_os = "linux")]
    offer_keys_to_the_page_first(&window.gtk_window()?);
    #[cfg(target_os = "linux")]
    crate::dropping::watch(&window)?;
    #[cfg(target_os = "linux")]
    crate::repainting::watch(&window)?;
    // Not the whole window's: GTK's menu bar lies on that, in its own theme's ink.
    AsRef::<Webview>::as_ref(&window).set_background_color(Some(paper(window.theme()?)))
}

pub fn set_theme(window: &WebviewWindow, theme: wire::Theme) -> tauri::Result<()> {
    window.set_theme(match theme {
        wire::Theme::System => None,
        wire::Theme::Light => Some(Theme::Light),
        wire::Theme::Dark => Some(Theme::Dark),
    })
}

/// GTK's own fields stop blinking when they are left alone. WebKit's would go on for ever, and
/// when told not to blink it spins a timer instead, so it is given a blink that lasts a week.
#[cfg(target_os = "linux")]
fn steady_the_caret() {
    use gtk::prelude::GtkSettingsExt;

    if let Some(settings) = gtk::Settings::default() {
        settings.set_gtk_cursor_blink_time(7 * 24 * 60 * 60 * 1000);
    }
}

/// As macOS does. GTK would give a menu its shortcut ahead of the input method, and whatever has
/// the focus. WebKit sends a key here again if the page leaves it alone.
#[cfg(target_os = "linux")]
fn offer_keys_to_the_page_first(window: &gtk::ApplicationWindow) {
    use gtk::prelude::{GtkWindowExt, WidgetExt};

    window.connect_key_press_event(|window, key| {
        if !window.propagate_key_event(key) {
            window.activate_key(key);
        }
        gtk::glib::Propagation::Stop
    });
}

/// What shows until the page has drawn itself, in place of a white flash.
fn paper(theme: Theme) -> Color {
    match theme {
        Theme::Dark => Color(0x1f, 0x1d, 0x1a, 0xff),
        _ => Color(0xfd, 0xfb, 0xf7, 0xff),
    }
}

fn is_embedded(url: &Url) -> bool {
    let (scheme, host) =
        if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
    url.scheme() == scheme && url.host_str() == Some(host)
}
