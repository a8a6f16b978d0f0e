//! `import` of Word files: as a new draft, and into the drafts that they were exported from.

use std::fs::{self, File};
use std::time::Instant;

use burnish_engine::settings::Settings;
use burnish_engine::workspace::Access;
use burnish_engine::{Engine, Host};
use burnish_test_support::{corpus, samples};
use burnish_tests::files::PNG;
use burnish_tests::word::{Editor, read_by_pandoc, resave_in_libreoffice};
use serde_json::{Value, json};

use super::program::Burnish;
use super::{FERRY, polish};

impl Burnish {
    async fn bring_back(&self, file: &str, into: &str) -> Value {
        self.ok(&["import", file, "--into", into, "--json"]).await.json()
    }

    /// Each pending suggestion as `draft author: old > new`.
    async fn offered(&self) -> Vec<String> {
        let pending = self.ok(&["suggestions", "--json"]).await.json();
        let line = |it: &Value| {
            let [draft, author, old, new] =
                ["draft", "author", "old", "new"].map(|key| it[key].as_str().unwrap_or_default());
            format!("{draft} {author}: {old} > {new}")
        };
        pending.as_array().expect("suggestions are an array").iter().map(line).collect()
    }

    async fn beside_a_window(&self) -> Engine {
        let settings = Settings::new(self.environment.clone()).expect("the settings are valid");
        let window = Engine::new(settings, Host::Window { launch: None }, drop);
        window.open(&self.scratch.workspace(), Access::Write).await.expect("the folder is free");
        window
    }
}

#[tokio::test]
async fn articles_that_libreoffice_saved_again_come_back_with_no_suggestion() {
    let burnish = Burnish::new([]);
    let articles = samples::articles();
    articles.iter().for_each(|(name, text)| burnish.scratch.write(name, text));
    let names = articles.iter().map(|(name, _)| *name).chain(["."]);
    let mut files = Vec::new();
    for name in names.clone() {
        files.push(burnish.export(&[name], &format!("{}.docx", files.len())).await);
    }
    resave_in_libreoffice(&files);
    for (number, name) in names.enumerate() {
        let report = burnish.bring_back(&format!("{number}.docx"), name).await;
        for list in ["suggestions", "people", "unplaced", "as_it_stands"] {
            assert_eq!(report[list], json!([]), "{name}: {report}");
        }
    }
}

#[tokio::test]
async fn an_editors_changes_arrive_once_and_the_writers_later_ones_are_not_offered_back() {
    let burnish = Burnish::new([]);
    let file = burnish.export(&["ferry.md"], "out.docx").await;
    let editor = Editor::opens("Editor", &file).tracks("very late", "overdue");
    editor.retypes("Nobody", "No one").comments("Mara", "Who is she?").saves();
    let later = FERRY.replace("# The ferry", "# The last ferry").replace("pier", "quay");
    burnish.scratch.write("ferry.md", &later);

    let said = burnish.ok(&["import", "out.docx", "--into", "ferry.md"]).await.out;
    assert!(said.contains("Editor: 1 suggestion, 1 comment\n"), "{said}");
    assert!(said.contains("“Mara”: Who is she?"), "{said}");
    let expected =
        ["ferry.md Editor: very late > overdue", "ferry.md Editor (untracked): Nobody > No one"];
    assert_eq!(burnish.offered().await, expected);
    assert!(burnish.ok(&["suggestions"]).await.out.contains("ferry.md:3  Editor\n"));
    assert_eq!(burnish.scratch.read("ferry.md"), later);

    for _ in 0..2 {
        let again = burnish.bring_back("out.docx", "ferry.md").await;
        assert_eq!([&again["people"], &again["unplaced"]], [&json!([]); 2]);
        burnish.ok(&["accept", "--all"]).await;
    }
    assert!(burnish.scratch.read("ferry.md").contains("overdue.\n\nMara waited on the quay."));
}

