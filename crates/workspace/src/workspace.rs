//! Opens and closes a workspace, and runs its background thread.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::thread::{self, JoinHandle};

use burnish_draft::Clipping;
use notify::RecommendedWatcher;
use parking_lot::Mutex;
use rusqlite::types::FromSql;
use rusqlite::{ToSql, params};

use crate::catalog::Catalog;
use crate::draft::Slot;
use crate::events::Events;
use crate::folder::Folder;
use crate::former_home::Opening;
use crate::lock::Lock;
use crate::moving::Move;
use crate::reserve::Reserve;
use crate::schedule::{Job, Schedule};
use crate::wire::{DraftEvent, DraftId};
use crate::{Database, Error, home};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Write,
    /// Takes no lock, starts no thread, and writes neither files nor records.
    Read,
}

pub struct Options {
    /// The app's data folder.
    pub data: PathBuf,
    pub access: Access,
    /// One entry for each format of the database, holding the SQL of every crate.
    pub migrations: &'static [&'static [&'static str]],
    /// A query for the drafts that conversations were about, which tell whose some records are.
    pub discussed: Option<&'static str>,
    /// Whether to follow other programs' changes as they happen.
    pub watch: bool,
    /// Is called with locks held, so it must not call the workspace.
    pub sink: crate::events::Sink,
}

pub struct Workspace {
    pub(crate) folder: Folder,
    pub(crate) database: Database,
    pub(crate) reserve: Reserve,
    pub(crate) catalog: Mutex<Catalog>,
    /// Held from a walk of the folder until the catalog has it, so that no rename falls between.
    pub(crate) walking: Mutex<()>,
    /// The drafts that the last replacement changed.
    pub(crate) last_replaced: Mutex<BTreeSet<DraftId>>,
    pub(crate) last_move: Mutex<Option<Move>>,
    /// What was last cut from a draft.
    pub(crate) clipboard: Mutex<Clipping>,
    /// Held only to find a draft's own lock.
    pub(crate) slots: Mutex<HashMap<DraftId, Arc<Mutex<Slot>>>>,
    pub(crate) last_suggestion: AtomicU32,
    pub(crate) last_note: AtomicU32,
    pub(crate) schedule: Arc<Schedule>,
    /// What the watcher has reported and the background thread has not looked at yet.
    pub(crate) reported: Arc<Mutex<HashSet<PathBuf>>>,
    pub(crate) sink: Arc<dyn Fn(DraftEvent) + Send + Sync>,
    events: Arc<Events>,
    background: Mutex<Option<(JoinHandle<()>, Option<RecommendedWatcher>)>>,
    /// None for a reader, and after `close`.
    lock: Mutex<Option<Lock>>,
}

impl Workspace {
    pub fn open(folder: &Path, options: Options) -> Result<Arc<Self>, Error> {
        let Options { data, access, migrations, discussed, watch, sink } = options;
        let folder = Folder::open(folder)?;
        let writes = access == Access::Write;
        let lock = writes.then(|| Lock::take(&data, folder.root())).transpose()?;
        let found = folder.walk("")?;
        let events = Arc::new(Events::new(sink.clone()));
        let opening = Opening { folder: &folder, files: &found.files, discussed };
        let load = || {
            let records = home::database(&data, opening, access)?;
            let database = match access {
                Access::Write => Database::open(&records, migrations, &events)?,
                Access::Read => Database::open_to_read(&records, migrations, &events)?,
            };
            Ok((Catalog::load(database.clone(), access)?, database))
        };
        let reserve = Reserve::in_folder(&data);
        let (mut catalog, database) = match load() {
            // Even opening the records takes a little room.
            Err(Error::Storage { .. }) if writes && reserve.release() => load()?,
            loaded => loaded?,
        };
        catalog.refresh(&folder, found)?;
        let sql = "SELECT (SELECT coalesce(max(id), 0) FROM suggestions),
                          (SELECT coalesce(max(id), 0) FROM notes)";
        let (last_suggestion, last_note) =
            database.with(|db| db.query_row(sql, [], |row| row.try_into()))?;
        let workspace = Arc::new(Self {
            folder,
            database,
            reserve,
            catalog: Mutex::new(catalog),
            walking: Mutex::default(),
            last_replaced: Mutex::default(),
            last_move: Mutex::default(),
            clipboard: Mutex::default(),
            slots: Mutex::default(),
            last_suggestion: AtomicU32::new(last_suggestion),
            last_note: AtomicU32::new(last_note),
            schedule: Arc::new(Schedule::new()),
            reported: Arc::default(),
            sink,
            events,
            background: Mutex::default(),
            lock: Mutex::new(lock),
        });
        if writes {
            workspace.recover()?;
            workspace.start(watch);
        }
        Ok(workspace)
    }

