//! What an Edit or a Write comes to in the file, and what the model is told of it.

use burnish_tests::scripted::{ToolResult, reply, say};
use serde_json::{Value, json};

use super::program::Burnish;

/// A draft's ending, its text, and a call on it.
struct Call<'a>(&'a str, &'a str, &'static str, Value);

fn edit<'a>(ending: &'a str, text: &'a str, old: &str, new: &str) -> Call<'a> {
    Call(ending, text, "Edit", json!({ "old_string": old, "new_string": new }))
}

fn all<'a>(ending: &'a str, text: &'a str, old: &str, new: &str) -> Call<'a> {
    Call(ending, text, "Edit", json!({ "old_string": old, "new_string": new, "replace_all": true }))
}

fn write<'a>(ending: &'a str, text: &'a str, content: &str) -> Call<'a> {
    Call(ending, text, "Write", json!({ "content": content }))
}

/// Makes each call on a draft of its own and accepts everything. Gives each result and draft.
async fn run(calls: Vec<Call<'_>>) -> Vec<(ToolResult, String)> {
    let paths: Vec<_> = calls.iter().zip(0..).map(|(it, at)| format!("{at}.{}", it.0)).collect();
    let sent = calls.iter().zip(&paths).fold(reply(), |sent, (Call(_, _, name, given), path)| {
        let mut arguments = given.clone();
        arguments["file_path"] = json!(path);
        sent.call(name, arguments)
    });
    let burnish = Burnish::new([sent, say("Done.")]);
    calls.iter().zip(&paths).for_each(|(call, path)| burnish.scratch.write(path, call.1));
    burnish.ok(&["ask", "go"]).await;
    if !burnish.pending_ids().await.is_empty() {
        burnish.accept_each().await;
    }
    let drafts = paths.iter().map(|path| burnish.scratch.read(path));
    burnish.model.request(1).tool_results().into_iter().zip(drafts).collect()
}

