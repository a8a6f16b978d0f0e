//! Finds numbers and dates, with the units and the words such as "at least" that belong to them.

use super::WarningKind::{Date, Number};
use super::fact::Fact;
use super::lexicon::{Class, Term};
use super::numeral::{self, Numeral};

/// A date is a fact for each of its parts, so their order is free. The parts share the date's range.
pub fn extract(text: &str, terms: &[Term]) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut at = 0;
    while let Some(term) = terms.get(at) {
        let cursor = Cursor { text, terms, at };
        let mut length = 1;
        if let Some(fact) = cursor.named_date() {
            facts.push(fact);
        } else if let Some(numeral) = numeral::read(&terms[at..]) {
            facts.push(cursor.figure(&numeral));
            length = numeral.length;
        } else if term.is_lettered() && term.text.contains(|c: char| c.is_ascii_digit()) {
            facts.extend(code(term));
        }
        at += length;
    }
    let adjoin = |a: &Fact, b: &Fact| {
        let between = text.get(a.range.end..b.range.start).unwrap_or_default().trim();
        a.kind == Date && b.kind == Date && ["", ",", ".", "of", "the"].contains(&between)
    };
    for date in facts.chunk_by_mut(adjoin).flat_map(|run| run.chunks_mut(4)) {
        let range = date[0].range.start..date[date.len() - 1].range.end;
        date.iter_mut().for_each(|part| part.range = range.clone());
    }
    facts
}

/// A time of day, or something that is compared letter by letter: "1.2.3", "B12".
fn code(term: &Term) -> Vec<Fact> {
    let fact = |key: &str| Fact::new(Number, term.range.clone(), key);
    match term.text.split_once(':').map(|(hour, minute)| (hour.parse::<u8>(), minute.parse::<u8>()))
    {
        Some((Ok(hour), Ok(minute))) => {
            let hour = match hour {
                13..24 => fact(&(hour - 12).to_string()).with_detail("pm"),
                _ => fact(&hour.to_string()),
            };
            [hour].into_iter().chain((minute > 0).then(|| fact(&minute.to_string()))).collect()
        }
        _ => vec![fact(&term.text)],
    }
}

struct Cursor<'a> {
    text: &'a str,
    terms: &'a [Term],
    at: usize,
}