    /// Saves, stops its threads and frees the folder. What cannot be saved stays in the journal.
    pub fn close(&self) -> Result<(), Error> {
        self.schedule.stop();
        let background = self.background.lock().take();
        if let Some((thread, _watcher)) = background {
            // Even if it panicked, the drafts are still to be saved.
            _ = thread.join();
        }
        let saved = self.save_for_leaving();
        let troubled = self.notices().iter().any(|notice| matches!(notice, Error::Storage { .. }));
        if self.is_writing() && !troubled {
            self.database.seal();
        }
        *self.lock.lock() = None;
        saved
    }

    /// The real path of the folder.
    pub fn root(&self) -> &Path {
        self.folder.root()
    }

    /// What the writer should know of: mishaps that stopped nothing.
    pub fn notices(&self) -> Vec<Error> {
        self.events.notices()
    }

    pub fn database(&self) -> &Database {
        &self.database
    }

    /// Keeps a value, such as the id of the open draft, for the next time. A reader keeps none.
    pub fn remember(&self, key: &str, value: Option<impl ToSql>) -> Result<(), Error> {
        if self.is_writing() {
            let sql = "REPLACE INTO remembered VALUES (?, ?)";
            self.database.with(|db| db.execute(sql, params![key, value]))?;
        }
        Ok(())
    }

    pub fn recall<T: FromSql>(&self, key: &str) -> Option<T> {
        let sql = "SELECT value FROM remembered WHERE key = ?";
        self.database.with(|db| db.query_row(sql, [key], |row| row.get(0))).ok()
    }

    pub(crate) fn notice(&self, notice: Error) {
        self.events.notice(notice);
    }

    pub(crate) fn withdraw(&self, notice: &Error) {
        self.events.withdraw(notice);
    }

    pub(crate) fn is_writing(&self) -> bool {
        self.lock.lock().is_some()
    }

    pub(crate) fn check_writing(&self) -> Result<(), Error> {
        if self.is_writing() { Ok(()) } else { Err(Error::NotWriting) }
    }

    fn start(self: &Arc<Self>, watch: bool) {
        let watcher = watch.then(|| self.watch()).transpose().unwrap_or_else(|error| {
            self.notice(Error::NotWatched { detail: error.to_string() });
            None
        });
        let (workspace, schedule) = (Arc::downgrade(self), self.schedule.clone());
        let thread = thread::spawn(move || {
            while let Some(job) = schedule.next()
                && let Some(workspace) = workspace.upgrade()
            {
                match job {
                    // A failure shows in the draft's save state, and is tried again.
                    Job::Save(id) => _ = workspace.save_draft(id),
                    Job::Count(id) => workspace.announce_counts(id),
                    Job::Pause(id) => workspace.pause(id),
                    Job::List => (workspace.sink)(workspace.catalog.lock().listing()),
                    Job::Look => workspace.look(),
                }
            }
        });
        *self.background.lock() = Some((thread, watcher));
    }
}

/// Without `close`, unsaved text waits in the journal, as it does after a crash.
impl Drop for Workspace {
    fn drop(&mut self) {
        self.schedule.stop();
    }
}
