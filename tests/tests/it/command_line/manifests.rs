//! What `export` leaves behind, and what it says is unfinished.

use burnish_tests::word::Editor;
use serde_json::{Value, json};

use super::program::Burnish;
use super::{FERRY, polish};

async fn exported(burnish: &Burnish, arguments: &[&str]) -> Value {
    burnish.ok(&[&["export", "--json"], arguments].concat()).await.json()
}

#[tokio::test]
async fn a_folder_goes_without_what_the_house_style_imports_or_a_conflict_copy() {
    let burnish = Burnish::new([]);
    burnish.scratch.write("STYLE.md", "Follow @gone.md and @terms.md.\n");
    burnish.scratch.write("terms.md", "@style/人名 表.txt\n");
    burnish.scratch.write("style/人名 表.txt", b"\xd2\xb9\xc0\xef");
    let named_so = [
        "ferry (other version 2026-01-02 03.04).md",
        "ferry (Mara's conflicted copy 2026-01-02).md",
        "ferry (王明 的冲突副本 2026-01-02).md",
        "ferry (王明 的衝突複本 2026-01-02).md",
        "ferry.sync-conflict-20260102-030405-ABCDEFG.md",
        "ferry-DESKTOP-4F2K9QA.md",
        "ferry-冲突-王明_Win10.md",
        "ferry_冲突文件_王明_20260102030405.md",
        "part (conflicted copy 2026-01-02 030405)/one.md",
    ];
    named_so.iter().for_each(|name| burnish.scratch.write(name, "Other words."));
    let text = FERRY.to_owned()
        + "She counted the lamps on the far bank until the last of them went out.\n";
    burnish.scratch.write("ferry.md", &text);
    let alike = [
        "ferry - Copy.md",
        "ferry copy 2.md",
        "ferry - 副本.md",
        "ferry的副本.md",
        "ferry 2.md",
        "ferry (1).md",
        "ferry-Mara的电脑.md",
    ];
    alike.iter().for_each(|name| burnish.scratch.write(name, text.replace("very ", "")));
    let chapters = [
        "ferry 3.md",
        "ferry - The Conflict.md",
        "第三章 冲突.md",
        "04-冲突-升级.md",
        "my-new-MacBook.md",
    ];
    chapters.iter().for_each(|name| burnish.scratch.write(name, "Another chapter."));

    let said = exported(&burnish, &[".", "-o", "book.html"]).await;
    let sorted = |mut names: Vec<&str>| {
        names.sort_unstable();
        names.join("\n")
    };
    let going = said["drafts"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    assert_eq!(sorted(going), sorted([&chapters[..], &["ferry.md"]].concat()));
    let left_out = |why: &str| {
        let drafts = said["left_out"].as_array().unwrap().iter().filter(|it| it["why"] == why);
        sorted(drafts.flat_map(|it| it["draft"].as_str()).collect())
    };
    assert_eq!(left_out("house_style"), "STYLE.md\nstyle/人名 表.txt\nterms.md");
    assert_eq!(left_out("conflict_copy"), sorted([&named_so[..], &alike].concat()));

    let text = burnish.ok(&["export", ".", "-o", "book.html"]).await.out;
    assert!(text.contains("  ferry 3.md\n") && text.contains("terms.md: house style"), "{text}");
    let alone = exported(&burnish, &["terms.md", "-o", "a.html"]).await;
    assert_eq!(alone["drafts"], json!(["terms.md"]));
    let ran = burnish.run(&["export", "style", "-o", "a.html", "--json"]).await;
    ran.failed("not_found", "every draft of style is left out");
}

#[tokio::test]
async fn an_export_says_where_work_is_unfinished_and_where_private_comments_stay_behind() {
    let burnish = Burnish::new(polish());
    burnish.ok(&["ask", "tighten it"]).await;
    let notes =
        "房价涨了【待补出处】。%%ask [source needed]%%\r\n\r\n`TODO` It rose [source needed].\r\n";
    burnish.scratch.write("notes.md", notes);
    burnish.scratch.write("paper.tex", "% TODO\nIt fell.\\todo{why}\n");

    let said = exported(&burnish, &[".", "-o", "a.docx"]).await;
    let at = |draft, line, kind, text| json!({ "draft": draft, "line": line, "kind": kind, "text": text });
    let unfinished = [
        at("ferry.md", 3, "suggestion", "very late"),
        at("ferry.md", 7, "suggestion", "at all"),
        at("notes.md", 1, "placeholder", "【待补出处】"),
        at("notes.md", 3, "placeholder", "[source needed]"),
        at("paper.tex", 2, "placeholder", "\\todo{why}"),
    ];
    assert_eq!(said["unfinished"], json!(unfinished));
    let private = |draft| json!({ "draft": draft, "line": 1, "kind": "private_comment" });
    assert_eq!(said["left_behind"], json!([private("notes.md"), private("paper.tex")]));

    let text = burnish.ok(&["export", ".", "-o", "a.docx"]).await.out;
    for words in [
        "Unfinished: 2 pending suggestions, 3 placeholders\n",
        "notes.md:3: [source needed]\n",
        "Left behind: 2 private comments\n",
    ] {
        assert!(text.contains(words), "{text}");
    }
}

#[tokio::test]
async fn changes_come_back_to_a_draft_that_has_been_left_out_since_it_went() {
    let burnish = Burnish::new([]);
    burnish.scratch.write("two.md", "The tide turned at six.\n");
    let file = burnish.export(&["."], "book.docx").await;
    Editor::opens("Editor", &file).tracks("six", "seven").saves();
    burnish.scratch.write("STYLE.md", "Write as in @two.md.\n");
    burnish.ok(&["import", "book.docx", "--into", "."]).await;
    assert_eq!(burnish.pending_ids().await.len(), 1);
}
