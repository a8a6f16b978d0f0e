//! Reads a file that is in an older encoding, or damaged, and tells which encodings it may be in.

use std::fmt::Display;
use std::path::Path;

use encoding_rs::{
    BIG5, DecoderResult, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252,
};

use super::codec::{is_full_of_nuls, with_lf};
use super::external::{NewFiles, open_file};
use super::folder::read_whole;
use crate::error::Error;
use crate::wire::EncodingCandidate;

const OFFERED: [&Encoding; 6] = [UTF_8, GBK, BIG5, WINDOWS_1252, SHIFT_JIS, EUC_KR];
/// In characters: how much a preview shows, and how far before the first telling one it starts.
const PREVIEW: usize = 240;
const LEAD: usize = 40;
/// The most that can be left of one UTF-8 character that has lost a byte.
const REMNANT: usize = 3;
/// Most pairs of bytes mean something in an older encoding, so one bad byte in this many is a lot.
const SOUND_BYTES: usize = 200;
/// How many damaged lines are named.
const NAMED: usize = 20;

/// A file's text, with U+FFFD for each run of bytes that mean nothing in the encoding.
pub struct Decoded {
    pub text: String,
    /// The first of the lines that have such a mark, counted from 1.
    pub damaged_lines: Vec<usize>,
    encoding: &'static Encoding,
    first_mark: Option<usize>,
    bad_bytes: usize,
    /// Those outside ASCII that do mean something.
    good_bytes: usize,
}

impl Decoded {
    /// A byte order mark outranks `encoding`.
    fn new(bytes: &[u8], encoding: &'static Encoding) -> Self {
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((encoding, 0));
        let (mut decoder, mut rest) = (encoding.new_decoder_without_bom_handling(), &bytes[mark..]);
        let (mut text, mut marks, mut bad_bytes) = (String::new(), Vec::new(), 0);
        // Small, since the decoder goes over all the room that it is given at each bad byte.
        let mut piece = String::with_capacity(4096);
        loop {
            let (result, read) =
                decoder.decode_to_string_without_replacement(rest, &mut piece, true);
            rest = &rest[read..];
            text.push_str(&piece);
            match result {
                DecoderResult::InputEmpty => break,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(length, _) => {
                    bad_bytes += usize::from(length);
                    if !text.ends_with(char::REPLACEMENT_CHARACTER) || marks.is_empty() {
                        marks.extend((marks.len() < NAMED).then_some(text.len()));
                        text.push(char::REPLACEMENT_CHARACTER);
                    }
                }
            }
            piece.clear();
        }
        let mut damaged_lines: Vec<_> = marks.iter().map(|&at| line_at(&text, at)).collect();
        damaged_lines.dedup();
        let wide = bytes.iter().filter(|byte| !byte.is_ascii()).count();
        let (first_mark, good_bytes) = (marks.first().copied(), wide.saturating_sub(bad_bytes));
        Self { text, damaged_lines, encoding, first_mark, bad_bytes, good_bytes }
    }

    /// Other encodings give UTF-8's longer characters only by chance.
    fn is_mostly_utf_8(&self) -> bool {
        self.encoding == UTF_8 && self.good_bytes > self.bad_bytes
    }

    /// Whether what is bad in it can pass for damage, and not for a wrong encoding.
    fn is_plausible(&self, bytes: &[u8]) -> bool {
        let is_marked = Encoding::for_bom(bytes).is_some();
        let is_sound = is_marked
            || self.is_mostly_utf_8()
            || self.encoding == UTF_8 && self.bad_bytes <= REMNANT
            || self.bad_bytes * SOUND_BYTES <= self.good_bytes;
        is_sound && !is_full_of_nuls(&self.text)
    }
}

/// The encodings that a file may be in, which need not be in a workspace.
pub fn encodings_of(file: &Path) -> Result<Vec<EncodingCandidate>, Error> {
    Ok(candidates(&read(file)?))
}

/// The text of a file that need not be in a workspace, read as a draft is.
pub fn read_text(file: &Path) -> Result<String, Error> {
    read_text_as(file, None)
}

