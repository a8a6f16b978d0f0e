//! What a draft puts before its lines for quotations and lists, and the same for new blocks.

use std::ops::Range;

use super::flat::Block;
use super::look::{Shape, is_same_kind};
use crate::flow::Container;

/// One container's share of a line.
#[derive(Clone)]
pub struct Level {
    container: Container,
    /// As on the container's first line, with the spaces around it.
    marker: String,
}

impl Level {
    fn indent(&self) -> String {
        match self.container {
            Container::Quote => format!("{} ", self.marker.trim_end()),
            _ => self.marker.replace(|c| c != '\t', " "),
        }
    }

    fn opens(&self) -> bool {
        matches!(self.container, Container::Item(item) if item.opens)
    }
}

/// The levels of each block.
pub fn margins(text: &str, blocks: &[Block]) -> Vec<Vec<Level>> {
    let mut all: Vec<Vec<Level>> = Vec::with_capacity(blocks.len());
    for block in blocks {
        let mut line = &text[lines(text, block.source())];
        let mut levels = Vec::new();
        for (depth, container) in block.shape().containers().iter().enumerate() {
            let spaces = |line: &str| line.len() - line.trim_start_matches(' ').len();
            let marked = line.trim_start_matches([' ', '\t']);
            let (marker, rest) = match container {
                Container::Item(item) if !item.opens => {
                    let opener = all.last().and_then(|levels| levels.get(depth));
                    let marker = opener.map_or("- ", |level| &level.marker);
                    (marker, &line[spaces(line).min(marker.len())..])
                }
                _ => {
                    let rest = marked.trim_start_matches(|c: char| c.is_ascii_digit());
                    let rest = rest.strip_prefix(['>', '-', '+', '*', '.', ')']).unwrap_or(rest);
                    let most =
                        if *container == Container::Quote || spaces(rest) > 4 { 1 } else { 4 };
                    let rest = rest.strip_prefix('\t').unwrap_or(&rest[spaces(rest).min(most)..]);
                    (&line[..line.len() - rest.len()], rest)
                }
            };
            levels.push(Level { container: container.clone(), marker: marker.to_owned() });
            line = rest;
        }
        all.push(levels);
    }
    all
}

/// The levels for a new block, with the markers of the first of `nearby` that has its containers.
pub fn levels_like(shape: Shape, nearby: &[&[Level]]) -> Vec<Level> {
    let containers = shape.containers();
    let level = |(depth, container): (usize, &Container)| {
        let has_them = |levels: &&&[Level]| {
            levels.len() > depth
                && levels
                    .iter()
                    .zip(&containers[..=depth])
                    .all(|(it, other)| is_same_kind(&it.container, other))
        };
        let like = nearby.iter().find(has_them).map(|levels| levels[depth].marker.as_str());
        let marker = match (container, like) {
            (Container::Item(item), _)
                if item.opens
                    && let Some(number) = item.number =>
            {
                let like = like.unwrap_or("1. ");
                let digits = like.trim_matches(|c: char| !c.is_ascii_digit());
                like.replacen(digits, &number.to_string(), 1)
            }
            (Container::Quote, like) => format!("{} ", like.unwrap_or(">").trim_end()),
            (_, like) => like.unwrap_or("- ").to_owned(),
        };
        Level { container: container.clone(), marker }
    };
    containers.iter().enumerate().map(level).collect()
}

pub fn first_line(levels: &[Level]) -> String {
    levels.iter().map(|it| if it.opens() { it.marker.clone() } else { it.indent() }).collect()
}

pub fn later_lines(levels: &[Level]) -> String {
    levels.iter().map(Level::indent).collect()
}

/// A blank line between two blocks, inside the containers that hold both.
pub fn blank_line(above: &[Level], below: &[Level]) -> String {
    let goes_on =
        |(a, b): &(&Level, &Level)| is_same_kind(&a.container, &b.container) && !b.opens();
    let shared = above.iter().zip(below).take_while(goes_on).count();
    later_lines(&below[..shared]).trim_end().to_owned()
}

/// Whether `below` is an item that may follow `above` with no blank line.
pub fn may_be_tight(above: &[Level], below: &[Level]) -> bool {
    let is_item = |level: &Level| matches!(level.container, Container::Item(_));
    below.iter().position(Level::opens).is_some_and(|depth| {
        let mut pairs = above.iter().zip(&below[..=depth]);
        above.len() >= depth
            && above[..above.len().min(depth + 1)].last().is_some_and(is_item)
            && pairs.all(|(a, b)| is_same_kind(&a.container, &b.container))
    })
}

/// The whole lines that hold `range`, without the last one's end.
pub fn lines(text: &str, range: Range<usize>) -> Range<usize> {
    let start = text[..range.start].rfind('\n').map_or(0, |end| end + 1);
    start..text[range.end..].find('\n').map_or(text.len(), |length| range.end + length)
}
