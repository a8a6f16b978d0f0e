//! Hands the page the files that are dropped on it. WebKitGTK gives it only their addresses.
//!
//! Tauri's own handler would take a link that is dragged from a browser, too.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use burnish_engine::protocol::{DroppedFile, Event, ShellEvent};
use gtk::prelude::*;
use gtk::{gdk, gio, glib};
use tauri::async_runtime::spawn_blocking;
use tauri::{Manager, WebviewWindow};

use crate::bridge::Page;

/// For all the files of one drop. Attachments and images have lower limits of their own.
const LIMIT_MB: u32 = 50;

pub fn watch(window: &WebviewWindow) -> tauri::Result<()> {
    let page = window.state::<Page>().inner().clone();
    window.with_webview(move |webview| {
        let (view, addresses) = (webview.inner(), gdk::Atom::intern("text/uri-list"));
        let dragged = Rc::new(RefCell::new(Vec::new()));
        // WebKit asks for the addresses as a drag enters.
        let entering = Rc::clone(&dragged);
        view.connect_drag_data_received(move |_, _, _, _, data, _, _| {
            if data.target() == addresses {
                let files =
                    data.uris().into_iter().filter_map(|uri| glib::filename_from_uri(&uri).ok());
                entering.replace(files.map(|(path, _)| path).collect());
            }
        });
        view.connect_drag_drop(move |_, drag, x, y, time| {
            let paths: Vec<PathBuf> = dragged.take();
            // A drag that began in the page could name any file.
            let is_foreign = drag.drag_get_source_widget().is_none();
            if paths.is_empty() || !is_foreign || !drag.list_targets().contains(&addresses) {
                return false;
            }
            drag.drag_finish(true, false, time);
            let page = page.clone();
            spawn_blocking(move || {
                page.send(Event::Shell(ShellEvent::Dropped { x, y, files: read_all(&paths) }));
            });
            true
        });
    })
}

fn read_all(paths: &[PathBuf]) -> Vec<DroppedFile> {
    let mut room = u64::from(LIMIT_MB) * 1_000_000;
    let dropped = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match read(path, room) {
            Ok(bytes) => {
                room -= bytes.len() as u64;
                let media_type = gio::content_type_guess(Some(path), &bytes[..]).0.into();
                DroppedFile::Read { name, media_type, data: glib::base64_encode(&bytes).into() }
            }
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                DroppedFile::TooLarge { name, limit_mb: LIMIT_MB }
            }
            Err(_) => DroppedFile::Unreadable { name },
        }
    };
    paths.iter().map(dropped).collect()
}

fn read(path: &Path, room: u64) -> io::Result<Vec<u8>> {
    let entry = path.metadata()?;
    // Opening a pipe would wait for ever.
    if !entry.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    if entry.len() > room {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(room).read_to_end(&mut bytes)?;
    Ok(bytes)
}
