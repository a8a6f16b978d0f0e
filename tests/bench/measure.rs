//! Runs things by turns, and sums up what they took.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// Runs each of two in turn, so that whatever else the machine is doing falls on both.
pub fn by_turns<T>(
    runs: usize,
    mut ours: impl FnMut() -> T,
    mut beside: impl FnMut() -> T,
) -> (Vec<T>, Vec<T>) {
    (0..runs).map(|_| (ours(), beside())).unzip()
}

pub fn median<T>(runs: &[T], figure: impl Fn(&T) -> f64) -> f64 {
    percentile(runs.iter().map(figure), 50)
}

/// By nearest rank, so it is always one of the figures.
pub fn percentile(figures: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() * percent).div_ceil(100) - 1]
}

/// One run of a command that succeeded.
pub struct Run {
    /// From start to exit.
    pub seconds: f64,
    /// Of the processor, for the program and for the system.
    pub cpu_seconds: f64,
    /// The most that was resident.
    pub peak_bytes: f64,
    pub printed: String,
}

/// Runs a command in `folder` with this environment and no other, under GNU time.
pub fn run(
    program: &Path,
    arguments: &[impl AsRef<OsStr>],
    folder: &Path,
    environment: &HashMap<String, String>,
) -> Run {
    let mut command = Command::new("/usr/bin/time");
    command.args(["--format", "\n%M %U %S"]).arg(program).args(arguments);
    command.current_dir(folder).env_clear().envs(environment).stdin(Stdio::null());
    let start = Instant::now();
    let output = command.output().expect("GNU time is installed");
    let seconds = start.elapsed().as_secs_f64();

    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{} failed:\n{printed}\n{errors}", program.display());
    let figures = errors.lines().last().unwrap_or_default().split(' ');
    let figures: Vec<f64> = figures.filter_map(|figure| figure.parse().ok()).collect();
    let [kibibytes, user, system] = figures[..] else { panic!("time printed {errors}") };
    Run { seconds, cpu_seconds: user + system, peak_bytes: kibibytes * 1024.0, printed }
}
