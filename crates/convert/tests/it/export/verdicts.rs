//! Accepts or rejects every change in a Word file as Word does, and says what is left.

use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::archive::part;

#[derive(Debug, Default)]
struct Node {
    name: String,
    attributes: HashMap<String, String>,
    children: Vec<Node>,
    text: String,
}

impl Node {
    fn parse(xml: &str) -> Self {
        let node = |tag: BytesStart| {
            let attributes = tag.attributes().map(|it| it.expect("a well-formed attribute"));
            let attributes =
                attributes.map(|it| (it.key.0.to_owned(), it.value.into_owned())).collect();
            Node { name: tag.name().0.to_owned(), attributes, ..Node::default() }
        };
        let (mut reader, mut outer, mut open) =
            (Reader::from_str(xml), Vec::new(), Node::default());
        loop {
            match reader.read_event().expect("well-formed XML") {
                Event::Start(tag) => outer.push(std::mem::replace(&mut open, node(tag))),
                Event::Empty(tag) => open.children.push(node(tag)),
                Event::End(_) => {
                    let closed = std::mem::replace(&mut open, outer.pop().expect("an open tag"));
                    open.children.push(closed);
                }
                Event::Text(text) => open.text += &text,
                Event::GeneralRef(name) => open.text += &format!("&{};", &*name),
                Event::Eof => return open.children.remove(0),
                _ => {}
            }
        }
    }

    fn at(&self, path: &[&str]) -> Option<&Node> {
        path.iter().try_fold(self, |node, name| node.children.iter().find(|it| it.name == *name))
    }

    fn value(&self, path: &[&str], attribute: &str) -> &str {
        self.at(path).and_then(|node| node.attributes.get(attribute)).map_or("", String::as_str)
    }

    fn find(&self, attribute: &str, value: &str) -> &Node {
        self.children
            .iter()
            .find(|it| it.value(&[], attribute) == value)
            .expect("an id that is defined")
    }
}

struct Verdict {
    /// `w:del` when accepting, and `w:ins` when rejecting.
    gone: &'static str,
    footnotes: Node,
    numbering: Node,
}

/// A line for each paragraph and row, with nothing that depends on ids or on how runs are cut.
pub fn after_verdict(docx: &[u8], accept: bool) -> Vec<String> {
    let read = |name| Node::parse(&part(docx, &format!("word/{name}.xml")));
    let gone = if accept { "w:del" } else { "w:ins" };
    let verdict = Verdict { gone, footnotes: read("footnotes"), numbering: read("numbering") };
    let mut lines = verdict.story(&read("document").children[0]);
    // An empty document has one empty paragraph.
    lines.retain(|line| !line.trim().is_empty());
    lines
}

impl Verdict {
    fn story(&self, story: &Node) -> Vec<String> {
        let (mut lines, mut counts) = (Vec::new(), HashMap::new());
        let mut open = Vec::new();
        for block in &story.children {
            let stays = |node: &Node, path: &[&str]| {
                node.at(path).and_then(|it| it.at(&[self.gone])).is_none()
            };
            if block.name == "w:tbl" {
                assert!(open.is_empty(), "Word joins no paragraphs across a table");
                for row in
                    block.children.iter().filter(|it| it.name == "w:tr" && stays(it, &["w:trPr"]))
                {
                    let cells: Vec<_> =
                        row.children[1..].iter().map(|cell| self.story(cell)).collect();
                    lines.push(format!(
                        "head {} {cells:?}",
                        row.at(&["w:trPr", "w:tblHeader"]).is_some()
                    ));
                }
            } else if block.name == "w:p" {
                self.runs(block, &mut open);
                if stays(block, &["w:pPr", "w:rPr"]) {
                    let alike = open.chunk_by(|a, b| a.0 == b.0);
                    let words = alike.map(|runs| {
                        runs.iter().fold(format!("<{}>", runs[0].0), |all, run| all + &run.1)
                    });
                    lines.push(self.shape(block, &mut counts) + &words.collect::<String>());
                    open.clear();
                }
            }
        }
        assert!(open.is_empty(), "words are left with no paragraph");
        lines
    }

    fn shape(&self, paragraph: &Node, counts: &mut HashMap<String, u64>) -> String {
        let before = paragraph.at(&["w:pPr", "w:pPrChange"]).filter(|_| self.gone == "w:ins");
        let value = |path: &[&str], name| {
            before.unwrap_or(paragraph).value(&[&["w:pPr"], path].concat(), name)
        };
        // These follow from a paragraph's words, and one paragraph holds those of both texts.
        let style = match value(&["w:pStyle"], "w:val") {
            "BodyTextFirstIndent" | "Figure" => "BodyText",
            "CodeBlock" => "SourceCode",
            style => style,
        };
        let (list, level) =
            (value(&["w:numPr", "w:numId"], "w:val"), value(&["w:numPr", "w:ilvl"], "w:val"));
        let mut label = String::new();
        if !list.is_empty() {
            let start = self
                .numbering
                .find("w:numId", list)
                .value(&["w:lvlOverride", "w:startOverride"], "w:val");
            let count = counts.entry(list.to_owned()).or_default();
            label = start.parse().map_or("•".into(), |start: u64| (start + *count).to_string());
            *count += 1;
        }
        format!(
            "{style} {level} {label} {} {}",
            value(&["w:ind"], "w:left"),
            value(&["w:jc"], "w:val")
        )
    }

    /// Each run's formatting, and what it shows.
    fn runs(&self, parent: &Node, runs: &mut Vec<(String, String)>) {
        for node in parent.children.iter().filter(|it| it.name != self.gone && it.name != "w:pPr") {
            if node.name != "w:r" {
                self.runs(node, runs);
                continue;
            }
            let marks = node
                .at(&["w:rPr"])
                .into_iter()
                .flat_map(|it| &it.children)
                .filter(|it| it.name != "w:rFonts");
            let look: String = marks.map(|it| it.name.clone() + it.value(&[], "w:val")).collect();
            let shown = node.children.iter().filter_map(|it| match it.name.as_str() {
                "w:rPr" | "w:commentReference" => None,
                "w:t" | "w:delText" => Some(it.text.clone()),
                "w:footnoteReference" => Some(format!(
                    "{:?}",
                    self.story(self.footnotes.find("w:id", it.value(&[], "w:id")))
                )),
                name => Some(format!("({name})")),
            });
            runs.extend(shown.map(|shown| (look.clone(), shown)));
        }
    }
}
