//! Small random formats, whose true extremes are found by listing all their inputs.

use crate::{all_largest, text};
use gridwalk_choices::Random;
use gridwalk_format::{Format, Measures};

const FORMATS: u64 = 400;

/// Writes a format, one step at a time.
struct Author {
    random: Random,
    text: String,
    /// The integers that have been read outside any loop.
    names: Vec<&'static str>,
}

impl Author {
    fn number(&mut self, low: u64, high: u64) -> u64 {
        low + self.random.up_to(high - low)
    }

    fn name(&mut self) -> &'static str {
        self.names[self.random.up_to(self.names.len() as u64 - 1) as usize]
    }

    fn bounds(&mut self, most: u64) -> String {
        let (low, high) = (self.number(0, 2), self.number(most / 2 + 1, most));
        match if self.names.is_empty() { 0 } else { self.number(0, 6) } {
            0..=2 => format!("{low}..={high}"),
            3 => format!("{low}..=min({high}, {})", self.name()),
            4 => format!("{}..={high}", self.name()),
            5 => format!("{low}..={high} - {}", self.name()),
            _ => format!("-{low}..={high} / max(1, {})", self.name()),
        }
    }

    fn rule(&mut self, first: &str, most: u64) -> String {
        let (other, small, limit) = (self.name(), self.number(2, 5), self.number(2, most));
        match self.number(0, 7) {
            0 => format!("where {first} + {other} <= {limit}"),
            1 => format!("where {first} + {other} == {limit}"),
            2 => format!("where {first} * {other} <= {}", 2 * limit),
            3 => format!("where {first} % {small} == {}", self.number(0, small - 1)),
            4 => format!("where ({first} + {other}) % {small} == 0"),
            5 => format!("where {first} - {other} <= {small}"),
            6 => format!("where {first} != {other}"),
            _ => format!("where {first} * {small} >= {other}"),
        }
    }

    /// The text of a list or a loop whose length is `n`.
    fn list(&mut self) -> String {
        let (bounds, total) = (self.bounds(5), self.number(2, 9));
        match self.number(0, 7) {
            0 => format!(
                "v: [i8 in {bounds}; n] as {}",
                self.random.pick(&["distinct", "increasing", "decreasing", "sorted"])
            ),
            1 => format!(
                "v: [i8 in {bounds}; n], where sum(v) {} {total}",
                self.random.pick(&["<=", "=="])
            ),
            2 => format!("v: [i8 in {bounds}; n] as distinct, where sum(v) <= {total}"),
            3 => format!("for _ in 0..n {{ x: i8 in 1..=5, where sum(x) <= {total} }}"),
            4 => format!("for _ in 0..n {{ x: i8 in {bounds}, {} }}", self.rule("x", 8)),
            5 => format!(
                "for _ in 0..n {{ k: i8 in 1..=3, where sum(k) <= {total}, v: [i8 in 1..=1; k] }}"
            ),
            6 => "for i in 1..=n { x: i8 in 0..i }".into(),
            _ => format!(
                "v: [(i8 in 1..=min(3, {0}), i8 in 1..=min(3, {0})); n] as simple_graph",
                self.name()
            ),
        }
    }

    fn write(mut self) -> String {
        let has_list = !self.random.one_in(3);
        let names: &[_] = if has_list { &["a", "n"] } else { &["a", "b", "c"] };
        for &name in names {
            let most = if name == "n" {
                4
            } else if has_list {
                8
            } else {
                24
            };
            let bounds = self.bounds(most);
            self.text += &format!("{name}: i8 in {bounds}\n");
            self.names.push(name);
            if self.random.one_in(2) {
                let rule = self.rule(name, 2 * most);
                self.text += &format!("{rule}\n");
            }
        }
        if has_list {
            let list = self.list();
            self.text += &list;
        }
        self.text
    }
}

fn measures_of<'t>(format: &Format, inputs: impl Iterator<Item = &'t str>) -> Measures {
    let mut all = Measures::default();
    for input in inputs {
        all.add(&format.measure(input).unwrap_or_else(|why| panic!("{why}\n{input}\n{format}")));
    }
    all
}

#[test]
#[allow(clippy::print_stdout, reason = "`--nocapture` shows the figures")]
fn the_largest_inputs_reach_the_true_extremes_or_say_that_they_did_not() {
    let (mut formats, mut extremes, mut reached, mut false_alarms) = (0, 0, 0, 0);
    for seed in 0..FORMATS {
        let declared =
            Author { random: Random::new(seed), text: String::new(), names: Vec::new() }.write();
        let tree = gridwalk_analysis::from_format_file("f", &declared)
            .unwrap_or_else(|why| panic!("{why}\n{declared}"));
        let Ok(format) = tree.infer(&[]) else { continue };
        let Some(all) = format.all_inputs(30_000) else { continue };
        let truth = format
            .reach(&measures_of(&format, all.iter().map(|input| str::from_utf8(input).unwrap())));
        let made = format.reach(&measures_of(&format, all_largest(&format).iter().map(text)));
        formats += 1;
        for (truth, made) in truth.iter().zip(&made) {
            let Some(extreme) = truth.reached else {
                false_alarms += u32::from(made.is_short());
                continue;
            };
            let context = format!("{made:?}, but the truth is {extreme}\n{declared}");
            assert!(
                if made.is_lower { made.ceiling <= extreme } else { made.ceiling >= extreme },
                "{context}"
            );
            let is_really_short =
                gridwalk_format::Reach { ceiling: extreme, ..made.clone() }.is_short();
            assert!(made.is_short() || !is_really_short, "{context}");
            false_alarms += u32::from(made.is_short() && !is_really_short);
            extremes += 1;
            reached += u32::from(made.reached == Some(extreme));
        }
    }
    println!(
        "{formats} formats: {reached} of {extremes} extremes were reached; {false_alarms} false alarms"
    );
    assert!(
        formats > FORMATS / 2 && 100 * reached >= 95 * extremes && 100 * false_alarms < extremes
    );
}
