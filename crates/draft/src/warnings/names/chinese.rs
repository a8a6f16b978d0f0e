//! Chinese names, which nothing marks: they are known by the characters that names are made of.

use super::{Name, Odds};
use crate::warnings::lexicon::{Class, Term};

pub fn names(terms: &[Term]) -> Vec<Name> {
    let (mut names, mut at) = (Vec::new(), 0);
    while at < terms.len() {
        let cursor = Cursor { terms, at };
        let found = (terms[at].is_han())
            .then(|| cursor.listed().or(cursor.body()).or(cursor.foreign()).or(cursor.person()))
            .flatten();
        let Some((length, odds)) = found else {
            at += 1;
            continue;
        };
        let (own, rest) = terms[at..].split_at(length);
        let key = own.iter().flat_map(Term::words).collect::<Vec<_>>().join(" ");
        let end = at + length + usize::from(rest.first().is_some_and(|it| it.is(Class::Title)));
        names.push(Name { terms: at..end, key, odds });
        at = end;
    }
    names
}

/// How many terms a name has without its titles.
type Guess = Option<(usize, Odds)>;

struct Cursor<'a> {
    terms: &'a [Term],
    at: usize,
}

impl Cursor<'_> {
    fn is(&self, offset: usize, class: Class) -> bool {
        self.terms.get(self.at + offset).is_some_and(|term| term.is(class))
    }

    /// How many terms in a row, from `offset`, are of `class`. A doubled one is an adverb: 静静地.
    fn run(&self, offset: usize, class: Class, most: usize) -> usize {
        let text = |offset: usize| self.terms.get(self.at + offset).map(|term| &term.text);
        let fits = |&at: &usize| self.is(at, class) && (at == offset || text(at) != text(at + 1));
        (offset..offset + most).take_while(fits).count()
    }

    fn opens_clause(&self) -> bool {
        self.terms[..self.at].last().is_none_or(|term| !term.is_word())
    }

    /// Whether what follows is something that people do.
    fn acts(&self, offset: usize) -> bool {
        [Class::Verb, Class::Says, Class::Utters].into_iter().any(|class| self.is(offset, class))
    }

    fn listed(&self) -> Guess {
        self.is(0, Class::Place).then_some((1, Odds::Sure))
    }

    /// Two characters before 县, 大学 or the like.
    fn body(&self) -> Guess {
        let is_free = |term: &Term| {
            let classes =
                [Class::Unit, Class::Numeral, Class::Pronoun, Class::Verb, Class::Ordinary];
            term.is_han() && term.is_content() && !term.is_any(&classes)
        };
        let length = if self.terms[self.at].text.contains(' ') { 1 } else { 2 };
        let own = self.terms.get(self.at..self.at + length)?;
        (self.is(length, Class::Body) && own.iter().all(is_free)).then_some((length, Odds::Likely))
    }

    fn foreign(&self) -> Guess {
        let length = self.run(0, Class::Syllable, 8);
        let is_name = length >= 3 || (length == 2 && self.opens_clause() && self.acts(2));
        is_name.then_some((length, Odds::Likely))
    }

    fn person(&self) -> Guess {
        let is_surname =
            |offset| self.is(offset, Class::Surname) || self.is(offset, Class::AlsoSurname);
        let two = |is_likely| Some((2, if is_likely { Odds::Likely } else { Odds::Possible }));
        // 老陈, 小芳, 阿秀.
        if self.is(0, Class::Familiar) && (is_surname(1) || self.is(1, Class::Given)) {
            return two(self.is(1, Class::Surname) || (self.opens_clause() && self.acts(2)));
        }
        if !is_surname(0) {
            let is_name = self.run(0, Class::Given, 2) == 2 && self.opens_clause();
            return if is_name { two(self.acts(2)) } else { None };
        }
        // In 一张 it is a measure word.
        let counts =
            |term: &Term| term.is(Class::Numeral) || term.has_digits() || term.text == "这";
        if self.is(0, Class::Unit) && self.terms[..self.at].last().is_some_and(counts) {
            return None;
        }
        let given = if self.is(1, Class::Title) { 0 } else { self.run(1, Class::Given, 2) };
        let is_titled = self.is(1 + given, Class::Title);
        let is_character = |term: &Term| term.is_han() && !term.text.contains(' ');
        let is_rare_name = given == 0
            && !is_titled
            && self.opens_clause()
            && self.terms.get(self.at + 1).is_some_and(is_character)
            && self.acts(2);
        if is_rare_name {
            return two(self.is(0, Class::Surname));
        }
        let signs = [self.is(0, Class::Surname), given == 2, is_titled, self.acts(1 + given)];
        let odds = match signs.into_iter().filter(|&sign| sign).count() {
            _ if given == 0 && !is_titled => return None,
            0 => Odds::Possible,
            1 => Odds::Likely,
            _ => Odds::Sure,
        };
        Some((1 + given, odds))
    }
}
