//! A draft as the first release exported it. Such a file may be with an editor for months, and what
//! is read otherwise today must not come back as the editor's work.

use burnish_draft::markdown::Source;
use burnish_draft::prose::{Syntax, lines};
use burnish_draft::reading::Reading;

use super::abridged::{Abridged, cut};
use super::events::{self, Rules};
use super::{plain, verbatim};
use crate::flow::Flow;

/// Every lone line break is a wrap, only HTML's comments are private, and nothing is pandoc's.
pub(crate) fn read_as_first_released(text: &str, syntax: Syntax) -> Flow {
    if syntax != Syntax::Markdown {
        return plain::read(text, syntax, Syntax::Plain);
    }
    let body = Abridged::of(text, Vec::from_iter(front_matter_end(text).map(|end| cut(0..end))));
    let verbatim = verbatim::find(&body.text, &Reading::of_excerpt(&body.text, syntax, false));
    let masked = verbatim::mask(&body.text, &verbatim);
    let source = Source::new(&masked);
    let (mut flow, _) =
        events::read(&body.text, &masked, &verbatim, source.events().collect(), Rules::First);
    body.restore(&mut flow);
    let mut flow = flow.with_small_figures();
    let runs = flow.all_paragraphs_mut().flat_map(|paragraph| &mut paragraph.runs);
    runs.for_each(|run| run.style.shift = None);
    flow
}

fn front_matter_end(text: &str) -> Option<usize> {
    let mut lines = lines(text).map(|(start, line)| (start + line.len(), line.trim_end()));
    let (_, fence) = lines.next().filter(|(_, line)| ["---", "+++"].contains(line))?;
    lines.next().filter(|(_, line)| line.contains([':', '=', '#']))?;
    lines.find(|(_, line)| [fence, "..."].contains(line)).map(|(end, _)| end)
}
