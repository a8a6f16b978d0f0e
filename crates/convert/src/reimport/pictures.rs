//! Whether a picture that stands where one of a draft's did, and is described alike, is still it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io::Cursor;
use std::ops::Range;

use burnish_draft::Picture;
use burnish_draft::prose::Stretch;
use burnish_picture::without_metadata;

use super::Sent;
use super::flat::Flat;
use super::kept::inside;
use super::look::Address;
use crate::address::{image_bytes, shown_address};
use crate::flow::{Flow, Run};
use crate::picture_stamp::{PictureStamp, pixels};
use crate::stamp::digest;
use crate::{Loss, WordFile};

/// A screenshot is far smaller. Two pictures that are larger are not decoded to be compared.
const MOST_PIXELS: u64 = 40_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Same,
    Swapped,
    /// It may only have been saved again, or it is not known what went out.
    Doubtful,
}

/// The pictures that went out, and those that came back.
pub struct Pictures<'a> {
    /// Each with its digest, by its name in the file.
    returned: HashMap<&'a str, (&'a Picture, String)>,
    /// By the digest of their address.
    sent: HashMap<&'a str, Vec<&'a PictureStamp>>,
    /// The address under which a chapter sent the bytes that have a digest.
    addresses: HashMap<(usize, &'a str), &'a str>,
    /// The digest of each that went out, in a draft's text or in a suggestion.
    exported: HashSet<&'a str>,
    /// The names of those that the file shows more than once.
    repeated: HashSet<&'a str>,
}

/// Takes swapped pictures out of what two texts share.
pub struct SwapDetector<'a> {
    pub pictures: &'a Pictures<'a>,
    load: &'a mut dyn FnMut(usize, &str) -> Option<Picture>,
    /// By chapter, address in the draft, and name in the file.
    verdicts: BTreeMap<(usize, &'a str, &'a str), Verdict>,
    /// Places in the new text where the editor put a picture of their own.
    places: BTreeSet<usize>,
}

impl<'a> Pictures<'a> {
    pub fn of(file: &'a WordFile, drafts: &'a [Flow]) -> Self {
        let returned = file.pictures.iter().map(|(name, it)| (&**name, (it, digest(&it.bytes))));
        let mut sent: HashMap<_, Vec<_>> = HashMap::new();
        for print in file.stamp.iter().flat_map(|stamp| &stamp.pictures) {
            sent.entry(&*print.address_digest).or_default().push(print);
        }
        let mut addresses = HashMap::new();
        for (chapter, flow) in drafts.iter().enumerate() {
            for address in flow.images() {
                // In a folder, one address may have led to several pictures.
                if let Some([print, others @ ..]) = sent.get(&*digest(address)).map(Vec::as_slice)
                    && others.iter().all(|other| other.content_digest == print.content_digest)
                {
                    addresses.entry((chapter, &*print.content_digest)).or_insert(address);
                }
            }
        }
        let mut seen = HashSet::new();
        let repeated = file.flow.images().filter(|name| !seen.insert(*name)).collect();
        let exported = sent.values().flatten().map(|print| &*print.content_digest).collect();
        Self { returned: returned.collect(), sent, addresses, exported, repeated }
    }

    /// Whether one of the file's pictures went out, but not in this chapter's text.
    fn was_suggested(&self, name: &str, chapter: usize) -> bool {
        self.returned.get(name).is_some_and(|(_, content)| {
            self.exported.contains(&**content) && !self.addresses.contains_key(&(chapter, content))
        })
    }

    /// The address of one of the file's pictures in a chapter, and the picture if it has to be
    /// saved there. A new one is named by its bytes, so that it takes no other picture's place and
    /// is the same on a second import.
    pub fn home(&self, name: &str, chapter: usize, folder: &str) -> (String, Option<&'a Picture>) {
        let Some((picture, content)) = self.returned.get(name) else {
            return (name.to_owned(), None);
        };
        match self.addresses.get(&(chapter, &**content)) {
            Some(&address) => (address.to_owned(), None),
            None => (format!("{folder}/{content}.{}", picture.extension), Some(picture)),
        }
    }

