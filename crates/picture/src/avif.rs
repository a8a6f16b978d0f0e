//! AVIF and HEIF: boxes that point into the file, so metadata is blanked where it stands. Which way
//! up the picture is, is kept apart from it.

use std::collections::HashSet;
use std::ops::Range;

use crate::big_endian;

/// The kinds of item that hold Exif and XMP.
const METADATA: [&[u8]; 2] = [b"Exif", b"mime"];

pub fn stripped(file: &[u8]) -> Vec<u8> {
    let mut places = Vec::new();
    // What was found before any damage is still blanked.
    _ = find_metadata(file, &mut places);
    places.sort_by_key(|place| place.start);
    let (mut kept, mut done) = (file.to_vec(), 0);
    for Range { start, end } in places {
        let end = end.min(file.len());
        kept[start.max(done).min(end)..end].fill(0);
        done = done.max(end);
    }
    kept
}

/// Adds each such item's contents, and the name of its kind so that no reader looks for them.
fn find_metadata(file: &[u8], places: &mut Vec<Range<usize>>) -> Option<()> {
    let meta = boxes(file, 0..file.len(), b"meta").next()?;
    let part = |name| boxes(file, meta.start + 4..meta.end, name).next();
    let list = part(b"iinf")?;
    let first = list.start + if *file.get(list.start)? == 0 { 6 } else { 8 };
    let mut items = HashSet::new();
    for entry in boxes(file, first..list.end, b"infe") {
        let width = if *file.get(entry.start)? == 2 { 2 } else { 4 };
        let kind = entry.start + 6 + width..entry.start + 10 + width;
        if METADATA.contains(&file.get(kind.clone())?) {
            items.insert(big_endian(file, entry.start + 4, width)?);
            places.push(kind);
        }
    }

    let mut at = part(b"iloc")?.start;
    let mut next = |length| {
        at += length;
        big_endian(file, at - length, length)
    };
    let (version, widths) = (next(4)? >> 24, next(2)?);
    let [offset, length, base, index] = [12, 8, 4, 0].map(|shift| widths >> shift & 0xF);
    let (id, index) = (if version < 2 { 2 } else { 4 }, if version == 0 { 0 } else { index });
    let held_data = part(b"idat").map_or(0, |it| it.start);
    for _ in 0..next(id)? {
        let is_metadata = items.contains(&next(id)?);
        let is_held = version > 0 && next(2)? & 0xF == 1;
        next(2)?;
        let base = next(base)?.checked_add(if is_held { held_data } else { 0 })?;
        let extents = next(2)?;
        // With no length to tell them apart there is only one.
        for _ in 0..if length == 0 { extents.min(1) } else { extents } {
            next(index)?;
            let start = base.checked_add(next(offset)?)?;
            let place = start..start.checked_add(next(length)?)?;
            places.extend(is_metadata.then_some(place));
        }
    }
    Some(())
}

/// The contents of each box of this name that stands directly `within`.
fn boxes<'a>(
    file: &'a [u8],
    mut within: Range<usize>,
    name: &'a [u8; 4],
) -> impl Iterator<Item = Range<usize>> + 'a {
    let all = std::iter::from_fn(move || {
        let start = within.start;
        let (header, size) = match big_endian(file, start, 4)? {
            0 => (8, within.len()),
            1 => (16, big_endian(file, start + 8, 8)?),
            size => (8, size),
        };
        within.start = start + (header..=within.len()).contains(&size).then_some(size)?;
        Some((file.get(start + 4..start + 8)?, start + header..within.start))
    });
    all.filter(move |(found, _)| found == name).map(|(_, contents)| contents)
}
