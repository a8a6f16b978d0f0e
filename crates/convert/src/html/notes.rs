//! Numbers notes in the order in which a reader meets them, and makes notes of links.

use std::collections::HashMap;

use burnish_draft::markdown::is_safe_link;
use burnish_draft::script::is_han;

use crate::flow::{Content, Flow, Footnote, Paragraph, Run, words};

/// The only addresses that an article in WeChat may link to.
const WECHAT_ARTICLES: &str = "https://mp.weixin.qq.com/";

/// The notes that are cited, by the text or by another note that is.
pub(super) struct Numbering {
    /// Each one's index in the flow, and its number.
    pub order: Vec<(usize, usize)>,
    numbers: HashMap<usize, usize>,
}

impl Numbering {
    pub fn of(flow: &Flow, first: usize) -> Self {
        let order: Vec<_> = flow.cited().into_iter().zip(first..).collect();
        Self { numbers: order.iter().copied().collect(), order }
    }

    pub fn number(&self, index: usize) -> usize {
        self.numbers[&index]
    }
}

/// Gives each address one note. In a note, an address follows its words instead.
pub(super) fn make_endnotes(flow: &mut Flow) {
    for paragraph in flow.footnotes.iter_mut().flat_map(|note| &mut note.paragraphs) {
        unlink(paragraph, |words, address| {
            let chinese = words.contains(is_han);
            Content::Text(if chinese {
                format!("（{address}）")
            } else {
                format!(" ({address})")
            })
        });
    }
    let mut noted = HashMap::new();
    for paragraph in &mut flow.paragraphs {
        unlink(paragraph, |words, address| {
            Content::Footnote(*noted.entry(address.to_owned()).or_insert_with(|| {
                let colon = if words.contains(is_han) { "：" } else { ": " };
                let text = [words, if words.is_empty() { "" } else { colon }, address].concat();
                let runs = vec![Run::plain(Content::Text(text))];
                let paragraphs = vec![Paragraph { runs, ..Paragraph::default() }];
                flow.footnotes.push(Footnote { paragraphs, ..Footnote::default() });
                flow.footnotes.len() - 1
            }))
        });
    }
}

/// Puts what `instead` makes of its words and address after each link that does not show that.
fn unlink(paragraph: &mut Paragraph, mut instead: impl FnMut(&str, &str) -> Content) {
    let mut runs = Vec::with_capacity(paragraph.runs.len());
    for link in paragraph.runs.chunk_by_mut(|a, b| a.style.link == b.style.link) {
        let address = link[0].style.link.clone();
        let address = address.filter(|it| is_safe_link(it) && !it.starts_with(WECHAT_ARTICLES));
        let mut after = None;
        if let Some(address) = address {
            link.iter_mut().for_each(|run| run.style.link = None);
            let (words, address) = (words(link), address.trim_start_matches("mailto:"));
            after = (words != address).then(|| Run::plain(instead(&words, address)));
        }
        runs.extend(link.iter().cloned().chain(after));
    }
    paragraph.runs = runs;
}
