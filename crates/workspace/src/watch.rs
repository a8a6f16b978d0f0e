//! Hears of changes that other programs make. An event only says where to look.

use std::path::{Path, PathBuf};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::path::{is_hidden, slashed};
use crate::schedule::{Job, Pace};
use crate::wire::DraftId;
use crate::{DraftPath, Error, Workspace};

/// Long enough for an editor that empties a file and then fills it to finish.
const AFTER_EVENT: Pace = Pace::millis(150, 2_000);

impl Workspace {
    pub(crate) fn watch(&self) -> notify::Result<RecommendedWatcher> {
        let root = self.root().to_owned();
        let (reported, schedule) = (self.reported.clone(), self.schedule.clone());
        let report = move |event: notify::Result<Event>| {
            let paths = match event {
                Ok(event) if !event.need_rescan() => event.paths,
                _ => vec![root.clone()],
            };
            let paths = paths.iter().filter_map(|path| path.strip_prefix(&root).ok());
            for path in paths.filter(|path| !is_hidden(path)) {
                reported.lock().insert(path.to_owned());
                schedule.ask(Job::Look, AFTER_EVENT);
            }
        };
        // Without the mask, reading a draft would be an event, and looking at it another.
        let config =
            Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(report, config)?;
        watcher.watch(self.root(), RecursiveMode::Recursive)?;
        Ok(watcher)
    }

    pub(crate) fn look(&self) {
        let paths: Vec<PathBuf> = self.reported.lock().drain().collect();
        let rearranged = paths.iter().any(|path| self.may_change_the_list(path));
        if rearranged && let Err(error) = self.rescan() {
            self.notice(error);
        }
        let ids = match rearranged {
            true => self.slots.lock().keys().copied().collect(),
            false => paths.iter().filter_map(|path| self.draft_at(path)).collect::<Vec<_>>(),
        };
        for id in ids {
            // Drafts that are not in memory catch up when they are next used.
            let in_memory = self.slot(id).lock().draft.is_some();
            if in_memory && let Err(error) = self.with_draft(id, |_| Ok::<_, Error>(())) {
                self.notice(error);
            }
        }
    }

    fn may_change_the_list(&self, path: &Path) -> bool {
        let is_file = self.root().join(path).is_file();
        match self.draft_at(path) {
            Some(id) => is_file != self.catalog.lock().status(id).on_disk,
            None => !is_file || slashed(path).and_then(DraftPath::new).is_some(),
        }
    }

    fn draft_at(&self, path: &Path) -> Option<DraftId> {
        self.catalog.lock().id(&DraftPath::new(slashed(path)?)?)
    }
}
