//! Builds the page for the program to embed, and prepares Tauri's configuration.

use std::error::Error;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

const UI: &str = "../ui";
const SOURCES: [&str; 5] = [
    "src",
    "index.html",
    "vite.config.ts",
    "package-lock.json",
    "../crates/draft/src/traditional.txt",
];

fn main() {
    match build_page() {
        Ok(()) => tauri_build::build(),
        Err(error) => println!("cargo::error=the page could not be built: {error}"),
    }
}

fn build_page() -> Result<(), Box<dyn Error>> {
    SOURCES.iter().for_each(|source| println!("cargo::rerun-if-changed={UI}/{source}"));

    // npm writes this file last, so an install that was cut short is done again.
    let changed = |file| Path::new(UI).join(file).metadata().and_then(|it| it.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        npm(&["ci", "--include=dev", "--no-audit", "--no-fund"].map(OsStr::new))?;
    }
    let page = Path::new(&std::env::var("OUT_DIR")?).join("page");
    let build = ["run", "build", "--", "--emptyOutDir", "--outDir"].map(OsStr::new);
    npm(&[&build[..], &[page.as_os_str()]].concat())?;

    // Tauri would take a Windows path for an address, unless it is canonical.
    let page = page.canonicalize()?.to_string_lossy().replace('\\', r"\\").replace('"', r#"\""#);
    println!(r#"cargo::rustc-env=TAURI_CONFIG={{"build":{{"frontendDist":"{page}"}}}}"#);
    Ok(())
}

fn npm(arguments: &[&OsStr]) -> Result<(), String> {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    // Cargo reads standard output for orders, and shows standard error when the build fails.
    let status = npm.args(arguments).current_dir(UI).stdout(std::io::stderr()).status();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("npm {arguments:?} ended with {status}")),
        Err(error) => Err(format!("it needs Node 20.19 or later, and npm did not start: {error}")),
    }
}
