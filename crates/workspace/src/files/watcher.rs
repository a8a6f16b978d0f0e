//! Hears of changes that other programs make. An event only says where to look.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use parking_lot::Mutex;

use super::path::is_hidden;

/// Watches until it is dropped.
pub struct Watcher {
    _source: RecommendedWatcher,
    reported: Arc<Mutex<HashSet<PathBuf>>>,
}

impl Watcher {
    /// Calls `report` whenever there is more to take.
    pub fn start(root: &Path, report: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let reported = Arc::new(Mutex::new(HashSet::new()));
        let (top, heard) = (root.to_owned(), reported.clone());
        let hear = move |event: notify::Result<Event>| {
            let paths = match event {
                Ok(event) if !event.need_rescan() => event.paths,
                _ => vec![top.clone()],
            };
            let paths = paths.iter().filter_map(|path| path.strip_prefix(&top).ok());
            for path in paths.filter(|path| !is_hidden(path)) {
                heard.lock().insert(path.to_owned());
                report();
            }
        };
        // Without the mask, reading a draft would be an event, and looking at it another.
        let config =
            Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let mut source = RecommendedWatcher::new(hear, config)?;
        source.watch(root, RecursiveMode::Recursive)?;
        Ok(Self { _source: source, reported })
    }

    /// The paths, from the root, that were reported since the last call.
    pub fn take_reported(&self) -> Vec<PathBuf> {
        self.reported.lock().drain().collect()
    }
}