/// As [`read_text`], in the encoding that `label` names.
pub fn read_text_as(file: &Path, label: Option<&str>) -> Result<String, Error> {
    decode(&file.display(), &read(file)?, label).map(|decoded| with_lf(&decoded.text))
}

/// Writes the text of `file` to `out`, a new file, in UTF-8, and gives its damaged lines. With no
/// label it is read as a draft is.
pub fn import_text(file: &Path, label: Option<&str>, out: &Path) -> Result<Vec<usize>, Error> {
    let Decoded { text, damaged_lines, .. } = decode(&file.display(), &read(file)?, label)?;
    NewFiles::write(out, &text, [])?.keep();
    Ok(damaged_lines)
}

fn read(file: &Path) -> Result<Vec<u8>, Error> {
    let (open, size) = open_file(file)?;
    read_whole(&file.display(), size, open)
}

/// The ways to read the bytes, the likeliest first.
fn readings(bytes: &[u8]) -> Vec<Decoded> {
    // Almost any bytes decode as UTF-16, but real text in it has a NUL in each space and line break.
    let wide = bytes.contains(&0).then_some([UTF_16LE, UTF_16BE]);
    let all = OFFERED.into_iter().chain(wide.into_iter().flatten());
    let all = all.take(if Encoding::for_bom(bytes).is_some() { 1 } else { usize::MAX });
    // Windows-1252 takes any byte, but makes control codes of those it has no letter for.
    let has_codes = |it: &Decoded| {
        it.encoding != UTF_8 && it.text.contains(|c: char| c.is_control() && !c.is_ascii())
    };
    let all = all.map(|encoding| Decoded::new(bytes, encoding));
    let mut readings: Vec<_> = all.filter(|it| it.is_plausible(bytes) && !has_codes(it)).collect();
    readings.sort_by_key(|it| (!it.is_mostly_utf_8(), it.encoding == UTF_8));
    readings
}

pub fn candidates(bytes: &[u8]) -> Vec<EncodingCandidate> {
    let candidate = |decoded: Decoded| EncodingCandidate {
        label: decoded.encoding.name().to_owned(),
        preview: preview(&decoded),
        damaged_lines: decoded.damaged_lines,
    };
    readings(bytes).into_iter().map(candidate).collect()
}

/// For showing bytes whose encoding nobody has named.
pub fn likeliest_text(bytes: &[u8]) -> String {
    readings(bytes).into_iter().next().unwrap_or_else(|| Decoded::new(bytes, UTF_8)).text
}

/// Why the bytes cannot be read as a draft.
pub fn undecodable(path: &impl Display, bytes: &[u8]) -> Error {
    let Decoded { text, first_mark, .. } = Decoded::new(bytes, UTF_8);
    let line = line_at(&text, first_mark.or_else(|| text.find('\0')).unwrap_or(0));
    Error::Undecodable { path: path.to_string(), line }
}

fn line_at(text: &str, at: usize) -> usize {
    with_lf(&text[..at]).matches('\n').count() + 1
}

/// Damage is let through only where the writer has named the encoding.
pub fn decode(path: &impl Display, bytes: &[u8], label: Option<&str>) -> Result<Decoded, Error> {
    let named = |label: &str| {
        Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| Error::UnknownEncoding { label: label.to_owned() })
    };
    let decoded = Decoded::new(bytes, label.map_or(Ok(UTF_8), named)?);
    match label {
        _ if decoded.is_plausible(bytes) && (label.is_some() || decoded.bad_bytes == 0) => {
            Ok(decoded)
        }
        Some(label) => {
            Err(Error::WrongEncoding { path: path.to_string(), label: label.to_owned() })
        }
        None => Err(undecodable(path, bytes)),
    }
}

/// From just before the first damage, or the first character that is not ASCII, where encodings
/// begin to differ.
fn preview(Decoded { text, first_mark, .. }: &Decoded) -> String {
    let telling = first_mark.or_else(|| text.find(|c: char| !c.is_ascii())).unwrap_or(0);
    let line = text[..telling].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let shown = text[line.max(text.floor_char_boundary(telling.saturating_sub(LEAD)))..].chars();
    shown.filter(|&c| c != '\r').take(PREVIEW).collect()
}