    /// `load` gives the bytes that are at the address now.
    fn judge(
        &self,
        (chapter, address, name): (usize, &str, &str),
        load: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Verdict {
        let Some((picture, content)) = self.returned.get(name) else {
            return if Address(&shown_address(name)) == Address(&shown_address(address)) {
                Verdict::Same
            } else {
                Verdict::Swapped
            };
        };
        let sent = self.sent.get(&*digest(address)).map_or(&[][..], Vec::as_slice);
        if sent.iter().any(|print| print.content_digest == *content) {
            return Verdict::Same;
        }
        let now = load().unwrap_or_default();
        let looks_as_now = look_alike(&now, &without_metadata(&picture.bytes));
        if looks_as_now == Some(true) {
            return Verdict::Same;
        }
        let (size, now) = (pixels(&picture.bytes), digest(now));
        let is_another = |print: &&PictureStamp| {
            size.is_none_or(|size| !print.may_become(size))
                || (looks_as_now == Some(false) && print.content_digest == now)
        };
        // Of two pictures that look alike, LibreOffice keeps one and shows it twice.
        let is_moved_here =
            self.addresses.contains_key(&(chapter, &**content)) && !self.repeated.contains(name);
        if !sent.is_empty() && (is_moved_here || sent.iter().all(is_another)) {
            Verdict::Swapped
        } else {
            Verdict::Doubtful
        }
    }
}

impl<'a> SwapDetector<'a> {
    pub fn new(
        pictures: &'a Pictures<'a>,
        load: &'a mut dyn FnMut(usize, &str) -> Option<Picture>,
    ) -> Self {
        Self { pictures, load, verdicts: BTreeMap::new(), places: BTreeSet::new() }
    }

    /// What is `kept`, less the pictures that an editor has swapped.
    pub fn without_swaps(
        &mut self,
        old: &Flat<'a>,
        new: &Flat<'a>,
        kept: Vec<Stretch>,
    ) -> Vec<Stretch> {
        let mut unswapped = Vec::with_capacity(kept.len());
        for kept in kept.chunks(1) {
            let Stretch { old: from, new: to } = &kept[0];
            let mut start = to.start;
            for (span, part) in new.spans_in(to.clone()) {
                let Some(name) = span.run.and_then(Run::image) else { continue };
                let at = from.start + part.start - to.start;
                let Some(address) = old.spans[old.span_at(at)].run.and_then(Run::image) else {
                    continue;
                };
                let key = (old.blocks[old.block_at(at)].chapter, address, name);
                let load = || image_bytes(address, |address| (self.load)(key.0, address));
                let judge = || self.pictures.judge(key, load);
                if *self.verdicts.entry(key).or_insert_with(judge) == Verdict::Swapped {
                    if !self.pictures.was_suggested(name, key.0) {
                        self.places.insert(part.start);
                    }
                    unswapped.extend(inside(kept, start..part.start));
                    start = part.end;
                }
            }
            unswapped.extend(inside(kept, start..to.end));
        }
        unswapped
    }

    pub fn has_swap(&self, range: Range<usize>) -> bool {
        self.places.range(range).next().is_some()
    }

    pub fn doubts(&self, drafts: &[Sent]) -> impl Iterator<Item = Loss> {
        let doubtful = self.verdicts.iter().filter(|(_, verdict)| **verdict == Verdict::Doubtful);
        doubtful
            .map(|(&(chapter, address, _), _)| Loss::other_picture(&drafts[chapter].name, address))
    }
}

/// None if it cannot be told, as it can of two PNG files of one size, which lose nothing.
fn look_alike(first: &[u8], second: &[u8]) -> Option<bool> {
    if first == second {
        return Some(true);
    }
    pixels(first).filter(|&size| pixels(second) == Some(size) && size.0 * size.1 <= MOST_PIXELS)?;
    Some(colours(first)? == colours(second)?)
}

/// A hash of a PNG file's pixels, however they are stored.
fn colours(bytes: &[u8]) -> Option<blake3::Hash> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().ok()?;
    let mut samples = vec![0; reader.output_buffer_size()?];
    if reader.next_frame(&mut samples).ok()?.color_type == png::ColorType::GrayscaleAlpha {
        samples = samples.chunks_exact(2).flat_map(|it| [it[0], it[0], it[0], it[1]]).collect();
    }
    Some(blake3::hash(&samples))
}
