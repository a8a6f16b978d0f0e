//! Texts of the project's own, so that what the corpus tests is tested without it too.

use crate::corpus;

pub const ENGLISH_ARTICLE: &str = include_str!("../samples/tide-tables.md");
pub const CHINESE_ARTICLE: &str = include_str!("../samples/修一把伞.md");

/// Markdown that a careless round trip would tidy.
pub const AWKWARD_MARKDOWN: [&str; 8] = [
    "Title\n=====\n\n#   Spaced heading   ##\n",
    "* one\n+ two\n\n7) seven\n7) eight\n",
    "\tcode\twith tabs\n\n  - item\n\n\tand more\n",
    "A hard  \nbreak, another\\\nand none at the end",
    ">quoted\nlazily\n> > deeper\n\n\n\n",
    "[a]: <my url> 'title'\n\n[a] &amp; \\* __b__ <i>c</i>\n",
    "~~~~ rust\n```\nopen to the end\n",
    "|a|b\n|-|:-:\n|雪|`|`\n\n***\n_ _ _\n",
];

const CORPUS_ARTICLES: [&str; 5] = [
    "zh-building-community.md",
    "zh-copywriting-guidelines.md",
    "zh-rust-book-hash-maps.md",
    "en-joss-example-paper.md",
    "en-transducers.md",
];

/// Whole articles in Markdown, by their file names: the two above, and those of the corpus.
pub fn articles() -> Vec<(&'static str, String)> {
    let own = [("en-tides.md", ENGLISH_ARTICLE), ("zh-umbrella.md", CHINESE_ARTICLE)];
    let published = |name| Some((name, corpus::draft(&format!("markdown/{name}"))?));
    let own = own.into_iter().map(|(name, text)| (name, text.to_owned()));
    own.chain(CORPUS_ARTICLES.into_iter().filter_map(published)).collect()
}

/// Plain text, wrapped at 72 columns, with curly marks. Each chapter is about 5 KB, under a title
/// such as `CHAPTER 7.`, and Mara is in one sentence of six.
pub fn english_novel(chapters: usize) -> String {
    let parts = [
        "Mara|The ferryman|Her brother|The old pilot|A stranger|The keeper’s son",
        " watched| counted| painted| mended| forgot| described| followed",
        " the grey boats| the whale| a torn net| the harbour lights| every mooring",
        " before dawn.| and said, “It’s late.”| in the rain.| for an hour—or nearly.| once more.",
    ];
    let wrapped = |sentences: &[String]| {
        let mut lines = vec![String::new()];
        for word in sentences.iter().flat_map(|sentence| sentence.split(' ')) {
            match lines.last_mut().filter(|it| it.chars().count() + word.chars().count() < 72) {
                Some(line) if line.is_empty() => line.push_str(word),
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.into()),
            }
        }
        lines.join("\n")
    };
    novel(chapters, parts, |number| format!("CHAPTER {number}."), wrapped)
}

/// Plain text, with a line for each paragraph. Each chapter is about 5 KB, under a title such as
/// `第7章`, and 阿禾 is in one sentence of six.
pub fn chinese_novel(chapters: usize) -> String {
    let parts = [
        "阿禾|船夫|她的哥哥|老掌柜|一个过路人|守灯的孩子",
        "天亮以前|趁着退潮|冒着小雨|笑了一声，又|吃过晚饭，便|想了半天，才|照旧",
        "去看渡口的船|补好了渔网|点起岸上的灯|走过石桥|数了一遍铜钱",
        "。|，说：“不早了。”|，谁也没有留意。|，心里很安稳。|，然后回家去了。",
    ];
    novel(chapters, parts, |number| format!("第{number}章"), |it| format!("　　{}", it.concat()))
}

/// Each sentence takes one choice from each of `parts`, the same on every run.
fn novel(
    chapters: usize,
    parts: [&str; 4],
    title: fn(usize) -> String,
    paragraph: fn(&[String]) -> String,
) -> String {
    let (parts, mut random) = (parts.map(|it| Vec::from_iter(it.split('|'))), 1_u32);
    let mut choose = |count: usize| {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (random >> 16) as usize % count
    };
    let mut blocks = Vec::new();
    for number in 1..=chapters {
        blocks.push(title(number));
        for _ in 0..15 {
            let count = 4 + choose(6);
            let sentence = |_| String::from_iter(parts.iter().map(|it| it[choose(it.len())]));
            blocks.push(paragraph(&Vec::from_iter((0..count).map(sentence))));
        }
    }
    blocks.join("\n\n") + "\n"
}
