//! What a person sees, and what never reaches their terminal.

use burnish_tests::scripted::{Gate, say, think};

use super::polish;
use super::program::Burnish;

#[tokio::test]
async fn a_round_reads_as_thinking_tools_reply_changes_and_ending_without_colour() {
    let ran = Burnish::new(polish()).ok(&["ask", "tighten it"]).await;
    let expected = [
        "│ I will read it first.",
        "│ ",
        "│ Then trim.",
        "",
        "· Read ferry.md",
        "",
        "│ Two words can go.",
        "",
        "· Edit ferry.md (1 suggestion)",
        "· Edit ferry.md (1 suggestion)",
        "",
        "I tightened two sentences.",
        "",
        "[1] ferry.md:3  One word does it.",
        "    The boat was [-very late-]{+overdue+}.",
        "",
        "[2] ferry.md:7  Ends harder.",
        "    Nobody came[- at all-].",
        "",
        "2 suggestions waiting. Use `burnish accept` or `burnish reject`, with ids or --all.",
        "Round 1 completed in 3 turns.",
    ];
    assert_eq!(ran.out.lines().collect::<Vec<_>>(), expected);
    assert_eq!(ran.error, "");
}

#[tokio::test]
async fn with_colour_removed_words_are_red_and_added_ones_green() {
    let mut burnish = Burnish::new(polish());
    burnish.environment.insert("CLICOLOR_FORCE".into(), "1".into());
    let out = burnish.ok(&["ask", "tighten it"]).await.out;
    assert!(out.contains("\x1b[31m[-very late-]\x1b[0m\x1b[32m{+overdue+}\x1b[0m"), "{out:?}");
}

#[tokio::test]
async fn control_characters_from_a_draft_or_a_model_never_reach_the_terminal() {
    const COMMANDS: &str = "\x1b]0;title\x07\x1b[2J\x08\u{9b}1A\u{202e}";
    let mut burnish = Burnish::new([
        think(COMMANDS)
            .edit("ferry.md", "late", &format!("slow{COMMANDS}"), COMMANDS)
            .read(COMMANDS),
        say(&format!("Done.\r{COMMANDS}")),
    ]);
    burnish.scratch.write("ferry.md", format!("{COMMANDS} It was late.\n"));
    // With colour on, nothing further down the line would filter them.
    burnish.environment.insert("CLICOLOR_FORCE".into(), "1".into());
    for (arguments, status) in [
        (&["ask", COMMANDS][..], 0),
        (&["suggestions"], 0),
        (&["suggestions", "--json"], 0),
        (&["sessions"], 0),
        (&["accept", COMMANDS], 1),
    ] {
        let ran = burnish.run(arguments).await.exited(status);
        let printed = ran.out + &ran.error;
        assert!(printed.contains("title"), "{arguments:?}: {printed:?}");
        for command in ["\x1b]", "\x07", "\x1b[2J", "\x08", "\u{9b}", "\u{202e}", "\r"] {
            assert!(!printed.contains(command), "{arguments:?}: {printed:?}");
        }
    }
    assert_eq!(burnish.ok(&["suggestions", "--json"]).await.json()[0]["reason"], COMMANDS);
}

#[tokio::test]
async fn a_closed_pipe_neither_panics_nor_loses_the_round() {
    let gate = Gate::new();
    let burnish = Burnish::new([
        think("Looking").hold(&gate).think(" closely.").edit(
            "ferry.md",
            "very late",
            "overdue",
            "Shorter.",
        ),
        say("Done."),
    ]);
    let mut ask = burnish.start(&["ask", "go"]);
    ask.until_printed("Looking").await;
    ask.close_output();
    gate.release();
    assert_eq!(ask.finish().await.exited(0).error, "");
    assert_eq!(burnish.pending_ids().await.len(), 1);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn output_that_cannot_be_written_is_a_failure() {
    let burnish = Burnish::new([]);
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let running = super::program::Running::from(burnish.command(&["sessions"]).stdout(full));
    assert!(running.finish().await.exited(1).error.contains("could not be written"));
}
