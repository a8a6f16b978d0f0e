//! A draft has a figure's caption as its description, where Word has it as the next paragraph.

use super::{Content, Flow, Paragraph, ParagraphKind, Run, Tracked};

impl Flow {
    /// With a caption under each figure that `is_shown`.
    pub(crate) fn with_captions(mut self, mut is_shown: impl FnMut(&str) -> bool) -> Self {
        for paragraph in std::mem::take(&mut self.paragraphs) {
            let caption = match &paragraph.runs[..] {
                [Run { content: Content::Image { address, description }, source, .. }]
                    if paragraph.has_caption() && is_shown(address) =>
                {
                    let words = Run::plain(Content::Text(description.clone()));
                    Some(Paragraph {
                        kind: Some(ParagraphKind::FigureCaption),
                        runs: vec![Run { source: source.clone(), ..words }],
                        source: paragraph.source.end..paragraph.source.end,
                        ..Paragraph::default()
                    })
                }
                _ => None,
            };
            self.paragraphs.push(paragraph);
            self.paragraphs.extend(caption);
        }
        self
    }

    /// Takes out the caption under each figure, unless it has tracked changes. `describe` is given the address of each image that
    /// stands alone and any caption, and may change its description.
    pub(crate) fn fold_captions(&mut self, describe: impl Fn(&str, Option<String>, &mut String)) {
        let mut rest = std::mem::take(&mut self.paragraphs).into_iter().peekable();
        while let Some(mut paragraph) = rest.next() {
            if paragraph.is_lone_image() {
                let caption = rest.next_if(|it| {
                    it.kind == Some(ParagraphKind::FigureCaption)
                        && it.runs.iter().all(|run| run.tracked == Tracked::default())
                });
                let words = caption.as_ref().map(|it| super::words(&it.runs).trim().to_owned());
                let image = paragraph.runs.iter_mut().find(|run| run.image().is_some());
                if let Some(Content::Image { address, description }) =
                    image.map(|it| &mut it.content)
                {
                    describe(address, words, description);
                }
                // A comment on the caption is on the figure.
                for edge in caption.into_iter().flat_map(|it| it.runs).filter(Run::is_comment_edge)
                {
                    let is_start = matches!(edge.content, Content::CommentStart(_));
                    paragraph.runs.insert(if is_start { 0 } else { paragraph.runs.len() }, edge);
                }
            }
            self.paragraphs.push(paragraph);
        }
    }
}

impl Paragraph {
    /// Whether Word gets a caption under it.
    pub(crate) fn has_caption(&self) -> bool {
        self.kind == Some(ParagraphKind::Figure) && self.within.is_empty()
    }

    fn is_lone_image(&self) -> bool {
        let mut shown = self.runs.iter().filter(|run| !run.is_blank());
        self.within.is_empty()
            && shown.next().is_some_and(|it| it.image().is_some())
            && shown.next().is_none()
    }
}
