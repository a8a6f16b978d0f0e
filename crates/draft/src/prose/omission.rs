//! Finds the note that a model leaves in place of text that it did not care to write out again.

use std::sync::LazyLock;

use regex::Regex;

/// In bytes.
const LONGEST: usize = 120;
/// Words for a part of the text.
const PART: &str = concat!(
    r"\b(?:rest|remainder|remaining|everything|others?|existing|previous|preceding|earlier|later|following",
    r"|subsequent|original|text|contents?|paragraphs?|sections?|chapters?|lines|document)\b",
    "|其[余餘他它]|[余餘]下|剩[余餘下]|以[上下]|[前后後上下原正]文|[前后後]面|[后後][续續]|中[间間]|此[处處]|[内內]容|段|章",
);
/// Words that say that it is as it was, or is left out.
const KEPT: &str = concat!(
    r"\b(?:un(?:changed|modified|altered|edited|touched)|same|as (?:before|is|it is|they are|above|in)",
    r"|no (?:other |further )?(?:changes?|edits?)|omitted|truncated|continues?|intact|kept|keep)\b",
    "|[不未没沒无無][作做有]?(?:[变變改]|修改|[动動])|同[上前原]|如前|照[旧舊]|保[持留]原|原[样樣]|[省从從]略|(?:^|[^攻概策战戰谋謀侵忽])略$",
);
/// What may say so with no more words.
const ALONE: &str = concat!(
    r"^(?:unchanged|no changes?|(?:continues|same) as before|(?:insert )?(?:the )?(?:rest of (?:the )?|remaining )[a-z]+(?: (?:goes )?here| follows)?",
    "|[下中后後从從省]?略|(?:保持)?不[变變]|同原文)$",
);

fn pattern(source: &str) -> Regex {
    crate::pattern::pattern(&source.replace(r"\b", r"(?-u:\b)"))
}

/// The first such note that `new` has and `old`, which it replaces, has not.
pub fn omission<'a>(old: &str, new: &'a str) -> Option<&'a str> {
    static NOTE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"\[+[^\[\]\n]+\]+[(\[]?|【[^【】\n]+】|<!--[^<>]+-->|\([^()\n]+\)|（[^（）\n]+）",
            r"|(?:\.\.\.|…+)[^.…。,，\[(（\n]+(?:\.\.\.|…+)?",
        ))
    });
    // A writer may want a passage left out with a word to say so.
    let marks_a_cut =
        new.len() <= LONGEST && ["omitted", "略"].iter().any(|it| words(new).ends_with(it));
    if marks_a_cut && NOTE.find(new).is_some_and(|note| note.as_str() == new.trim()) {
        return None;
    }
    let cuts = |note: &str| 10 * (new.len() - note.len()) < 9 * old.len();
    let is_own = |note: &&str| !old.contains(*note);
    let opens_a_note = new.contains(['[', '【', '<', '(', '（', '…']) || new.contains("...");
    let enclosed = opens_a_note.then(|| NOTE.find_iter(new)).into_iter().flatten();
    let enclosed = enclosed.map(|found| found.as_str()).filter(|note| {
        let is_link = note.starts_with("[[") || note.ends_with(['(', '[']);
        match note.chars().next() {
            // An author writes such things too, so most are notes only where text has gone.
            Some('[' | '【') => {
                !is_link && (is_about_the_rest(note) || (cuts(note) && is_worded_so(note)))
            }
            Some('(' | '（') => cuts(note) && is_about_the_rest(note),
            _ => is_about_the_rest(note),
        }
    });
    let lines = new.lines().map(str::trim).filter(|line| (1..=LONGEST).contains(&line.len()));
    let lines = lines.filter(|line| old.len() > LONGEST / 3 && cuts(line)).filter(|line| {
        let is_gap = line.contains(['.', '…']) && line.chars().all(|c| ".… []()".contains(c));
        let is_set_apart = line.starts_with(['(', '（', '.', '…', '<', '%', '*', '_', '{', '/'])
            && !line.starts_with("* ");
        match is_gap {
            true => old.len() > 2 * LONGEST && (line.contains('[') || 2 * new.len() < old.len()),
            false => {
                is_about_the_rest(line)
                    || (is_set_apart && old.len() > LONGEST && is_worded_so(line))
            }
        }
    });
    enclosed.chain(lines).find(is_own)
}

fn words(note: &str) -> String {
    note.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}

fn is_worded_so(note: &str) -> bool {
    static WORDINGS: LazyLock<[Regex; 3]> = LazyLock::new(|| [PART, KEPT, ALONE].map(pattern));
    let ([part, kept, alone], words) = (&*WORDINGS, words(note));
    note.len() <= LONGEST
        && ((part.is_match(&words) && kept.is_match(&words)) || alone.is_match(&words))
}

/// Whether it says little else than that the rest is unchanged, as a story's line hardly would.
fn is_about_the_rest(note: &str) -> bool {
    static PLAINLY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"^(?:the |all )?(?:rest|remainder|remaining|everything else|existing|other)",
            r"(?: (?:of|the|this|text|content|document|draft|file|chapters?|sections?|paragraphs?|story|essay|article|paper|is|are|remains?|stays?|continues?))*",
            r" (?:unchanged|unmodified|(?:the )?same|as before|as is|omitted)$|^existing (?:text|content)$",
            "|^(?:其[余餘他它]|[余餘]下|剩[余餘下]|以[上下]|[后後下]文|[后後]面)",
            "(?:的|[内內]容|部分|段落|章[节節]|文字|正文|均|都|保持)*(?:不[变變]|未改[动動]?|同上|同原文|[省从從]?略)$",
        ))
    });
    PLAINLY.is_match(&words(note))
}
