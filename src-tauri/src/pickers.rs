//! The system's dialogs for choosing a folder or a file. Each gives nothing if it is cancelled.

use burnish_engine::workspace::DraftPath;
use tauri::{Manager, WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};
use tokio::sync::oneshot;

type Answer = Box<dyn FnOnce(Option<FilePath>) + Send>;

/// Kinds that cannot be read can be chosen too, so that the writer learns what to do with them.
const WORD_ENDINGS: [&str; 5] = ["docx", "doc", "wps", "odt", "rtf"];

pub async fn folder(window: &WebviewWindow) -> Option<String> {
    ask(|answer| picker(window).pick_folder(answer)).await
}

pub async fn file(window: &WebviewWindow, drafts: bool, word: bool) -> Option<String> {
    let word = WORD_ENDINGS.into_iter().filter(|_| word);
    let endings: Vec<_> = word.chain(DraftPath::ENDINGS.into_iter().filter(|_| drafts)).collect();
    ask(|answer| only(picker(window), &endings).pick_file(answer)).await
}

pub async fn save_path(window: &WebviewWindow, name: &str, extension: String) -> Option<String> {
    let picker = picker(window).set_file_name(format!("{name}.{extension}"));
    ask(|answer| only(picker, &[&extension]).save_file(answer)).await
}

fn picker(window: &WebviewWindow) -> FileDialogBuilder<Wry> {
    let picker = window.dialog().file().set_parent(window);
    match window.path().home_dir() {
        // GTK would start in Recent, where a typed path cannot be opened.
        Ok(home) if cfg!(target_os = "linux") => picker.set_directory(home),
        _ => picker,
    }
}

fn only(picker: FileDialogBuilder<Wry>, extensions: &[&str]) -> FileDialogBuilder<Wry> {
    // GTK's filters heed the letter case.
    let capitals: Vec<_> = extensions.iter().map(|it| it.to_uppercase()).collect();
    let shown: Vec<_> =
        extensions.iter().copied().chain(capitals.iter().map(String::as_str)).collect();
    picker.add_filter(extensions.join(", "), &shown)
}

async fn ask(show: impl FnOnce(Answer)) -> Option<String> {
    let (answer, answered) = oneshot::channel();
    show(Box::new(|path| drop(answer.send(path))));
    Some(answered.await.ok()??.to_string())
}
