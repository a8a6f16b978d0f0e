//! The value of a number, whether in digits, in English words or in Chinese.

use super::lexicon::{Class, Term};

/// No number has more words than this.
const LONGEST: usize = 24;

pub struct Numeral {
    pub value: f64,
    /// How many terms it takes.
    pub length: usize,
}

/// The number that `terms` start with.
pub fn read(terms: &[Term]) -> Option<Numeral> {
    let first = terms.first()?;
    if let Some(value) = worth(first, Class::Loose) {
        return Some(Numeral { value, length: 1 });
    }
    let chinese = first.is_han();
    // 二〇一九 is read digit by digit.
    let recited = recite(terms, f64::INFINITY);
    if chinese && recited.length > 1 {
        return Some(recited);
    }

    // Each part is a multiple of a scale, larger ones first; `open` has met no scale yet.
    let (mut parts, mut open, mut length) = (Vec::<(f64, f64)>::new(), None::<f64>, 0);
    for (index, term) in terms.iter().enumerate().take(LONGEST) {
        let small = digits(term).or(worth(term, Class::Numeral)).or(worth(term, Class::Ordinal));
        if let Some(scale) = worth(term, Class::Scale) {
            let smaller = parts.split_off(parts.partition_point(|part| part.1 > scale));
            let count = smaller.iter().map(|part| part.0).chain(open.take()).reduce(|a, b| a + b);
            parts.push((count.unwrap_or(1.0) * scale, scale));
        } else if let Some(small) = small {
            open = match open {
                None => Some(small),
                Some(tens) if takes_units(tens, &terms[length - 1]) && small < 10.0 => {
                    Some(tens + small)
                }
                Some(_) => break,
            };
        } else if let Some((fraction, taken)) =
            decimals(&terms[index..]).filter(|_| index > 0 && index == length)
        {
            let whole: f64 = parts.drain(..).map(|part| part.0).chain(open).sum();
            let scale = terms.get(index + taken).and_then(|term| worth(term, Class::Scale));
            let length = index + taken + usize::from(scale.is_some());
            return Some(Numeral { value: (whole + fraction) * scale.unwrap_or(1.0), length });
        } else if index > 0
            && index == length
            && (term.text == "-" || (term.text == "and" && open.is_none()))
        {
            continue;
        } else {
            break;
        }
        length = index + 1;
        if term.is(Class::Ordinal) {
            break;
        }
    }
    // 三千五 is 3,500.
    if let (true, Some(last), Some(&(_, scale))) = (chinese, &mut open, parts.last())
        && terms[length - 2].is(Class::Scale)
    {
        *last *= scale / 10.0;
    }
    (length > 0)
        .then(|| Numeral { value: parts.iter().map(|part| part.0).chain(open).sum(), length })
}

/// As "twenty" does in "twenty-one", and 零 in 一百零五.
fn takes_units(value: f64, term: &Term) -> bool {
    !term.has_digits()
        && if term.is_han() { value == 0.0 } else { value >= 20.0 && value % 10.0 == 0.0 }
}

/// The value and length of "point five" or 点五. In 三点五十 the 点 is the hour.
fn decimals(terms: &[Term]) -> Option<(f64, usize)> {
    let (point, rest) = terms.split_first()?;
    let Numeral { value, length: count } = recite(rest, 10.0);
    let is_time = rest.get(count).is_some_and(|next| ["十", "刻"].contains(&next.text.as_str()));
    let is_decimal = ["point", "点"].contains(&point.text.as_str()) && count > 0 && !is_time;
    is_decimal.then(|| (value / 10_f64.powf(count as f64), count + 1))
}

/// The numerals below `limit` that `terms` start with, each taken for one digit.
fn recite(terms: &[Term], limit: f64) -> Numeral {
    let digit = |term| worth(term, Class::Numeral).filter(|&digit| digit < limit);
    let digits: Vec<_> = terms.iter().take(LONGEST).map_while(digit).collect();
    Numeral {
        value: digits.iter().fold(0.0, |sum, digit| sum * 10.0 + digit),
        length: digits.len(),
    }
}

fn worth(term: &Term, class: Class) -> Option<f64> {
    term.value(class)?.parse().ok()
}

/// A longer run than 15 digits would be rounded, and "1,2" is no number.
fn digits(term: &Term) -> Option<f64> {
    let grouped = term.text.split('.').next()?.split(',').skip(1).all(|group| group.len() == 3);
    (term.has_digits() && grouped && term.text.len() <= 15)
        .then(|| term.text.replace(',', "").parse().ok())?
}

/// The same text for 4.2 million as for 4,200,000, whatever was lost in multiplying.
pub fn key(value: f64) -> String {
    format!("{value:.14e}").parse().unwrap_or(value).to_string()
}
