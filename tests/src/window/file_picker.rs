//! The system's file picker, which is a window of its own and out of WebDriver's reach.

use std::path::Path;

use super::{Window, eventually};

const TITLE: &str = "^(Open|Save) File$";

impl Window {
    /// Waits for the picker, types a path into it, and confirms.
    pub async fn choose_file(&self, file: &Path) {
        let xdotool = |arguments: &[&str]| {
            let output = self.desktop.command("xdotool").args(arguments).output();
            let output = output.expect("xdotool runs");
            output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
        };
        let shown = || xdotool(&["search", "--onlyvisible", "--name", TITLE]);
        eventually(async || {
            let has_focus = shown().is_some() && shown() == xdotool(&["getactivewindow"]);
            has_focus.then_some(()).ok_or("no picker has the focus".into())
        })
        .await;
        let saves =
            xdotool(&["getactivewindow", "getwindowname"]).is_some_and(|it| it.contains("Save"));
        let confirm = if saves { "alt+s" } else { "alt+o" };
        self.press_natively(&["ctrl+l", "ctrl+a"]);
        xdotool(&["type", &file.to_string_lossy()]).expect("the path can be typed");
        // GTK confirms nothing until it has looked the name up. Unlike Enter, its button's key
        // does nothing in the page if it is pressed once too often.
        eventually(async || {
            if shown().is_none() {
                return Ok(());
            }
            self.press_natively(&[confirm]);
            Err("the picker is still open".into())
        })
        .await;
    }
}
