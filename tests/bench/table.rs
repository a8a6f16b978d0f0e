//! Each figure beside the one that it is judged by, as a Markdown table.

/// Why a row could not be measured.
pub struct Skipped(pub String);

pub struct Line {
    pub work: String,
    /// What the second figure is of.
    pub beside: String,
    pub unit: Unit,
    /// Ours, then the one beside it.
    pub figures: [f64; 2],
    pub target: Target,
}

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// Ours is at most this many times the other.
    AtMost(f64),
    /// The other is at least this many times ours.
    TimesLess(f64),
    Smaller,
}

impl Line {
    pub fn holds(&self) -> bool {
        let [ours, other] = self.figures;
        match self.target {
            Target::AtMost(times) => ours <= other * times,
            Target::TimesLess(times) => ours * times <= other,
            Target::Smaller => ours < other,
        }
    }

    fn ratio_and_target(&self) -> (String, String) {
        let ratio = self.figures[0] / self.figures[1];
        match self.target {
            Target::AtMost(times) => (format!("{ratio:.2}"), format!("at most {times}")),
            Target::TimesLess(times) => {
                (format!("1/{:.1}", ratio.recip()), format!("at most 1/{times}"))
            }
            Target::Smaller => (format!("{ratio:.2}"), "under 1".into()),
        }
    }
}

impl Unit {
    fn show(self, figure: f64) -> String {
        match self {
            Self::Seconds if figure < 0.1 => format!("{:.1} ms", figure * 1e3),
            Self::Seconds if figure < 1.0 => format!("{:.0} ms", figure * 1e3),
            Self::Seconds => format!("{figure:.2} s"),
            Self::Bytes if figure < 1e6 => format!("{:.1} kB", figure / 1e3),
            Self::Bytes => format!("{:.1} MB", figure / 1e6),
        }
    }
}

pub fn print(lines: &[Line]) {
    println!("| Work | Burnish | Beside | Ratio | Target | |\n|---|--:|--:|--:|---|---|");
    for line in lines {
        let [ours, other] = line.figures.map(|figure| line.unit.show(figure));
        let (ratio, target) = line.ratio_and_target();
        let verdict = if line.holds() { "holds" } else { "**misses**" };
        let Line { work, beside, .. } = line;
        println!("| {work} | {ours} | {beside}: {other} | {ratio} | {target} | {verdict} |");
    }
}
