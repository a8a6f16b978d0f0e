//! The macOS menu bar. Without an Edit menu the clipboard keys do nothing there, and the
//! system's own Quit would end the program before the page has handed over its typing.

use tauri::menu::{Menu, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Wry};

const QUIT: &str = "quit";

pub fn build(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    let quit = MenuItem::with_id(app, QUIT, "Quit Burnish", true, Some("CmdOrCtrl+Q"))?;
    let burnish = SubmenuBuilder::new(app, "Burnish")
        .about(None)
        .separator()
        .services()
        .separator()
        .hide()
        .hide_others()
        .show_all()
        .separator()
        .item(&quit)
        .build()?;
    let edit = SubmenuBuilder::new(app, "Edit")
        .undo()
        .redo()
        .separator()
        .cut()
        .copy()
        .paste()
        .select_all()
        .build()?;
    let window = SubmenuBuilder::new(app, "Window")
        .minimize()
        .maximize()
        .fullscreen()
        .separator()
        .close_window()
        .build()?;
    Menu::with_items(app, &[&burnish, &edit, &window])
}

pub fn choose(app: &AppHandle, event: MenuEvent) {
    if event.id() == QUIT {
        crate::quit::begin(app);
    }
}
