//! The program is killed at random moments of suggesting, accepting and saving.

use std::time::{Duration, Instant};

use burnish_tests::Api;
use burnish_tests::scripted::{Reply, Request, Scripted, reply, say};

use super::program::Burnish;

const WRITERS: u64 = 4;
const KILLS_EACH: usize = 50;
const DRAFTS: [&str; 2] = ["a.md", "卷一/b.txt"];
const FORWARD: [&str; 2] = ["boat", "ferry"];
const BACK: [&str; 2] = ["ferry", "boat"];

/// The word is at both ends, so that a file which is part old and part new shows it.
fn text(word: &str) -> String {
    let middle = "江上起了雾。\r\n\r\n".repeat(4);
    format!("\u{feff}The {word} left.\r\n\r\n{middle}The {word} sank.")
}

/// Changes the word throughout both drafts, as a prompt such as `boat>ferry` asks.
fn swap_word(request: &Request) -> Reply {
    // Tool results come without words, and an interrupted round's prompt may come before this one.
    let last = request.messages().last().map(ToString::to_string).unwrap_or_default();
    let asked = [FORWARD, BACK].into_iter().max_by_key(|swap| last.rfind(&swap.join(">")));
    let Some([old, new]) = asked.filter(|swap| last.contains(&swap.join(">"))) else {
        return say("Done.");
    };
    DRAFTS.iter().fold(reply(), |reply, path| {
        let edit = serde_json::json!({"file_path": path, "old_string": old, "new_string": new, "replace_all": true});
        reply.call("Edit", edit)
    })
}

/// How long a command takes, which is the span that its kills are spread over.
async fn timed(burnish: &Burnish, arguments: &[&str]) -> Duration {
    let start = Instant::now();
    burnish.ok(arguments).await;
    start.elapsed()
}

async fn write_and_be_killed(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let burnish = Burnish::with(Scripted::answering(swap_word), Api::Anthropic);
    DRAFTS.iter().for_each(|path| burnish.scratch.write(path, text("boat")));
    let mut asking = timed(&burnish, &["ask", "boat>ferry", "--accept"]).await;
    burnish.ok(&["ask", "ferry>boat"]).await;
    let mut accepting = timed(&burnish, &["accept", "--all"]).await;

    let (mut kills, mut swaps) = (0, [FORWARD, BACK].into_iter().cycle());
    while kills < KILLS_EACH {
        let [old, new] = swaps.next().expect("a cycle has no end");
        let prompt = format!("{old}>{new}");
        let ask = ["ask", &prompt, "--accept", "--continue"];
        let (arguments, span) = if random.u8(..3) == 0 {
            (&ask[..], &mut asking)
        } else {
            burnish.ok(&ask[..2]).await;
            (&["accept", "--all"][..], &mut accepting)
        };
        // Each try gets a little further than the last, until one outruns its kill.
        let mut delay = Duration::ZERO;
        loop {
            delay += span.mul_f64(random.f64() / 6.0);
            let was_killed = burnish.start(arguments).kill_after(delay).await;
            for path in DRAFTS {
                let found = burnish.scratch.read(path);
                assert!(found == text(old) || found == text(new), "seed {seed}: {found}");
            }
            if !was_killed {
                break;
            }
            kills += 1;
        }
        *span = delay;
        // The last try went on with the session, or with the suggestions, that the kills left.
        for path in DRAFTS {
            assert_eq!(burnish.scratch.read(path), text(new), "seed {seed}");
        }
    }

    for session in burnish.ok(&["sessions", "--json"]).await.json().as_array().expect("an array") {
        burnish.ok(&["ask", "go on", "--session", session["id"].as_str().expect("a string")]).await;
    }
    let files = burnish.scratch.snapshot().into_iter().filter(|(_, bytes)| bytes.is_some());
    let files: Vec<_> = files.map(|(path, _)| path).collect();
    assert_eq!(files.len(), DRAFTS.len() + 1, "seed {seed}: {files:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_kills_leave_every_file_whole_and_every_session_usable() {
    let writers: tokio::task::JoinSet<_> = (0..WRITERS).map(write_and_be_killed).collect();
    writers.join_all().await;
}
