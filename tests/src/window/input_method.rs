//! A real Chinese input method, fcitx5 with pinyin, and keys that go through it.

use std::fs;
use std::path::Path;

use super::{Window, eventually};
use crate::scripted::Scripted;
use crate::{Api, Scratch};

const PROFILE: &str = "\
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=pinyin

[Groups/0/Items/0]
Name=keyboard-us

[Groups/0/Items/1]
Name=pinyin

[GroupOrder]
0=Default
";

impl Window {
    /// Like `on_draft`, with fcitx5 running on the desktop.
    pub async fn with_input_method(scratch: &Scratch, draft: &str, model: &Scripted) -> Window {
        write_profile(&scratch.home());
        let mut environment = scratch.environment(model, Api::Anthropic);
        environment.insert("GTK_IM_MODULE".into(), "fcitx".into());
        let mut window = Window::open(Some(&scratch.workspace().join(draft)), environment).await;
        let log = window.desktop.log();
        window.desktop.spawn("fcitx5", &["--disable=notifications,cloudpinyin"], log.into());
        window.counts(".cm-content", 1).await;
        window
    }

    /// Turns pinyin on for whatever has the focus.
    pub async fn switch_to_pinyin(&self) {
        eventually(async || {
            self.output("fcitx5-remote", &["-o"]);
            let name = self.output("fcitx5-remote", &["-n"]);
            (name.trim() == "pinyin").then_some(()).ok_or(format!("the input method is {name:?}"))
        })
        .await;
    }

    /// Types through the X server, since WebDriver's keys never meet an input method.
    pub fn strike(&self, keys: &str) {
        self.output("xdotool", &["type", "--delay", "30", keys]);
    }

    /// Waits until the box of candidates is shown lower on the screen than `y`, and gives its top.
    pub async fn candidates_below(&self, y: i64) -> i64 {
        eventually(async || {
            let search = ["search", "--onlyvisible", "--name", "Fcitx5 Input Window"];
            let place =
                self.output("xdotool", &[&search[..], &["getwindowgeometry", "--shell"]].concat());
            let top: Option<i64> =
                place.lines().find_map(|line| line.strip_prefix("Y=")?.parse().ok());
            top.filter(|&top| top > y)
                .ok_or(format!("the candidates are at {top:?}, not below {y}"))
        })
        .await
    }

    fn output(&self, program: &str, arguments: &[&str]) -> String {
        let output = self.desktop.command(program).args(arguments).output();
        let output = output.unwrap_or_else(|error| panic!("{program} could not be run: {error}"));
        String::from_utf8_lossy(&output.stdout).into()
    }
}

fn write_profile(home: &Path) {
    let folder = home.join(".config/fcitx5");
    fs::create_dir_all(&folder).expect("the home is writable");
    fs::write(folder.join("profile"), PROFILE).expect("the home is writable");
}
