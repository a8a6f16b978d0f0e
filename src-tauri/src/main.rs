//! `burnish-desktop`: the engine behind a window. No rule about drafts or models lives here.

// Or Windows would open a console beside the window.
#![windows_subsystem = "windows"]

mod bridge;
mod clipboard;
#[cfg(target_os = "linux")]
mod dropping;
#[cfg(target_os = "linux")]
mod graphics;
mod handover;
mod menu;
mod pickers;
mod quit;
#[cfg(target_os = "linux")]
mod repainting;
mod window;

use std::error::Error;
use std::path::{PathBuf, absolute};
use std::process::ExitCode;

use burnish_engine::settings::Settings;
use burnish_engine::{Engine, Host};
use clap::Parser;
use tauri::utils::config::AppDirectoriesOverride;
use tauri_plugin_window_state::StateFlags;

use crate::bridge::Page;

/// Opens the Burnish window.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A folder of drafts, or one draft in its folder [default: the folder that was open last]
    #[arg(value_name = "FOLDER | FILE")]
    path: Option<PathBuf>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "WebKitGTK takes its orders only from the environment")]
    // SAFETY: no other thread has started yet.
    unsafe {
        graphics::prepare();
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_large_blocks();
    run(arguments).unwrap_or_else(|error| {
        eprintln!("burnish-desktop: {error}");
        ExitCode::FAILURE
    })
}

/// Left to itself, glibc keeps the memory of each passing copy of a novel, for every thread.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn return_large_blocks() {
    #[expect(unsafe_code, reason = "the allocator has no other switch")]
    // SAFETY: it takes two numbers, and no other thread has started yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}

fn run(arguments: Arguments) -> Result<ExitCode, Box<dyn Error>> {
    #[cfg(target_os = "linux")]
    if !graphics::has_display() {
        return Err("there is no display to open a window on; `burnish` works in a terminal".into());
    }
    let launch = arguments.path.map(absolute).transpose()?;
    let settings = Settings::from_environment()?;
    settings.log().start("window");

    // The window's size and the webview's own files go wherever BURNISH_HOME sends the rest.
    let mut context = tauri::generate_context!();
    let data = absolute(settings.data_folder())?;
    context.config_mut().app.app_directories_override =
        Some(AppDirectoriesOverride::Root(data.join("window")));

    let page = Page::default();
    let engine = Engine::new(settings, Host::Window { launch }, {
        let page = page.clone();
        move |event| page.send(event)
    });

    let remembered = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    let app = tauri::Builder::default()
        .plugin(handover::from_later_launches(&data))
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_window_state::Builder::new().with_state_flags(remembered).build())
        .manage(engine)
        .manage(page)
        .manage(quit::Quitting::default())
        .on_menu_event(menu::choose)
        // With no permission granted, these two are all that the page can call.
        .invoke_handler(tauri::generate_handler![bridge::request, bridge::subscribe])
        .build(context)?;
    #[cfg(unix)]
    quit::on_signals(app.handle())?;
    window::open(app.handle())?;
    Ok(quit::run_until_exit(app))
}
