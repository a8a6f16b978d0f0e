//! What a program and all the processes under it use, as Linux counts it.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

const SAMPLE: Duration = Duration::from_millis(25);
/// A caret that blinks takes less than this of one core, in either editor.
const QUIET_SHARE: f64 = 0.05;
const QUIET_FOR: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_mins(2);

pub struct Processes {
    root: String,
    /// Each thread that has been seen, so that one which ends still counts.
    nanoseconds: HashMap<PathBuf, u64>,
}

impl Processes {
    pub fn under(root: String) -> Self {
        Self { root, nanoseconds: HashMap::new() }
    }

    pub fn cpu_seconds(&mut self) -> f64 {
        for thread in self.ids().iter().flat_map(|id| threads(id)) {
            let times = fs::read_to_string(thread.join("schedstat")).unwrap_or_default();
            if let Some(running) = first_number(&times) {
                self.nanoseconds.insert(thread, running);
            }
        }
        self.nanoseconds.values().sum::<u64>() as f64 / 1e9
    }

    /// Waits for a second in which the CPU time all but stands still, and returns when it began.
    pub fn quiet(&mut self) -> Instant {
        let mut samples = vec![(Instant::now(), self.cpu_seconds())];
        loop {
            sleep(SAMPLE);
            let (now, used) = (Instant::now(), self.cpu_seconds());
            if let Some(&(then, before)) = samples.iter().rfind(|(at, _)| now - *at >= QUIET_FOR)
                && used - before < QUIET_SHARE * QUIET_FOR.as_secs_f64()
            {
                return then;
            }
            assert!(now - samples[0].0 < PATIENCE, "the program never came to rest");
            samples.push((now, used));
        }
    }

    /// PSS: a page that several processes share is divided among them.
    pub fn memory_bytes(&self) -> f64 {
        let kibibytes = |id: &String| {
            let sums = fs::read_to_string(format!("/proc/{id}/smaps_rollup")).ok()?;
            first_number(sums.split_once("\nPss:")?.1)
        };
        self.ids().iter().filter_map(kibibytes).sum::<u64>() as f64 * 1024.0
    }

    pub fn ids(&self) -> Vec<String> {
        let (mut ids, mut unvisited) = (Vec::new(), vec![self.root.clone()]);
        while let Some(id) = unvisited.pop() {
            for thread in threads(&id) {
                let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
                unvisited.extend(children.split_whitespace().map(String::from));
            }
            ids.push(id);
        }
        ids
    }
}

/// None for a process that has just ended.
fn threads(id: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten();
    entries.flatten().map(|entry| entry.path()).collect()
}

fn first_number(text: &str) -> Option<u64> {
    text.split_whitespace().next()?.parse().ok()
}