impl Cursor<'_> {
    fn term(&self, offset: isize) -> Option<&Term> {
        self.terms.get(self.at.checked_add_signed(offset)?)
    }

    fn word(&self, offset: isize) -> &str {
        self.term(offset).map_or("", |term| &term.text)
    }

    fn value(&self, offset: isize, class: Class) -> Option<&'static str> {
        self.term(offset)?.value(class)
    }

    /// The first offset from `from`, going by `step`, that holds none of `words`. It looks only close by.
    fn past(&self, from: isize, step: isize, words: &[&str]) -> isize {
        let mut near = (0..3).map(|count| from + count * step);
        near.find(|&offset| !words.contains(&self.word(offset))).unwrap_or(from)
    }

    fn month(&self, offset: isize) -> Option<&'static str> {
        let term = self.term(offset).filter(|term| term.has_capital(self.text))?;
        let opens_sentence = self.term(offset - 1).is_none_or(|before| !before.is_word());
        let is_verb = term.text == "may"
            && opens_sentence
            && !self.term(offset + 1).is_some_and(Term::has_digits);
        term.value(Class::Month).filter(|_| !is_verb)
    }

    fn named_date(&self) -> Option<Fact> {
        let month = self.month(0).map(|month| (month, "month"));
        let (key, detail) = month
            .or(self.value(0, Class::Weekday).or(self.value(0, Class::Decade)).zip(Some("")))?;
        // June may be a person.
        let has_figure =
            [-1, 1].into_iter().filter_map(|offset| self.term(offset)).any(Term::has_digits);
        let loose = month.is_some() && !has_figure && self.value(-1, Class::When).is_none();
        Some(Fact {
            loose,
            ..Fact::new(Date, self.term(0)?.range.clone(), key).with_detail(detail)
        })
    }

    fn figure(&self, numeral: &Numeral) -> Fact {
        let own = &self.terms[self.at..self.at + numeral.length];
        let range = own[0].range.start..own[own.len() - 1].range.end;
        let fact = Fact::new(Number, range, numeral::key(numeral.value));
        self.as_date(numeral, &fact).unwrap_or_else(|| self.as_quantity(numeral, own, fact))
    }

    fn as_date(&self, numeral: &Numeral, number: &Fact) -> Option<Fact> {
        let (next, value) = (numeral.length.cast_signed(), numeral.value);
        let written = &self.text[number.range.clone()];
        let is_year = (1000.0..2100.0).contains(&value)
            && written.chars().count() == 4
            && !written.contains('百');
        let suffixed = ["st", "nd", "rd", "th"].contains(&self.word(next));
        let beside_month =
            self.month(self.past(next + isize::from(suffixed), 1, &["of"])).is_some()
                || self.month(self.past(-1, -1, &["the"])).is_some();
        let date = |key: &str, detail: &str, with_next: bool| {
            let last = self.term(next).filter(|_| with_next);
            let end = last.map_or(number.range.end, |term| term.range.end);
            Some(Fact::new(Date, number.range.start..end, key).with_detail(detail))
        };
        match self.word(next) {
            "s" | "'s" | "年 代" if is_year => date(&number.key[2..], &number.key[..2], true),
            "年 代" => date(&number.key, "", true),
            "年" if is_year => date(&number.key, "", true),
            "月" if value <= 12.0 => date(&number.key, "month", true),
            "日" | "号" if self.word(-1) == "月" => date(&number.key, "day", true),
            _ if beside_month && value <= 31.0 => date(&number.key, "day", suffixed),
            _ if is_year && value >= 1500.0 && self.unit(next).is_none() => {
                date(&number.key, "", false)
            }
            _ => None,
        }
    }

    /// The offset and the name of the unit of a number that ends before `next`.
    fn unit(&self, next: isize) -> Option<(isize, &'static str)> {
        let leading =
            matches!(self.word(-1), "$" | "£" | "€" | "¥" | "￥" | "百 分 之").then_some(-1);
        let offsets =
            leading.into_iter().chain([self.past(next, 1, &["-", "\\", "多", "余", "个"]), next]);
        offsets.into_iter().find_map(|offset| Some((offset, self.value(offset, Class::Unit)?)))
    }

    fn as_quantity(&self, numeral: &Numeral, own: &[Term], mut fact: Fact) -> Fact {
        let next = numeral.length.cast_signed();
        let unit = self.unit(next);
        let (mut first, mut last) =
            unit.map_or((0, next - 1), |(offset, _)| (offset.min(0), offset.max(next - 1)));
        let mut value = numeral.value;
        match unit {
            Some((_, "tenths")) => (value, fact.detail) = (value * 10.0, "%".to_owned()),
            Some((_, name)) => fact.detail = name.to_owned(),
            None => {}
        }
        let is_sign = |dash: &Term| {
            let after_gap = !self.text[..dash.range.start]
                .ends_with(|c: char| c.is_ascii_alphanumeric() || c == '%');
            matches!(&self.text[dash.range.clone()], "-" | "−")
                && dash.range.end == fact.range.start
                && after_gap
        };
        let is_minus =
            |term: &Term| term.is(Class::Minus) || (own[0].has_digits() && is_sign(term));
        if self.term(-1).is_some_and(is_minus) {
            (value, first) = (-value, -1);
        }
        fact.loose = self.is_loose(numeral, own, unit.is_some());

        let before = self.past(first - 1, -1, &["a", "有", "为", "了"]);
        let mut bound = self.value(before, Class::Before).inspect(|_| first = before);
        if let Some(after) =
            [next, last + 1].into_iter().find(|&offset| self.value(offset, Class::After).is_some())
        {
            (bound, last) = (bound.or(self.value(after, Class::After)), last.max(after));
        }
        fact.key =
            [bound.filter(|_| !fact.loose).unwrap_or_default(), &numeral::key(value)].concat();
        if let (Some(first), Some(last)) = (self.term(first), self.term(last)) {
            fact.range = first.range.start..last.range.end;
        }
        fact
    }

    fn is_loose(&self, numeral: &Numeral, own: &[Term], has_unit: bool) -> bool {
        let first = &own[0];
        if first.has_digits() || self.word(-1) == "百 分 之" {
            return false;
        }
        let is_half = first.text == "half" && ["of", "the"].contains(&self.word(1));
        if is_half || ["一 半", "半 数"].contains(&first.text.as_str()) {
            return false;
        }
        if numeral.value == 1.0 || first.is(Class::Loose) {
            return true;
        }
        if !first.is_han() {
            return first.is(Class::Ordinal) && numeral.value <= 3.0;
        }
        // Chinese idioms are full of numerals, but seldom count anything with them: 七上八下, 千万, 十分.
        let vague = first.is(Class::Scale) && first.text != "十";
        let compound = own.len() > 1 && own.iter().any(|term| term.is(Class::Scale));
        vague || !(has_unit || compound || ["第", "分 之"].contains(&self.word(-1)))
    }
}
