//! Prepares Tauri's configuration, and has the page embedded afresh whenever it is rebuilt.

use std::path::Path;

const PAGE: &str = "../ui/dist";

fn main() {
    // Tauri watches only the files that it has embedded, and Vite gives each build new names.
    println!("cargo::rerun-if-changed={PAGE}");
    if Path::new(PAGE).join("index.html").exists() {
        tauri_build::build();
    } else {
        println!("cargo::error=the page is not built: use scripts/run, or `npm run build` in ui/");
    }
}