#[tokio::test]
async fn a_picture_that_the_editor_swapped_is_offered_once_and_one_that_the_writer_did_is_not() {
    const WIDER: &[u8] = b"GIF89a\x02\0\x01\0\0\0\0,\0\0\0\0\x02\0\x01\0\0\x02\0;";
    let burnish = Burnish::new([]);
    burnish.scratch.write("a.md", "The boat was late.\n\n![Dot](dot.png)\n");
    burnish.scratch.write("dot.png", PNG);
    let file = burnish.export(&["a.md"], "a.docx").await;
    burnish.scratch.write("dot.png", [PNG, b"retouched"].concat());
    let untouched = burnish.bring_back("a.docx", "a.md").await;
    assert_eq!([&untouched["people"], &untouched["losses"]], [&json!([]); 2]);

    Editor::opens("Editor", &file).swaps_picture(WIDER).saves();
    let brought = burnish.bring_back("a.docx", "a.md").await;
    burnish.ok(&["accept", brought["suggestions"][0].as_str().unwrap()]).await;
    let text = burnish.scratch.read("a.md");
    assert_eq!(burnish.bytes(text.split(['(', ')']).nth(1).unwrap()), WIDER);
    let again = burnish.bring_back("a.docx", "a.md").await;
    assert_eq!([&again["people"], &again["unplaced"]], [&json!([]); 2]);
}

#[tokio::test]
async fn a_comment_with_no_name_on_it_is_the_editors() {
    let burnish = Burnish::new([]);
    let file = burnish.export(&["ferry.md"], "out.docx").await;
    Editor::opens("", &file).comments("Mara", "Who is she?").saves();
    let said = burnish.ok(&["import", "out.docx", "--into", "ferry.md"]).await.out;
    assert!(said.starts_with("Editor: 1 comment\n"), "{said}");
}

#[tokio::test]
async fn a_change_that_cannot_be_placed_is_listed_and_kept_in_the_margin() {
    let burnish = Burnish::new(polish());
    let file = burnish.export(&["ferry.md"], "out.docx").await;
    Editor::opens("Editor", &file).tracks("very late", "tardy").tracks("pier", "jetty").saves();
    burnish.scratch.write("ferry.md", FERRY.replace("pier", "quay"));
    burnish.ok(&["ask", "tighten it"]).await;

    let unplaced = |why, old, new| json!({ "draft": "ferry.md", "author": "Editor", "why": why, "old": old, "new": new, "comment": null });
    assert_eq!(
        burnish.bring_back("out.docx", "ferry.md").await["unplaced"],
        json!([unplaced("pending", "very late", "tardy"), unplaced("rewritten", "pier", "jetty")])
    );
    let again = burnish.export(&["ferry.md", "--tracked"], "again.docx").await;
    assert!(read_by_pandoc(&again, "all").contains("Change “very late” to “tardy”."));
}

#[tokio::test]
async fn burnishs_own_tracked_changes_come_back_as_nothing() {
    let burnish = Burnish::new(polish());
    burnish.ok(&["ask", "tighten it"]).await;
    burnish.export(&["ferry.md", "--tracked"], "out.docx").await;
    burnish.ok(&["reject", "1"]).await;
    let said = burnish.ok(&["import", "out.docx", "--into", "ferry.md"]).await.out;
    assert_eq!(said, "The file has no new changes or comments.\n");
}

