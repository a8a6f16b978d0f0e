//! The settings file, as people really leave it.

use super::*;
use crate::settings::wire::{Language, TextSize, Theme};

const DARK: Preferences = Preferences {
    language: Language::Zh,
    theme: Theme::Dark,
    tier: Tier::Heavy,
    text_size: TextSize(120),
};

#[test]
fn preferences_and_the_last_workspace_outlast_a_restart() {
    let home = Home::new();
    assert_eq!(home.settings(&[]).last_workspace(), None);
    home.settings(&[]).prefer(DARK).unwrap();
    home.settings(&[]).set_last_workspace(&home.path("文稿 ")).unwrap();
    assert_eq!(home.settings(&[]).view().unwrap().preferences, DARK);
    assert_eq!(home.settings(&[]).last_workspace(), Some(home.path("文稿 ")));
}

#[test]
fn recent_workspaces_are_the_last_ten_that_still_exist_each_once() {
    let home = Home::new();
    let settings = home.settings(&[]);
    for book in (1..=12).chain([5]) {
        let folder = home.path(&book.to_string());
        std::fs::create_dir_all(&folder).unwrap();
        settings.set_last_workspace(&folder).unwrap();
    }
    std::fs::remove_dir(home.path("11")).unwrap();
    let names: Vec<_> = settings.recent_workspaces().into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["5", "12", "10", "9", "8", "7", "6", "4", "3"]);
}

#[test]
fn saving_keeps_what_the_writer_wrote_by_hand() {
    let home =
        Home::with("\u{FEFF}# 我的\r\ntheme = 'light' # by day\r\nprovider = 'ollama' # mine");
    home.settings(&[]).prefer(DARK).unwrap();
    let kept = "\u{FEFF}# 我的\r\ntheme = \"dark\" # by day\r\nprovider = 'ollama' # mine\n";
    assert!(home.read("settings.toml").starts_with(kept), "{}", home.read("settings.toml"));
    assert_eq!(home.settings(&[]).view().unwrap().preferences, DARK);
}

#[test]
fn a_broken_file_is_reported_with_its_cause_and_never_overwritten() {
    for (text, cause) in [
        ("tier = 'light'\ntheme = 'dark", "line 2"),
        ("theme = 'blue'", "blue"),
        ("text_size = 17", "from 80 to 200"),
        ("api_key = 'sk-dummy'", "api_key"),
    ] {
        let home = Home::with(text);
        let settings = home.settings(&[]);
        for error in [settings.view().unwrap_err(), settings.prefer(DARK).unwrap_err()] {
            let error = error.to_string();
            assert!(error.contains("settings.toml") && error.contains(cause), "{error}");
            assert!(!error.contains("sk-dummy"));
        }
        settings.set_last_workspace(&home.path("book")).unwrap();
        assert_eq!(home.read("settings.toml"), text);
    }
}

#[test]
fn a_wrong_provider_or_a_stray_address_is_not_passed_over() {
    for (text, cause) in
        [("provider = 'olama'", "ollama"), ("base_url = 'http://a.test'", "provider")]
    {
        let home = Home::with(text);
        let error =
            home.settings(&[("ANTHROPIC_API_KEY", "dummy")]).offline(Tier::Light).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_key_file_is_reported_without_its_contents() {
    let home = Home::with("provider = 'anthropic'");
    fs::write(home.path("keys.toml"), "keys = 'sk-dummy'").unwrap();
    let error = home.settings(&[]).offline(Tier::Light).unwrap_err().to_string();
    assert!(error.contains("keys.toml") && !error.contains("sk-dummy"), "{error}");
}
