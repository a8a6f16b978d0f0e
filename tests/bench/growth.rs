//! Each piece of work at ten times the usual size, beside the usual size.

use burnish_tests::scripted::{Reply, Scripted, reply, say};
use serde_json::json;

use crate::book::{Book, LANGUAGES, Language, PLANTED, note, opening};
use crate::measure::{Run, by_turns, median};
use crate::setting::Setting;
use crate::table::{Line, Skipped, Target, Unit};
use crate::terminal::listed;

const RUNS: usize = 3;
const TIMES: usize = 10;
const USUAL_BYTES: usize = 1_000_000;
const USUAL_NOTES: usize = 100;
/// For opening, which does little for each draft.
const MANY_NOTES: usize = 1_500;
/// For renaming and changing every one of them.
const MOVED_NOTES: usize = 500;
const PAGES: usize = 5;

type Work = fn(&Book) -> Run;

pub fn row(setting: &Setting) -> Result<Vec<Line>, Skipped> {
    let mut lines = Vec::new();
    for language in &LANGUAGES {
        let novel = language.novel.text()?.replace("\r\n", "\n");
        let usual = opening(&novel, USUAL_BYTES);
        let books = |notes| {
            [TIMES, 1]
                .map(|times| Book::new(setting, language, &usual.repeat(times), notes * times))
        };

        let in_review = books(USUAL_NOTES).map(Book::with_suggestions);
        let works: [(_, Work); _] = [
            ("Read", read),
            ("Edit", edit),
            ("Search", search),
            ("accept all", accept_all),
            ("export", export),
        ];
        for (name, work) in works {
            lines.extend(compare(name, &in_review, work));
        }
        lines.extend(compare("open a workspace", &books(MANY_NOTES), open));
        let moved = [TIMES, 1].map(|times| {
            let book = Book::new(
                setting,
                language,
                opening(usual, USUAL_BYTES / TIMES),
                MOVED_NOTES * times,
            );
            rename_and_change(book.with_suggestions())
        });
        lines.extend(compare("open with every draft renamed and changed", &moved, list));

        // The proofreader remembers sentences, so a text that repeated itself would flatter it.
        let unrepeated = [1, TIMES].map(|part| opening(&novel, language.proofread_bytes / part));
        let unrepeated = unrepeated.map(|text| Book::new(setting, language, text, 0));
        lines.extend(compare("proofread", &unrepeated, proofread));
    }
    Ok(lines)
}

fn compare(name: &str, [large, usual]: &[Book; 2], work: Work) -> [Line; 2] {
    let (large_runs, usual_runs) = by_turns(RUNS, || large.undoing(work), || usual.undoing(work));
    let line = |what: &str, unit, figure: fn(&Run) -> f64| Line {
        work: format!("{name} at {TIMES} times the size, {}: {what}", usual.language.label),
        beside: "usual size".into(),
        unit,
        figures: [median(&large_runs, figure), median(&usual_runs, figure)],
        target: Target::AtMost(12.0),
    };
    [
        line("time", Unit::Seconds, |run| run.seconds),
        line("memory", Unit::Bytes, |run| run.peak_bytes),
    ]
}

/// A round of one reply's calls, and their results.
fn round(book: &Book, calls: Reply) -> (Run, Vec<String>) {
    let model = Scripted::replies([calls, say("Done.")]);
    let run = book.terminal.ask(&model, &["Go on."]);
    (run, model.request(1).tool_results().into_iter().map(|result| result.text).collect())
}

fn read(book: &Book) -> Run {
    let offsets = (1..=PAGES).map(|page| book.lines * page / (PAGES + 1));
    let calls = offsets.clone().fold(reply(), |calls, offset| {
        calls.call(
            "Read",
            json!({ "file_path": book.language.draft, "offset": offset, "limit": 20 }),
        )
    });
    let (run, pages) = round(book, calls);
    assert_eq!(pages.len(), PAGES);
    for (page, offset) in pages.iter().zip(offsets) {
        assert!(page.contains(&format!("From line {offset}.")), "{page}");
    }
    run
}

fn edit(book: &Book) -> Run {
    let calls = (0..PLANTED).fold(reply(), |calls, number| {
        let [old, new] = book.language.sentence(number);
        calls.edit(book.language.draft, &old, &new, "Shorter.")
    });
    let (run, _) = round(book, calls);
    assert_eq!(listed(&run, "/suggestions"), PLANTED);
    run
}

fn search(book: &Book) -> Run {
    let query = json!({ "query": book.language.renamed });
    let (run, results) = round(book, reply().call("Search", query));
    let matches = results[0].lines().next().and_then(|line| line.strip_prefix("Matches: "));
    let matches = matches.and_then(|count| count.parse().ok());
    assert!(matches >= Some(book.suggestions - book.notes), "{}", results[0]);
    run
}

fn accept_all(book: &Book) -> Run {
    let run = book.terminal.run(&["accept", "--all", "--with-warnings"]);
    let accepted = listed(&run, "/accepted");
    assert_eq!(accepted + listed(&run, "/left"), book.suggestions);
    let Language { draft, renamed, .. } = book.language;
    assert!(
        book.terminal.scratch.read(draft).matches(renamed).count()
            >= (accepted - book.notes).max(1)
    );
    run
}

fn export(book: &Book) -> Run {
    let scratch = &book.terminal.scratch;
    let out = scratch.home().join("book.docx").display().to_string();
    let run = book.terminal.run(&["export", book.language.draft, "--tracked", "-o", &out]);
    let written = std::fs::read(out).expect("the file was written").len();
    assert!(written > scratch.read(book.language.draft).len() / 4, "it has only {written} bytes");
    run
}

/// For the first time, and far enough to read the long draft.
fn open(book: &Book) -> Run {
    let page = json!({ "file_path": book.language.draft, "limit": 1 });
    let (run, pages) = round(book, reply().call("Read", page).read(&note(book.notes - 1)));
    assert!(pages[0].contains(&format!("{} lines", book.lines)), "{}", pages[0]);
    run
}

/// As another program might, while Burnish is shut.
fn rename_and_change(book: Book) -> Book {
    let scratch = &book.terminal.scratch;
    for old in (0..book.notes).map(note) {
        scratch.write(&format!("moved/{old}"), scratch.read(&old) + "\n\nMore.\n");
        std::fs::remove_file(scratch.workspace().join(old)).expect("the note is there");
    }
    book
}

fn list(book: &Book) -> Run {
    let run = book.terminal.run(&["suggestions"]);
    assert_eq!(listed(&run, ""), book.suggestions, "a draft was not known again");
    run
}

fn proofread(book: &Book) -> Run {
    let run = book.terminal.run(&["proofread", book.language.draft]);
    assert!(listed(&run, "") > 0, "nothing was found");
    run
}
