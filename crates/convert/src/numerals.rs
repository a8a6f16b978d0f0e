//! A list's number in the letters, words or numerals of each of Word's formats.

const HAN: &str = "零一二三四五六七八九十百千";
const STEMS: &str = "甲乙丙丁戊己庚辛壬癸";
const BRANCHES: &str = "子丑寅卯辰巳午未申酉戌亥";
const RUSSIAN: &str = "абвгдежзиклмнопрстуфхцчшщыэюя";
/// How often a letter is repeated at most. Word starts again there.
const REPEATS: usize = 30;

/// None for a format that is not known here. A number that a format has no form for is in figures,
/// as it is in Word.
pub(crate) fn numeral(number: u64, format: &str) -> Option<String> {
    let figures = number.to_string();
    let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
    let nth = |signs: &str| signs.chars().nth(index?).map(String::from);
    let cycled = |signs: &str| signs.chars().nth(index? % signs.chars().count()).map(String::from);
    let repeated =
        |signs: &str| Some(cycled(signs)?.repeat(index? / signs.chars().count() % REPEATS + 1));
    let onward = |first: char, last: char| (first..=last).nth(index?).map(String::from);
    let digits = |signs: &str| {
        figures.bytes().map(|digit| signs.chars().nth((digit - b'0').into())).collect()
    };
    let found: Option<String> = match format {
        "decimal" | "decimalHalfWidth" => None,
        "none" | "bullet" => Some(String::new()),
        "decimalZero" => Some(format!("{number:02}")),
        "hex" => Some(format!("{number:X}")),
        "numberInDash" => Some(format!("- {number} -")),
        "lowerLetter" => repeated("abcdefghijklmnopqrstuvwxyz"),
        "upperLetter" => repeated("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        "lowerRoman" => roman(number).map(|it| it.to_lowercase()),
        "upperRoman" => roman(number),
        "chicago" => repeated("*†‡§"),
        "ordinal" => Some(format!("{number}{}", ordinal_ending(number))),
        "cardinalText" => english(number).map(capitalised),
        "ordinalText" => english(number).map(ordinal).map(capitalised),
        "decimalFullWidth" | "decimalFullWidth2" => digits("０１２３４５６７８９"),
        "decimalEnclosedCircle" | "decimalEnclosedCircleChinese" => onward('①', '⑳'),
        "decimalEnclosedParen" => onward('⑴', '⒇'),
        "decimalEnclosedFullstop" => onward('⒈', '⒛'),
        "ideographEnclosedCircle" => onward('㈠', '㈩'),
        "ideographTraditional" => nth(STEMS),
        "ideographZodiac" => nth(BRANCHES),
        "ideographZodiacTraditional" => cycled(STEMS).zip(cycled(BRANCHES)).map(|(a, b)| a + &b),
        "chineseCounting" | "taiwaneseCounting" if number >= 100 => digits("〇一二三四五六七八九"),
        "ideographDigital" | "taiwaneseDigital" | "japaneseDigitalTenThousand" => {
            digits("〇一二三四五六七八九")
        }
        "chineseCounting"
        | "chineseCountingThousand"
        | "taiwaneseCounting"
        | "taiwaneseCountingThousand" => counted(number, HAN, Counting::Chinese),
        "chineseLegalSimplified" => counted(number, "零壹贰叁肆伍陆柒捌玖拾佰仟", Counting::Legal),
        "ideographLegalTraditional" => {
            counted(number, "零壹貳參肆伍陸柒捌玖拾佰仟", Counting::Legal)
        }
        "japaneseCounting" => counted(number, HAN, Counting::Japanese),
        "japaneseLegal" => counted(number, "〇壱弐参四伍六七八九拾百阡", Counting::Legal),
        "aiueoFullWidth" => cycled(
            "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
        ),
        "aiueo" => cycled("ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ"),
        "irohaFullWidth" => cycled(
            "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
        ),
        "iroha" => cycled("ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ"),
        "ganada" => cycled("가나다라마바사아자차카타파하"),
        "chosung" => cycled("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
        "koreanCounting" => counted(number, "영일이삼사오육칠팔구십백천", Counting::Japanese),
        "koreanDigital" => digits("영일이삼사오육칠팔구"),
        "koreanDigital2" => digits(HAN),
        "russianLower" => repeated(RUSSIAN),
        "russianUpper" => repeated(RUSSIAN).map(|it| it.to_uppercase()),
        "lowerGreek" => repeated("αβγδεζηθικλμνξοπρστυφχψω"),
        "hebrew2" => nth("אבגדהוזחטיכלמנסעפצקרשת"),
        "arabicAlpha" => repeated("أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
        "hindiNumbers" => digits("०१२३४५६७८९"),
        "thaiNumbers" => digits("๐๑๒๓๔๕๖๗๘๙"),
        _ => return None,
    };
    Some(found.unwrap_or(figures))
}

/// A label as it is typed before its words. A full-width mark holds its own gap.
pub(crate) fn with_gap(label: &str) -> String {
    let label = label.trim();
    let has_gap = label.ends_with(['、', '）', '．', '：', '，', '。', '】', '〕']);
    [label, if has_gap { "" } else { " " }].concat()
}

fn roman(mut number: u64) -> Option<String> {
    (1..4000).contains(&number).then_some(())?;
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut numeral = String::new();
    for (value, letters) in values.into_iter().zip("M CM D CD C XC L XL X IX V IV I".split(' ')) {
        numeral.push_str(&letters.repeat((number / value) as usize));
        number %= value;
    }
    Some(numeral)
}

/// How 10 and 101 are said.
#[derive(Clone, Copy, PartialEq)]
enum Counting {
    /// 十, 一百零一
    Chinese,
    /// 壹拾, 壹佰零壹
    Legal,
    /// 十, 百一
    Japanese,
}

/// `signs` are the ten digits, and then ten, a hundred and a thousand.
fn counted(number: u64, signs: &str, way: Counting) -> Option<String> {
    let signs: Vec<char> = signs.chars().collect();
    let (mut numeral, mut skipped) = (String::new(), false);
    for (value, unit) in [(1000, Some(12)), (100, Some(11)), (10, Some(10)), (1, None)] {
        let digit = (number / value % 10) as usize;
        if digit == 0 {
            skipped = !numeral.is_empty();
            continue;
        }
        let omits_one = match way {
            Counting::Chinese => value == 10 && numeral.is_empty(),
            Counting::Legal => false,
            Counting::Japanese => value > 1,
        };
        let zero = (std::mem::take(&mut skipped) && way != Counting::Japanese).then_some(0);
        let digit = (digit > 1 || !omits_one).then_some(digit);
        numeral.extend([zero, digit, unit].into_iter().flatten().map(|sign| signs[sign]));
    }
    (1..10_000).contains(&number).then_some(numeral)
}

fn english(number: u64) -> Option<String> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve \
        thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let word = |words: &str, index: u64| words.split(' ').nth(index as usize).map(str::to_owned);
    let (first, joint, rest) = match number {
        ..20 => return word(SMALL, number),
        20..100 => (word(TENS, number / 10 - 2)?, "-", number % 10),
        100..1000 => (english(number / 100)? + " hundred", " ", number % 100),
        1000..1_000_000 => (english(number / 1000)? + " thousand", " ", number % 1000),
        _ => return None,
    };
    Some(if rest == 0 { first } else { first + joint + &english(rest)? })
}

fn ordinal(cardinal: String) -> String {
    const ENDINGS: [(&str, &str); 7] = [
        ("one", "first"),
        ("two", "second"),
        ("three", "third"),
        ("ve", "fth"),
        ("eight", "eighth"),
        ("nine", "ninth"),
        ("y", "ieth"),
    ];
    let irregular = |(old, new): (&str, &str)| Some([cardinal.strip_suffix(old)?, new].concat());
    ENDINGS.into_iter().find_map(irregular).unwrap_or_else(|| format!("{cardinal}th"))
}

fn ordinal_ending(number: u64) -> &'static str {
    match (number / 10 % 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    }
}

fn capitalised(mut words: String) -> String {
    words[..1].make_ascii_uppercase();
    words
}