#[tokio::test]
async fn a_folder_comes_back_to_drafts_that_were_since_renamed_reordered_and_added_to() {
    let burnish = Burnish::new([]);
    burnish.scratch.write("book/1.md", "# 渡口\n\n夜里下了雪，河面很安静。\n");
    burnish.scratch.write("book/2.md", "# Morning\n\nThe boat came in at six.\n");
    let file = burnish.export(&["book"], "book.docx").await;
    Editor::opens("Editor", &file).tracks("安静", "沉寂").tracks("six", "dawn").saves();
    let book = burnish.scratch.workspace().join("book");
    fs::rename(book.join("1.md"), book.join("3.md")).unwrap();
    burnish.scratch.write("book/0.md", "A preface, written later.\n");

    let part = burnish.bring_back("book.docx", "book/2.md").await;
    assert_eq!([&part["unplaced"][0]["why"], &part["unplaced"][0]["new"]], ["elsewhere", "沉寂"]);
    burnish.bring_back("book.docx", "book").await;
    let expected = ["book/2.md Editor: six > dawn", "book/3.md Editor: 安静 > 沉寂"];
    assert_eq!(burnish.offered().await, expected);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_export_beside_a_window_says_that_it_kept_no_version_and_still_comes_back() {
    let burnish = Burnish::new([]);
    let window = burnish.beside_a_window().await;
    let said = burnish.ok(&["export", "ferry.md", "-o", "out.docx"]).await.out;
    assert!(said.contains("No version was kept"), "{said}");
    let file = burnish.scratch.workspace().join("out.docx");
    Editor::opens("Editor", &file).tracks("pier", "jetty").saves();
    for destination in [["-o", "new.md"], ["--into", "ferry.md"]] {
        let ran =
            burnish.run(&[&["import", "out.docx", "--json"], &destination[..]].concat()).await;
        ran.failed("busy", "close that one first, or use the window's File menu");
    }
    assert!(!burnish.scratch.workspace().join("new.md").exists());
    window.close().await.unwrap();

    assert_eq!(burnish.bring_back("out.docx", "ferry.md").await["as_it_stands"], json!([]));
    assert_eq!(burnish.offered().await, ["ferry.md Editor: pier > jetty"]);
}

#[tokio::test]
async fn a_returned_text_file_is_compared_with_the_draft_as_it_stands() {
    let burnish = Burnish::new([]);
    let returned = FERRY.trim_end().replace("pier", "jetty").replace('\n', "\r\n");
    burnish.scratch.write("back.txt", returned);
    assert_eq!(
        burnish.bring_back("back.txt", "ferry.md").await["as_it_stands"],
        json!(["ferry.md"])
    );
    assert_eq!(burnish.offered().await, ["ferry.md Editor (untracked): pier > jetty"]);
    burnish.run(&["import", "back.txt", "--into", "."]).await.exited(2);
}

#[tokio::test]
async fn a_new_draft_gets_its_pictures_and_outside_the_workspace_its_changes_are_listed() {
    let burnish = Burnish::new([]);
    burnish.scratch.write("a.md", "![Dot](dot.png)\n\nThe boat was late.\n");
    burnish.scratch.write("dot.png", PNG);
    let file = burnish.export(&["a.md"], "a.docx").await;
    Editor::opens("Editor", &file).tracks("late", "early").comments("boat", "Which?").saves();

    burnish.ok(&["import", "a.docx", "-o", "new one.md"]).await;
    let text = burnish.scratch.read("new one.md");
    let address = text.split(['(', ')']).nth(1).unwrap();
    assert_eq!(burnish.bytes(address), PNG);
    assert_eq!(burnish.offered().await, ["new one.md Editor: late > early"]);

    let said = burnish.ok(&["import", "a.docx", "-o", "../outside.md"]).await.out;
    assert!(said.contains("{+early+}") && said.contains("“boat”: Which?"), "{said}");
}

#[tokio::test]
async fn the_corpus_files_import_with_the_words_that_pandoc_finds_in_them() {
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.map(str::to_owned).collect::<Vec<_>>()
    };
    for (name, marks) in
        [("comments", true), ("footnotes", false), ("tables", false), ("tracked-word", true)]
    {
        let Some(file) = corpus::path(&format!("docx/{name}.docx")) else { return };
        let burnish = Burnish::new([]);
        let arguments = ["import", file.to_str().unwrap(), "-o", "new.md", "--json"];
        let report = burnish.ok(&arguments).await.json();
        assert_eq!(report["people"] != json!([]), marks, "{name}: {report}");
        let text = || words(&burnish.scratch.read("new.md"));
        assert_eq!(text(), words(&read_by_pandoc(&file, "reject")), "{name}");
        if report["suggestions"] != json!([]) {
            burnish.accept_each().await;
        }
        assert_eq!(text(), words(&read_by_pandoc(&file, "accept")), "{name}");
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_imported_is_refused_by_its_cause_and_leaves_nothing() {
    let burnish = Burnish::new([]);
    burnish.export(&["ferry.md"], "good.docx").await;
    burnish
        .scratch
        .write("old.doc", [&b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"[..], &[0; 600]].concat());
    burnish.scratch.write("text.docx", "Only words.");
    burnish.scratch.write("Edited.RTF", r"{\rtf1\ansi The boat was late.\par}");
    burnish.scratch.write("proof.pdf", b"%PDF-1.7\n%\xE2\xE3\xCF\xD3\n");
    burnish.scratch.write("cut.docx", &burnish.bytes("good.docx")[..900]);
    let huge = File::create(burnish.scratch.root().join("huge.docx")).unwrap();
    huge.set_len(8 << 30).unwrap();
    let before = burnish.scratch.snapshot();
    for (file, words) in [
        ("old.doc", "old Word file"),
        ("text.docx", "not a Word file"),
        ("Edited.RTF", "save it as .docx"),
        ("proof.pdf", "save it as .docx"),
        ("cut.docx", "damaged"),
        ("../huge.docx", "more than"),
    ] {
        for [flag, to] in [["-o", "new.md"], ["--into", "ferry.md"]] {
            burnish.run(&["import", file, flag, to, "--json"]).await.failed("format", words);
        }
    }
    let ran = burnish.run(&["import", "good.docx", "-o", "ferry.md", "--json"]).await;
    ran.failed("workspace", "already exists");
    for usage in [
        &["-o", "new.md", "--into", "ferry.md"][..],
        &["-o", "new.md", "--encoding", "gbk"],
        &["-o", "new.docx"],
        &[],
    ] {
        burnish.run(&[&["import", "good.docx"], usage].concat()).await.exited(2);
    }
    assert_eq!(burnish.scratch.snapshot(), before);
    assert_eq!(burnish.offered().await, [""; 0]);
}

#[tokio::test]
async fn a_change_that_was_accepted_and_then_restored_away_is_offered_again() {
    for (old, new) in [("boat", "ferry"), ("very ", ""), ("late", "late again")] {
        let burnish = Burnish::new([]);
        let file = burnish.export(&["ferry.md"], "out.docx").await;
        Editor::opens("Editor", &file).tracks(old, new).saves();
        burnish.bring_back("out.docx", "ferry.md").await;
        let offered = burnish.offered().await;
        burnish.accept_each().await;
        burnish.ok(&["restore", "ferry.md", "1"]).await;
        assert_eq!(burnish.scratch.read("ferry.md"), FERRY);
        burnish.bring_back("out.docx", "ferry.md").await;
        assert_eq!((offered.len(), burnish.offered().await), (1, offered));
    }
}

#[tokio::test]
async fn a_file_that_is_brought_back_to_the_draft_made_of_it_gives_nothing() {
    for after in ["The ferry", "pier.", "at all."] {
        let burnish = Burnish::new([]);
        let file = burnish.export(&["ferry.md"], "out.docx").await;
        let editor = Editor::opens("Editor", &file).adds_paragraph(after, "A gull cried.");
        editor.tracks("very late", "overdue").comments("gull", "Which?").saves();
        burnish.ok(&["import", "out.docx", "-o", "new.md"]).await;
        fs::remove_file(burnish.scratch.workspace().join("ferry.md")).unwrap();
        for _ in 0..2 {
            let again = burnish.bring_back("out.docx", "new.md").await;
            assert_eq!([&again["people"], &again["unplaced"]], [&json!([]); 2], "{after}");
            if !burnish.pending_ids().await.is_empty() {
                burnish.accept_each().await;
            }
        }
    }
}

#[tokio::test]
async fn an_import_that_is_killed_is_whole_or_has_not_happened() {
    let source = Burnish::new([]);
    source.scratch.write("a.md", "![Dot](dot.png)\n\nThe boat was late.\n");
    source.scratch.write("dot.png", PNG);
    let file = source.export(&["a.md"], "a.docx").await;
    Editor::opens("Editor", &file).tracks("late", "early").comments("boat", "Which?").saves();
    let import = ["import", file.to_str().unwrap(), "-o", "new.md"];
    let start = Instant::now();
    source.ok(&import).await;
    let step = start.elapsed() / 40;

    // Each try gets a little further than the last, until one outruns its kill.
    for delay in (0..).map(|count| step * count) {
        let burnish = Burnish::new([]);
        let was_killed = burnish.start(&import).kill_after(delay).await;
        if !burnish.scratch.workspace().join("new.md").exists() {
            burnish.ok(&import).await;
        }
        assert_eq!(burnish.offered().await, ["new.md Editor: late > early"]);
        assert_eq!(burnish.scratch.read("new.md"), source.scratch.read("new.md"));
        assert_eq!(burnish.scratch.snapshot().len(), 4, "two drafts, a folder and a picture");
        if !was_killed {
            break;
        }
    }
}
