//! Every screen and dialog, as axe-core judges it in both themes.

use burnish_tests::scripted::{Scripted, fail, reply, say, think};
use burnish_tests::window::{Key, Window};
use burnish_tests::word::Editor;
use burnish_tests::{Api, Scratch};
use serde_json::json;

use super::FERRY;

/// Gathers the findings of a whole walk, so that one run shows them all.
struct Tour<'a> {
    window: &'a Window,
    found: Vec<String>,
}

impl Tour<'_> {
    /// Audits the window once it shows `screen`, a selector.
    async fn audit(&mut self, screen: &str) {
        self.window.sees(screen, "").await;
        let barriers = self.window.barriers().await;
        self.found.extend(barriers.iter().map(|barrier| format!("With {screen}: {barrier}")));
    }

    async fn audit_and_leave(&mut self, screen: &str) {
        self.audit(screen).await;
        self.window.press(Key::Escape).await;
        self.window.counts(screen, 0).await;
    }

    fn end(self) {
        assert!(self.found.is_empty(), "{}", self.found.join("\n\n"));
    }
}

#[tokio::test]
#[ignore = "needs the window"]
async fn nothing_serious_stands_between_a_writer_and_the_desk() {
    const MARKED: &str = "---\ntitle: Marks\ntags: boats\n---\n\n# Marks\n\nA [link](https://example.com), `code`, \
        a note[^1] and teh error.\n\n> Quoted.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n[^1]: Noted.\n";
    let scratch = Scratch::new(&[("marks.md", MARKED), ("Old/ferry.md", FERRY)]);
    scratch.write("gbk.txt", b"\xD2\xB9\xC0\xEF\xCF\xC2\xC1\xCB\xD1\xA9\xA1\xA3");
    let path = scratch.workspace().join("marks.md");
    let window = Window::open(Some(&path), scratch.bare_environment()).await;
    let mut tour = Tour { window: &window, found: Vec::new() };
    window.counts(".cm-content:focus", 1).await;
    tour.audit(".welcome").await;

    window.command("Proofread").await;
    window.counts(".change", 1).await;
    window.counts(".proofreading .share", 0).await;
    window.chord(&[Key::Control], ']').await;
    tour.audit(".desk [data-action=learn]").await;
    window.command("Find and replace…").await;
    tour.audit_and_leave(".find").await;
    window.command("Focus mode").await;
    tour.audit("[data-action=leave-focus]").await;
    window.command("Focus mode").await;

    window.chord(&[Key::Control, Key::Shift], 'p').await;
    tour.audit_and_leave(".palette [role=option]").await;
    window.chord(&[Key::Control], 'p').await;
    window.type_text("no such draft").await;
    tour.audit_and_leave(".palette").await;
    window.right_click("[data-path='marks.md']").await;
    tour.audit_and_leave(".menu-card").await;
    window.press(Key::F2).await;
    window.fill(".drafts input", ".hidden").await;
    window.press(Key::Enter).await;
    tour.audit_and_leave(".sidebar [role=alert]").await;
    window.click("[data-action=search]").await;
    window.fill(".search [name=query]", "ferry").await;
    window.fill(".search [name=with]", "boat").await;
    tour.audit_and_leave(".hits ins").await;

    window.click("[data-action=settings]").await;
    window.fill(".settings [name=word]", "skerra").await;
    window.press(Key::Enter).await;
    window.reads(".learned li", &["skerra"]).await;
    window.click(".settings summary").await;
    tour.audit_and_leave(".settings").await;

    let file = scratch.root().join("marks.docx");
    window.command("Export…").await;
    tour.audit(".export-sheet .since").await;
    window.click("[data-action=export]").await;
    window.choose_file(&file).await;
    tour.audit_and_leave(".exchange-report .listing").await;
    Editor::opens("Editor", &file).tracks("teh", "an").comments("Quoted", "By whom?").saves();
    window.command("Bring back changes…").await;
    window.choose_file(&file).await;
    tour.audit_and_leave(".exchange-report del").await;

    window.click("[data-path='gbk.txt']").await;
    tour.audit(".encodings .preview").await;
    window.click("[data-action=toggle-sidebar]").await;
    tour.audit(".sidebar.collapsed").await;
    tour.end();

    window.run("document.body.append(document.createElement('input'))").await;
    assert!(window.barriers().await[0].contains("label"), "a field with no name is noticed");
}

#[tokio::test]
#[ignore = "needs the window"]
async fn nothing_serious_stands_between_a_writer_and_the_conversation() {
    let scratch = Scratch::new(&[("ferry.md", FERRY)]);
    let model = Scripted::replies([
        think("The hour is **wrong**.").edit("ferry.md", "at ten", "at 11", "The timetable."),
        reply().call("Brief", json!({ "thesis": "Ferries are late" })),
        say("See the [timetable](https://example.com).\n\n| From | At |\n|---|---|\n| Quay | 11 |"),
        say("My plan:\n\n1. **Opening**: start on the river.\n2. **Cold**: sharpen it.\n"),
        fail(400, "Not today."),
    ]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    let mut tour = Tour { window: &window, found: Vec::new() };

    window.fill(".composer textarea", "/").await;
    tour.audit(".composer [role=option]").await;
    window.ask("check the hour").await;
    window.reads(".counter", &["Round 1"]).await;
    window.click(".change").await;
    tour.audit(".reply table").await;
    window.click("[data-action=accept]").await;

    window.click(".cm-line").await;
    window.chord(&[Key::Shift], Key::Home).await;
    tour.audit("[data-action=comment]").await;
    window.click("[data-action=comment]").await;
    tour.audit(".new-comment").await;
    window.type_text("Too plain?").await;
    window.press(Key::Enter).await;
    window.click("[data-mode=plan]").await;
    window.ask("what next?").await;
    tour.audit(".plan li").await;
    window.ask("and then?").await;
    window.sees(".panel", "Not today.").await;
    window.click("[data-action=brief]").await;
    tour.audit(".brief").await;
    window.click("[data-action=edit-brief]").await;
    tour.audit(".brief textarea").await;

    for (item, sheet) in [("details", "details"), ("scenes", "scenes"), ("pass", "pass-sheet")] {
        window.click(".panel [data-action=menu]").await;
        window.click(&format!(".menu-card [data-action={item}]")).await;
        tour.audit_and_leave(&format!("dialog.{sheet} .scroll > *")).await;
    }
    window.click("[data-action=sessions]").await;
    tour.audit_and_leave(".sessions li").await;
    window.click("[data-action=history]").await;
    window.sees(".version b", "Before round 1").await;
    window.press(Key::Down).await;
    tour.audit(".comparison ins").await;
    tour.end();
}
