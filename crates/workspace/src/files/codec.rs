//! Between a file's bytes and a draft's text, whose lines all end in LF.

use burnish_draft::{Rope, prose};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

/// What a file has that its text does not.
#[derive(Debug, Clone, Default)]
pub struct Format {
    /// The encoding that its byte order mark names, if it has one.
    marked: Option<&'static Encoding>,
    /// One for each line break of the text.
    endings: Vec<Ending>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ending {
    Lf,
    CrLf,
    Cr,
}

/// None if the bytes are not text in UTF-8, or in the encoding that their mark names.
pub fn decode(bytes: &[u8]) -> Option<(String, Format)> {
    let (text, _, false) = UTF_8.decode(bytes) else { return None };
    if is_full_of_nuls(&text) {
        return None;
    }
    let mut endings = Vec::new();
    for (at, found) in text.match_indices(['\r', '\n']) {
        match found {
            "\r" if text[at..].starts_with("\r\n") => {}
            "\r" => endings.push(Ending::Cr),
            _ if text[..at].ends_with('\r') => endings.push(Ending::CrLf),
            _ => endings.push(Ending::Lf),
        }
    }
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    Some((with_lf(&text), Format { marked, endings }))
}

/// As a binary file is, or UTF-16 read as something else. A stray one does not shut a draft.
pub fn is_full_of_nuls(text: &str) -> bool {
    text.matches('\0').count() > 1 + text.len() / 100
}

pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl Format {
    /// The bytes of `text` in the manner of this file, which read `old`, and their own format.
    pub fn encode(&self, old: &Rope, text: &str) -> (Vec<u8>, Self) {
        let mut endings = self.endings_for(old, text);
        let mut file = String::with_capacity(text.len() + endings.len() + 3);
        file.extend(self.marked.map(|_| '\u{feff}'));
        let mut lines = text.split('\n');
        for (ending, line) in endings.iter_mut().zip(&mut lines) {
            file.push_str(line);
            // A CR and an LF that come to stand together would be read back as one break.
            if *ending == Ending::Lf && file.ends_with('\r') {
                *ending = Ending::CrLf;
            }
            file.push_str(match ending {
                Ending::Lf => "\n",
                Ending::CrLf => "\r\n",
                Ending::Cr => "\r",
            });
        }
        file.extend(lines);
        // encoding_rs reads UTF-16 but does not write it.
        let bytes = match self.marked.filter(|&encoding| encoding != UTF_8) {
            Some(encoding) if encoding == UTF_16BE => {
                file.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            Some(_) => file.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            None => file.into_bytes(),
        };
        (bytes, Self { marked: self.marked, endings })
    }

    /// Each break that survives from `old` keeps its ending; a new one takes the commonest.
    fn endings_for(&self, old: &Rope, text: &str) -> Vec<Ending> {
        let breaks = |text: &str| text.matches('\n').count();
        let count = |kind: &Ending| self.endings.iter().filter(|&ending| ending == kind).count();
        let usual = [Ending::Cr, Ending::CrLf, Ending::Lf].into_iter().max_by_key(count);
        let usual = usual.unwrap_or(Ending::Lf);
        if count(&usual) == self.endings.len() {
            return vec![usual; breaks(text)];
        }
        let old = String::from(old);
        let mut known = self.endings.iter().copied();
        let mut endings = Vec::new();
        let mut done = 0;
        for piece in prose::difference(&old, text) {
            endings.extend(known.by_ref().take(breaks(&old[done..piece.range.start])));
            done = piece.range.end;
            let mut replaced: Vec<_> = known.by_ref().take(breaks(&old[piece.range])).collect();
            replaced.resize(breaks(&piece.text), usual);
            endings.extend(replaced);
        }
        endings.extend(known);
        endings
    }
}
