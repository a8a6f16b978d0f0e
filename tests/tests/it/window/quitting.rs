//! No way of leaving loses a word.

use std::fs;
use std::path::Path;
use std::process::Command;

use burnish_test_support::skip;
use burnish_tests::scripted::Scripted;
use burnish_tests::window::{Key, Quit, Window, eventually};
use burnish_tests::{Api, Scratch};

use super::{FERRY, ferry, saved};

#[tokio::test]
#[ignore = "needs the window"]
async fn words_typed_just_before_quitting_are_in_the_file_whichever_way_it_ends() {
    let (scratch, model) = (ferry(), Scripted::replies([]));
    let mut window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    let mut expected = FERRY.to_owned();

    for how in [Quit::CloseWindow, Quit::Command, Quit::Signal("TERM"), Quit::Signal("INT")] {
        window.click(".cm-line").await;
        window.chord(&[Key::Control], Key::End).await;
        window.type_text("最后一句").await;
        window.quit(how).await;
        expected += "最后一句";
        assert_eq!(scratch.read("ferry.md"), expected, "after {how:?}");
        window.come_back().await;
    }

    // With the page gone, nothing answers the request to close.
    window.sees(".cm-content", "最后一句").await;
    window.run("location = document.querySelector('link[rel=stylesheet]').href").await;
    window.counts(".cm-content", 0).await;
    window.quit(Quit::CloseWindow).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_draft_that_cannot_be_saved_holds_up_quitting_once_and_is_saved_on_coming_back() {
    let (scratch, model) = (ferry(), Scripted::replies([]));
    let mut window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;

    // Permissions do not stop root, but a folder in the file's place stops anyone.
    let file = scratch.workspace().join("ferry.md");
    window.click(".cm-line").await;
    window.chord(&[Key::Control], Key::End).await;
    fs::remove_file(&file).and_then(|()| fs::create_dir(&file)).unwrap();
    window.type_text("The end.").await;

    window.ask_to_quit(Quit::CloseWindow);
    window.sees(".notices [role=alert]", "ferry.md").await;
    window.sees(".notices [role=alert]", "If you quit again").await;
    window.counts(".status [data-save=failed]", 1).await;
    window.ask_to_quit(Quit::CloseWindow);
    assert_eq!(window.exit_status().await, "1");

    fs::remove_dir(&file).unwrap();
    scratch.write("ferry.md", FERRY);
    window.come_back().await;
    saved(&scratch, "ferry.md", &format!("{FERRY}The end.")).await;
}

/// Holds the drafts and the data folder of a scratch, on a disk that can be filled.
struct SmallDisk<'a>(&'a Path);

impl<'a> SmallDisk<'a> {
    fn under(scratch: &'a Scratch) -> Option<Self> {
        let mount = Command::new("mount")
            .args(["-t", "tmpfs", "-o", "size=16m", "tmpfs"])
            .arg(scratch.root())
            .output();
        let disk = mount.is_ok_and(|done| done.status.success()).then(|| Self(scratch.root()))?;
        fs::create_dir(scratch.home()).unwrap();
        scratch.write("ferry.md", FERRY);
        Some(disk)
    }

    fn fill(&self) {
        assert!(fs::write(self.0.join("filler"), vec![1; 16 << 20]).is_err());
    }
}

impl Drop for SmallDisk<'_> {
    fn drop(&mut self) {
        _ = Command::new("umount").arg("-l").arg(self.0).output();
    }
}

#[tokio::test]
#[ignore = "needs the window"]
async fn words_typed_on_a_full_disk_are_there_after_quitting() {
    let (scratch, model) = (ferry(), Scripted::replies([]));
    let Some(disk) = SmallDisk::under(&scratch) else {
        return skip("a small file system could not be mounted");
    };
    let mut window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    window.click(".cm-line").await;
    window.chord(&[Key::Control], Key::End).await;
    disk.fill();
    window.type_text("The end.").await;
    window.counts(".status [data-save=failed]", 1).await;

    window.ask_to_quit(Quit::CloseWindow);
    window.exit_status().await;
    window.come_back().await;
    saved(&scratch, "ferry.md", &format!("{FERRY}The end.")).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn words_that_cannot_be_kept_hold_up_leaving_and_can_be_saved_elsewhere_or_copied() {
    let (scratch, elsewhere, model) = (ferry(), Scratch::new(&[]), Scripted::replies([]));
    let Some(disk) = SmallDisk::under(&scratch) else {
        return skip("a small file system could not be mounted");
    };
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    window.click(".cm-line").await;
    window.chord(&[Key::Control], Key::End).await;
    fs::remove_file(scratch.home().join("reserve")).ok();
    disk.fill();
    window.type_text("The end.").await;
    let typed = format!("{FERRY}The end.");

    window.open_from_outside(&elsewhere.workspace());
    window.sees(".notices", "they will be lost").await;
    // The window manager is handing over the focus, and can drop a key meanwhile.
    eventually(async || {
        window.ask_to_quit(Quit::CloseWindow);
        let is_held_up = window.run("return document.querySelector('.not-kept') !== null").await;
        (is_held_up == true).then_some(()).ok_or("nothing holds up quitting".into())
    })
    .await;
    window.ask_to_quit(Quit::CloseWindow);
    window.sees(".not-kept", "they will be lost").await;
    window.click(".not-kept [data-action=copy-text]").await;
    window.sees(".toast", "Copied").await;
    assert_eq!(window.clipboard("UTF8_STRING"), typed);
    window.click(".not-kept [data-action=save-copy]").await;
    window.choose_file(&elsewhere.workspace().join("ferry.md")).await;
    window.sees(".toast", "Saved a copy").await;
    assert_eq!(elsewhere.read("ferry.md"), typed);
    // WebDriver takes a window that closes under its click for an error.
    let button = "document.querySelector('[data-action=quit-without-saving]')";
    window.run(&format!("setTimeout(() => {button}.click(), 500)")).await;
    assert_eq!(window.exit_status().await, "1");
}