/// Each call succeeds, and leaves its draft reading so.
async fn gives<const N: usize>(cases: [(Call<'_>, &str); N]) {
    let (calls, wanted): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let ran = run(calls).await.into_iter().zip(wanted);
    let wrong = ran.filter(|((result, got), wanted)| result.is_error || got != wanted);
    let wrong: String = wrong
        .map(|((result, got), wanted)| {
            format!("\n   got {got:?}\nwanted {wanted:?}\n{}\n", result.text)
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// Each Edit, as a draft's ending, its text, the old words and the new, gives just what the model wrote.
async fn stays_as_written(cases: &[[&str; 4]]) {
    let calls = cases.iter().map(|[ending, text, old, new]| edit(ending, text, old, new));
    let ran = run(calls.collect()).await.into_iter().zip(cases);
    let wrong: String = ran
        .filter(|((_, got), [_, text, old, new])| *got != text.replace(old, new))
        .map(|((result, got), [.., new])| {
            format!("\n  got {got:?}\nwrote {new:?}\n{}\n", result.text)
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// Each call is refused with these words, and changes nothing.
async fn refuses<const N: usize>(cases: [(Call<'_>, &str); N]) {
    let texts = cases.each_ref().map(|(call, _)| call.1);
    let (calls, reasons): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let ran = run(calls).await.into_iter().zip(texts).zip(reasons);
    let wrong: String = ran
        .filter(|(((it, got), text), reason)| {
            !(it.is_error && it.text.contains(reason) && got == text)
        })
        .map(|(((result, got), _), reason)| {
            format!("\n{got:?}\nno {reason:?} in {}\n", result.text)
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong}");
}

const STORY: &str = "The ferry left at six, and the rain set in.\n\n\
    Mara stayed at the rail until the lights of the town were gone, and then she went below.\n\n\
    In the morning the sea was flat and grey, and the island lay ahead of them like a loaf.\n\n\
    Nobody had come down to the pier to meet her.\n";
const CHINESE: &str = "天黑了，雨还在下。他走了。\n";
const WRAPPED: &str = "\
The ferry left at six, and by the time it cleared the point
the rain had set in so heavily that nobody on the upper deck
could make out the lights of the town they had left behind,
and the few who tried were soon driven below by the wind.
";

#[tokio::test]
async fn a_note_in_place_of_the_rest_of_the_text_is_refused() {
    let with = |note| write("md", STORY, &format!("The ferry left at five.\n\n{note}\n"));
    refuses([
        (with("[The rest is unchanged.]"), "[The rest is unchanged.]"),
        (with("…其余不变…"), "其余不变"),
        (with("（以下內容不變）"), "以下內容不變"),
        (with("【下略】"), "下略"),
        (with("<!-- remaining paragraphs as before -->"), "remaining"),
        (with("*(Rest of the story on the island continues unchanged)*"), "Rest of"),
        (with("... existing text ..."), "existing text"),
        (with("The rest is unchanged."), "The rest"),
        (with("[...]"), "[...]"),
        (write("tex", STORY, "It left.\n% rest of the document unchanged\n"), "rest of"),
        (edit("md", STORY, STORY.trim(), "It left. (The rest stays the same.)"), "The rest"),
        (edit("md", STORY, "set in.", "fell. [Other paragraphs unchanged]"), "Other"),
    ])
    .await;
}

#[tokio::test]
async fn prose_that_only_sounds_like_such_a_note_is_taken() {
    stays_as_written(&[
        ["md", STORY, "at six", "at six [source needed]"],
        [
            "md",
            STORY,
            "stayed at the rail until the lights of the town were gone",
            "wrote “it […] went”",
        ],
        [
            "md",
            STORY,
            "Nobody had come down to the pier to meet her.",
            "It rose (all else unchanged).",
        ],
        ["md", STORY, "set in.", "set in. The rest is unchanged."],
        ["md", STORY, "like a loaf", "[the same text](a.md)"],
        ["md", CHINESE, "雨还在下。他走了。", "（其他条件不变）"],
        ["md", STORY, "Nobody had come down to the pier to meet her.", "[Paragraph omitted]"],
        ["md", STORY, "at six", "at six [no change]"],
    ])
    .await;
}

#[tokio::test]
async fn replacing_everywhere_changes_only_the_same_word() {
    let name = |ending, text| all(ending, text, "王明", "李雷");
    gives([
        (
            name("md", "## 第一章 国王\n明天他要进城。王明在门口等。"),
            "## 第一章 国王\n明天他要进城。李雷在门口等。",
        ),
        (name("txt", "第一章 称王\r\n明日进城。王明走了。"), "第一章 称王\r\n明日进城。李雷走了。"),
        (name("md", "- 王\n- 明\n\n王明"), "- 王\n- 明\n\n李雷"),
        (
            name("md", "国王明天来，他对王明说了。王明确实在。"),
            "国王明天来，他对李雷说了。李雷确实在。",
        ),
        (name("md", "國王明白了，王明也是。"), "國王明白了，李雷也是。"),
        (
            all("md", "他说他们在等其他人，他的船来了。", "他", "她"),
            "她说他们在等其他人，她的船来了。",
        ),
        (
            all("md", "A well-known man did well—known to all.", "well-known", "famous"),
            "A famous man did well—known to all.",
        ),
        (all("md", "We can, but can't.", "can", "may"), "We may, but can't."),
        (all("md", "We can't, it's late.", "'", "’"), "We can’t, it’s late."),
        (all("md", "In 3 days, 3.5 or 1,3.", "3", "4"), "In 4 days, 3.5 or 1,3."),
        (all("md", "Al’s _Al_ Al_id", "Al", "Bo"), "Bo’s _Bo_ Al_id"),
    ])
    .await;
    refuses([
        (name("md", "国王明天要进城。"), "国王明天"),
        (all("md", "Alice came.", "Al", "Bo"), "Alice"),
    ])
    .await;
}

#[tokio::test]
async fn replacing_everywhere_spares_commands_links_and_code() {
    let node = |ending, text| all(ending, text, "node", "process");
    gives([
        (
            node("tex", "A node \\node at $node$, \\emph{node} \\ref{node}. % node"),
            "A process \\node at $node$, \\emph{process} \\ref{node}. % process",
        ),
        (
            node("md", "---\nnode: a node\n---\n\n[node](node.md) `node` [[node]] #node"),
            "---\nnode: a process\n---\n\n[process](node.md) `node` [[node]] #node",
        ),
        (all("tex", "\\node a node", "\\node", "\\path"), "\\path a node"),
        (
            all("tex", "\\label{fig:a} \\ref{fig:a}", "fig:a", "fig:b"),
            "\\label{fig:b} \\ref{fig:b}",
        ),
        (all("md", "风,雨 `f(a,b)`", ",", "，"), "风，雨 `f(a,b)`"),
    ])
    .await;
    refuses([(node("tex", "\\node (a) \\label{node};"), "\\node")]).await;
}

#[tokio::test]
async fn a_row_of_a_table_is_never_wrapped() {
    let table = "name | post | what she does in the course of a day\n--- | --- | ---\n\
        Mara | keeper | works the night shift at the old lamp\n\
        Ina | pilot | brings the boats in over the harbour bar\n\
        Tom | cook | feeds the men who come in from the boats\n";
    let (among_prose, tabbed) = (format!("{WRAPPED}\n{table}"), table.replace(" | ", "\t"));
    let long = "works the night shift, and most of the mornings too when the others are ill,";
    let row = format!("boats\nAnn | clerk | {long} and on Sundays");
    stays_as_written(&[
        ["md", table, "works the night shift", long],
        ["md", &among_prose, "works the night shift", long],
        ["md", &among_prose, "from the boats", &row],
        ["txt", &tabbed, "works the night shift", long],
    ])
    .await;
}

#[tokio::test]
async fn in_doubt_new_text_stays_as_the_model_wrote_it() {
    let noted = "by the wind.\nFew of them slept that night, if any did. % cite needed\nthe next day was calm.";
    let unwrapped = "It left at six, as we said before in this paper, and so on % cite needed\nand it came back.";
    stays_as_written(&[
        ["md", CHINESE, "他走了。", "他读T.S.艾略特。"],
        ["md", CHINESE, "他走了。", "他用.NET写作，也用.Net写作。"],
        ["md", CHINESE, "他走了。", "他问Dr.王和J.罗琳。"],
        ["md", CHINESE, "他走了。", "她认识约翰.史密斯。"],
        ["md", CHINESE, "他走了。", "很好:)"],
        ["tex", WRAPPED, "by the wind.", noted],
        ["tex", "It left.\n", "It left.", unwrapped],
    ])
    .await;
}

#[tokio::test]
async fn references_addresses_tags_and_links_are_not_restyled() {
    let entries = "他走了。\n\n[1] 陈一.河运史[M].北京:某某出版社,2001:12-15.\n[2] 王二.渡口[J].河运,1999(2):3.";
    let spaced = "我用 Rust 写作，也用 Go 写作。他走了。\n";
    stays_as_written(&[
        ["md", CHINESE, "他走了。", entries],
        ["md", CHINESE, "他走了。", "见 https://example.org/wiki/渡口_(地名)?q=河,船 一文。"],
        ["md", spaced, "他走了。", "他走了。 #写作/第1稿 #用Rust写"],
        ["md", spaced, "他走了。", "见[[用Rust写作,第1篇]]。"],
        ["md", "“It’s late,” she said.\n", "said.", "said of [[Grandmother's tin]]."],
        ["md", "“It’s late,” she said.\n", "said.", "said of [it](it's--a...b.md)."],
    ])
    .await;
    let linked = "See [[Ina's tin]] now.";
    gives([(edit("md", linked, linked, "See [[Ina’s tin]] soon."), "See [[Ina's tin]] soon.")])
        .await;
}

#[tokio::test]
async fn a_change_of_form_in_code_or_to_a_dash_is_not_undone() {
    stays_as_written(&[
        [
            "md",
            "```\ngit push -force origin master\n```\n",
            "-force origin master",
            "--force origin main",
        ],
        [
            "md",
            "Run `git push -force origin master`.",
            "-force origin master",
            "--force origin main",
        ],
        [
            "txt",
            "Run git push -force origin master.",
            "-force origin master",
            "--force origin main",
        ],
        ["md", "Run `print(“a”, b)` now.", "print(“a”, b)", "print(\"a\", c)"],
    ])
    .await;
}

#[tokio::test]
async fn the_writers_own_paragraph_numbers_are_text() {
    let numbered = "[¶12] The court sat.\n\n[¶14] It rose.\n";
    gives([
        (edit("md", numbered, "[¶12]", "[¶13]"), &numbered.replace("12", "13")),
        (
            edit("md", numbered, "[¶12] The court sat", "[¶13] The court met"),
            "[¶13] The court met.\n\n[¶14] It rose.\n",
        ),
        (
            write("md", numbered, &numbered.replace("rose", "ended")),
            &numbered.replace("rose", "ended"),
        ),
        (write("md", "", numbered), numbered),
        (edit("md", "It rose.", "It rose.", "[¶1] It rose."), "[¶1] It rose."),
        (write("md", "It rose.\n", "[¶1] It fell.\n"), "It fell.\n"),
    ])
    .await;
    let read = run(vec![Call("md", numbered, "Read", json!({}))]).await;
    assert!(read[0].0.text.ends_with(&format!("\n\n{numbered}")), "{}", read[0].0.text);
}

#[tokio::test]
async fn latexs_signs_are_escaped_in_prose() {
    let with = |new| edit("tex", "It grew a lot last year.\n", "a lot", new);
    let table = "\\begin{tabular}{ll}\nSales & many \\\\\n\\end{tabular}\n";
    gives([
        (with("40%"), "It grew 40\\% last year.\n"),
        (with("by 40 % (or 3.5%)"), "It grew by 40 \\% (or 3.5\\%) last year.\n"),
        (with("in R&D & in #1"), "It grew in R\\&D \\& in \\#1 last year.\n"),
        (with("from $5 to $10, or $x$"), "It grew from \\$5 to \\$10, or $x$ last year.\n"),
        (with("in \\texttt{a_b} and c_d"), "It grew in \\texttt{a\\_b} and c\\_d last year.\n"),
        (with("\\textbf{40%}"), "It grew \\textbf{40\\%} last year.\n"),
        (edit("tex", "增长了很多，很快。", "很多", "40%"), "增长了40\\%，很快。"),
        (edit("tex", "By 40\\% a year.", "40\\%", "45%"), "By 45\\% a year."),
        (
            edit("tex", table, "Sales & many", "R&D & 40%"),
            &table.replace("Sales & many", "R\\&D & 40\\%"),
        ),
        (write("tex", "", "Up 40% now.\n"), "Up 40\\% now.\n"),
        (
            write("tex", "a=3%set\n\nIt grew.\n", "b=2 a=3%set\n\nIt fell.\n"),
            "b=2 a=3%set\n\nIt fell.\n",
        ),
    ])
    .await;
}

#[tokio::test]
async fn latexs_comments_math_cells_and_addresses_keep_their_signs() {
    let with = |new| ["tex", "It grew.\n", "It grew.", new];
    stays_as_written(&[
        with("It fell. % check a_b & 40% of it"),
        with("It fell in 2020 % check this."),
        with("% A note.\nIt fell \\emph{far}%\nagain."),
        with("It is $x_1^2$, $2n$ or \\(a_b\\), as in \\ref{a_b} and \\cite{c_d}."),
        with("See \\url{https://a.org/b%20c#d_e} and \\verb|a_b%|."),
        with("\\begin{tabular}{ll}\na & b \\\\\nc&d\n\\end{tabular}"),
        with("\\begin{IEEEeqnarray}{rl}\na_1 & = b^2\n\\end{IEEEeqnarray}"),
        with("\\newcommand{\\it}[1]{%\n#1}"),
    ])
    .await;
}

#[tokio::test]
async fn what_would_not_compile_is_refused_with_the_reason() {
    let text = "A \\emph{big} one, $x$.\n\n\\begin{quote}\nIt fell.\n\n\nIt rose.\n\\end{quote}\n";
    let table =
        "\\begin{tabular}{|l|p{2cm}@{ and }}\nSales & many \\\\\nRent & few\n\\end{tabular}\n";
    refuses([
        (edit("tex", table, "Sales", "Sales & Marketing"), "more cells"),
        (edit("tex", text, "big} one", "small one"), "{ without its partner"),
        (edit("tex", text, "\\emph{big", "small"), "} without its partner"),
        (edit("tex", text, "$x$", "$y"), "$ without its partner"),
        (edit("tex", text, "rose.\n\\end{quote}", "sank."), "\\begin{quote} without"),
        (edit("tex", text, "\\begin{quote}", "\\begin{verse}"), "\\begin{verse} without"),
        (edit("tex", text, "big", "big % why"), "{ without its partner"),
        (edit("tex", text, "one", "x^2"), "^ outside math"),
        (write("tex", "", "\\section{One\n"), "{ without its partner"),
    ])
    .await;
    stays_as_written(&[
        ["tex", "A \\emph{big one.\n", "big one", "big} one"],
        ["tex", table, "few", "few \\\\\nTax & $\\begin{matrix} a & b \\end{matrix}$"],
        ["tex", text, "one", "\\{ one"],
        ["tex", text, "fell.", "fell. % {"],
    ])
    .await;
}

#[tokio::test]
async fn latexs_own_quotes_and_dashes_stay() {
    let text = "It was \"normal\" for 10-20 days — or so.\n";
    stays_as_written(&[
        ["tex", text, "was \"normal\"", "seemed ``normal''"],
        ["tex", text, "10-20 days", "10--20 weeks"],
        ["tex", text, "or so.", "or so, a ``Bose--Einstein'' `state' --- they said."],
    ])
    .await;
}

#[tokio::test]
async fn the_model_is_told_what_fitting_changed() {
    let ran = run(vec![
        edit("md", "“Go,” he said.", "said.", "said, \"now.\""),
        edit("md", "“Go,” he said.", "“Go,” he said", "\"Go,\" he cried"),
        edit("tex", "It grew.", "grew", "grew 40%"),
        edit("txt", "在 Linux 上很快。", "很快", "比Mac快"),
        all("md", "Al met Alice at `Al`.", "Al", "Bo"),
        edit("md", "He left.", "left", "went"),
    ])
    .await;
    let told = ["\" → “", "\" → ”", "40% → 40\\%", "Spaces", "left alone: 1. They are in"];
    for ((result, _), words) in ran.iter().zip(told) {
        assert!(result.text.contains(words), "no {words:?} in {}", result.text);
    }
    assert!(!ran[5].0.text.contains("fitted"), "{}", ran[5].0.text);
}

#[tokio::test]
async fn front_matter_that_would_not_parse_is_refused() {
    let (yaml, toml) = ("---\ntitle: A\n---\n\nText.\n", "+++\ntitle = \"A\"\n+++\n\nText.\n");
    refuses([
        (edit("md", yaml, "title: A", "title: A: B"), "front matter"),
        (edit("md", &yaml.replace('\n', "\r\n"), "title: A", "title: \"A\" and B"), "front matter"),
        (edit("md", yaml, "title: A", "title: A\ntitle: B"), "duplicate"),
        (edit("md", yaml, "A\n---", "B"), "closing line"),
        (edit("md", toml, "\"A\"", "\"A \"B\"\""), "front matter"),
        (write("md", "Text.\n", "---\ntitle: [A\n---\n\nText.\n"), "front matter"),
    ])
    .await;
    stays_as_written(&[
        ["md", yaml, "title: A", "title: \"A: B\""],
        ["md", "---\ntitle: A: B\ndate: 1\n---\n", "date: 1", "date: 2"],
    ])
    .await;
}
