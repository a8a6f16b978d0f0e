//! Fields: an instruction, which is hidden, and a result, which is the text that Word shows.

/// In bytes. Every run of a link holds a copy of its address.
pub(super) const LONGEST_ADDRESS: usize = 4096;

#[derive(Default)]
struct Field {
    instruction: String,
    has_result: bool,
    /// It stands in another field's instruction.
    is_hidden: bool,
    link: Option<String>,
}

/// The fields that are open, outermost first. One may run over many paragraphs.
#[derive(Default)]
pub(super) struct Fields(Vec<Field>);

impl Fields {
    pub fn begin(&mut self) {
        let is_hidden = self.0.last().is_some_and(|outer| outer.is_hidden || !outer.has_result);
        self.0.push(Field { is_hidden, ..Field::default() });
    }

    pub fn instruct(&mut self, text: &str) {
        if let Some(field) = self.0.last_mut() {
            field.instruction.push_str(text);
        }
    }

    pub fn separate(&mut self) {
        if let Some(mut field) = self.0.pop() {
            if !std::mem::replace(&mut field.has_result, true) {
                field.link =
                    hyperlink(&field.instruction).or_else(|| self.link().map(str::to_owned));
            }
            self.0.push(field);
        }
    }

    /// The instruction of the field that ends, unless its result stands for it.
    pub fn end(&mut self) -> Option<String> {
        let field = self.0.pop()?;
        let says_more = is_entry(&field.instruction) || leads_within(&field.instruction);
        (!field.has_result || says_more).then_some(field.instruction)
    }

    pub fn is_hidden(&self) -> bool {
        self.0.last().is_some_and(|field| field.is_hidden)
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn link(&self) -> Option<&str> {
        self.0.last()?.link.as_deref()
    }
}

/// Where a `HYPERLINK` leads, unless that is a place in the same file.
pub(super) fn hyperlink(instruction: &str) -> Option<String> {
    let pieces = instruction.split('"').enumerate();
    let mut words = pieces.flat_map(|(index, piece)| {
        let is_quoted = index % 2 == 1;
        piece
            .split(move |c: char| !is_quoted && c.is_whitespace())
            .filter(move |word| is_quoted || !word.is_empty())
    });
    words.next().filter(|name| name.eq_ignore_ascii_case("HYPERLINK"))?;
    let (mut address, mut anchor) = (None, None);
    while let Some(word) = words.next() {
        match word {
            "\\l" => anchor = words.next(),
            "\\o" | "\\t" | "\\*" => drop(words.next()),
            "\\h" | "\\m" | "\\n" => {}
            word => address = address.or(Some(word)),
        }
    }
    full_address(address?, anchor)
}

/// Whether it is a `HYPERLINK` to a place in the same file.
pub(super) fn leads_within(instruction: &str) -> bool {
    let name = instruction.split_whitespace().next().unwrap_or_default();
    name.eq_ignore_ascii_case("HYPERLINK") && hyperlink(instruction).is_none()
}

pub(super) fn full_address(address: &str, anchor: Option<&str>) -> Option<String> {
    let address = match anchor {
        Some(anchor) if !anchor.is_empty() && !address.contains('#') => {
            format!("{address}#{anchor}")
        }
        _ => address.to_owned(),
    };
    (!address.is_empty() && !address.starts_with('#')).then_some(address)
}

/// The words that an `EQ` field sets a reading over, or a circle around. WPS and older Word save
/// them so: `EQ \o\ad(\s\up 9(pīn),拼)`.
pub(super) fn overstruck_words(instruction: &str) -> Option<&str> {
    let layers =
        instruction.trim().strip_prefix("EQ ").or(instruction.trim().strip_prefix("eq "))?;
    let last = layers.strip_suffix(')')?.rsplit([',', ';']).next()?;
    Some(last.trim_end_matches(')').rsplit('(').next().unwrap_or(last))
}

/// Whether it is an entry for an index or a table of contents, which Word treats as hidden text.
pub(super) fn is_entry(instruction: &str) -> bool {
    matches!(instruction.split_whitespace().next(), Some("XE" | "TC" | "TA"))
}
