//! An edit changes its own words and no other byte, however the draft was saved.

use burnish_tests::scripted::{reply, say};
use serde_json::json;

use super::program::Burnish;

/// The bytes of a file after the model has made these edits and the writer has accepted them.
async fn edited(name: &str, bytes: &[u8], edits: &[[&str; 2]]) -> Vec<u8> {
    let turns = edits.iter().map(|[old, new]| reply().edit(name, old, new, "Better."));
    let burnish = Burnish::new(turns.chain([say("Done.")]));
    burnish.scratch.write(name, bytes);
    burnish.ok(&["ask", "polish it", "--draft", name]).await;
    assert_eq!(burnish.bytes(name), bytes);
    burnish.accept_each().await;
    burnish.bytes(name)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[tokio::test]
async fn ten_small_edits_give_exactly_the_right_bytes() {
    let asked = "她问：“走吗？”（无人回答）";
    let ragged = "Title\n===\n\n+ one\n+ two  \n\n|a|b\n|-|-|\n|1|2|3|\n\nThe end";
    for [text, old, new, result] in [
        [
            "“It’s late,” Mara said.\n",
            "\"It's late,\"",
            "\"It's early,\"",
            "“It’s early,” Mara said.\n",
        ],
        [asked, asked, "她问:\"回家吗?\"(无人回答)", "她问：“回家吗？”（无人回答）"],
        [asked, "她问:\"走吗?\"", "她问:\"回家吗?\"", "她问：“回家吗？”（无人回答）"],
        [
            "Dr.\u{a0}Wen walked 5\u{202f}km.\n",
            "Dr. Wen walked 5 km.",
            "Dr. Wen ran 5 km.",
            "Dr.\u{a0}Wen ran 5\u{202f}km.\n",
        ],
        ["\u{3000}\u{3000}他走了。\n", "  他走了。", "  他跑了。", "\u{3000}\u{3000}他跑了。\n"],
        ["The cafe\u{301} shut.\n", "café shut", "café closed", "The cafe\u{301} closed.\n"],
        [
            "dawn\r\nnoon\r\ndusk\r\n",
            "dawn\nnoon",
            "dawn\nmorning\nnoon",
            "dawn\r\nmorning\r\nnoon\r\ndusk\r\n",
        ],
        ["dawn\r\nnoon\ndusk\r\n", "noon", "midday", "dawn\r\nmidday\ndusk\r\n"],
        ["\u{feff}# 序\n", "# 序", "# 自序", "\u{feff}# 自序\n"],
        [ragged, "The end", "The close", &ragged.replace("end", "close")],
    ] {
        let bytes = edited("a.md", text.as_bytes(), &[[old, new]]).await;
        assert_eq!(String::from_utf8(bytes).unwrap(), result);
    }
}

#[tokio::test]
async fn a_heading_edited_twice_keeps_exactly_one_byte_order_mark() {
    let edits = [["# 序", "# 自序"], ["# 自序", "# 再版自序"]];
    let bytes = edited("a.md", "\u{feff}# 序\n".as_bytes(), &edits).await;
    assert_eq!(bytes, "\u{feff}# 再版自序\n".as_bytes());
}

#[tokio::test]
async fn utf_16_stays_utf_16_in_either_byte_order() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes =
            edited("a.txt", &utf16("Scene 1 渡口🌙\r\nend", order), &[["渡口", "码头"]]).await;
        assert_eq!(bytes, utf16("Scene 1 码头🌙\r\nend", order));
    }
}

#[tokio::test]
async fn a_whole_draft_written_with_ascii_marks_keeps_the_authors() {
    let content = "# 渡口\n\n她问:\"回家吗?\"(无人回答)\n";
    let burnish = Burnish::new([reply().write("a.md", content, "更具体"), say("好了。")]);
    burnish.scratch.write("a.md", "\u{feff}# 渡口\r\n\r\n她问：“走吗？”（无人回答）");
    burnish.ok(&["ask", "润色"]).await;
    burnish.accept_each().await;
    assert_eq!(burnish.scratch.read("a.md"), "\u{feff}# 渡口\r\n\r\n她问：“回家吗？”（无人回答）");
}

#[tokio::test]
async fn a_draft_reads_the_same_under_any_name_line_end_and_locale() {
    let text = "# Café\n\nThe café was very quiet.\n";
    for (name, saved, locale) in [
        ("plain.md", text.to_owned(), "C.UTF-8"),
        ("My Draft (final) #2.MD", text.replace('\n', "\r\n"), "C"),
        ("cafe\u{301}.markdown", text.replace('é', "e\u{301}"), "tr_TR.UTF-8"),
        ("卷一/渡口🌙.txt", text.replace('\n', "\r"), "zh_CN.GBK"),
        ("it's 100%.tex", text.replace("was ", "was\u{a0}").replace('\n', " \n"), "POSIX"),
    ] {
        let edit = reply().edit(name, "café was very quiet.", "café was hushed.", "Shorter.");
        let mut burnish = Burnish::new([edit, say("Done.")]);
        burnish.environment.insert("LC_ALL".into(), locale.into());
        burnish.scratch.write(name, &saved);
        burnish.ok(&["ask", "go", "--draft", name]).await;
        let listed = &burnish.ok(&["suggestions", "--json"]).await.json()[0];
        assert_eq!(
            json!([listed["draft"], listed["line"], listed["old"], listed["new"]]),
            json!([name, 3, "very quiet", "hushed"])
        );
        burnish.ok(&["accept", "--all"]).await;
        assert_eq!(burnish.scratch.read(name), saved.replace("very quiet", "hushed"));
    }
}
