//! Properties that hold for every format.

use crate::{format, text};
use gridwalk_choices::shrink::{self, Oracle};
use gridwalk_choices::{ChoiceSequence, Mix, Parameters, Random, Round, Shape, mutate};
use gridwalk_format::{Format, Generated};

/// Formats that together use every kind of step and every promise.
const FORMATS: &[&str] = &[
    "n: usize in 0..=50, a: [i64 in -5..=1e18; n], x: f64 in -1.5..=2.5",
    "n: usize in 1..=40, a: [u8 in 1..=50; n] as increasing, b: [u8 in 1..=n; n] as distinct
     c: [i8 in -3..=3; n] as sorted, p: [Usize1; n] as permutation",
    "n: usize in 2..=30, m: usize in n - 1..=min(60, n * (n - 1) / 2)
     t: [(Usize1, Usize1, u8 in 1..=9); n - 1] as tree
     a: [(u8 in 1..=n, u8 in 1..=n); m] as simple_connected_graph
     b: [(u8 in 1..=n, u8 in 1..=n) as increasing; m] as simple_graph
     c: [(u8 in 1..=n, u8 in 1..=n); m] as connected_graph",
    "t: usize in 1..=20
     for _ in 0..t { n: usize in 1..=60, where sum(n) <= 90; for v in 2..=n { p: usize in 1..v } }",
    "h: usize in 1..=30, w: usize in 2..=30, where h * w <= 100
     g: [Bytes(w) of \".#SG\"; h], where count(&g, 'S') == 1, where count(&g, 'G') <= 1",
    "q: usize in 1..=50
     let held = 0
     for _ in 0..q {
         kind: u8 in 1..=3
         match kind {
             1 => { x: i32 in -9..=9; held += 1 }
             2 => { where held > 0; held -= 1 }
             _ => { r: (u8 in 1..=9, u8 in 1..=9) as sorted }
         }
     }",
    "loop { n: usize in 0..=9; if n == 0 { break }; c: [char of \"LR\"; n] }",
    "for _ in 0..4 { w: String(1..=2) of \"ab>\"; if w == \">\" { break } }; x: u8 in 0..=9",
    "for _ in 0..3 { loop { w: String(3..=4) of \"ab\"; if w == \"->\" { break } } }",
    "n: usize in 2..=30, p: [usize; n - 1] as parents + sorted, q: [usize; 3] as parents + distinct",
    "title: Line(1..=20) of \"a-c \", x: f64 in 0.00001..=0.0001, y: u8 in 0..=xor(1, 2)",
    "for _ in 0..2 { q: usize in 1..=20; for _ in 0..q { x: u8 in 1..=q, where once(x), v: u8 in 1..=2 } }",
    "while has_more() { s: String(1..=9) of \"a-cé\", k: usize in 1..=s.len() }",
    "n: usize in 1..=9, where n % 2 == 1, a: [[u8 in 0..=9; n]; n], k: u8 in 0..=a[0][0]",
    "n: usize in 3..=30, m: usize in 0..=n * (n - 1) / 2, p: [Usize1; n - 1] as parents
     a: [(u8 in 1..=n, u8 in 1..=n); m] as dag, b: [(u8 in 1..=n, u8 in 1..=n); 2 * m] as simple_digraph
     c: [(u8 in 1..=n, u8 in 1..=n); m] as dag + simple_digraph",
    "n: usize in 1..=20, p: [(i8 in -2..=2, i8 in 0..=5); n] as distinct, w: [String(1..=5) of \"ab\"; n] as distinct
     q: [u16 as prime in 1..=1000; n] as distinct, r: [u16 as prime in 4..=24; n] as sorted",
    "n: usize in 2..=30, s: Bytes(n) of \"()[]\" as balanced, t: Bytes(1..=9) of \"(x)\" as balanced
     x: String(1..=n) as numeral, y: f64(2) in 0..=1, op: String of [\"push\", \"pop\"], b: bool",
    "n: usize in 2..=1e9, a: usize in 1..=n, b: usize in 1..=n, where a + b == n, k: u32 in 1..=1e9, where k % 1000 == 7",
    "n: usize in 3..=30, p: [(i8 in -99..=99, i16 in 0..=999); n] as convex_polygon, d: [i8 in -50..=50; n] as decreasing
     a: [u8 in 0..=9; n], where sum(a) == 20, r: (u8 in 1..=9, u8 in 1..=9) as decreasing",
    "let held = set()
     for _ in 0..9 { k: u8 in 0..=1, x: u8 in 1..=5; if k == 0 { held.insert(x) } else { where held.contains(x); held.remove(x) } }",
    "for _ in 0..3 { name: Line(1..=9) of \"a-c \", \",\", hour: u8 in 0..24, \":\", minute: i8 in -9..60 }",
    "n: usize in 1..=9, d: [[u8 in 0..=9; n]; n]; for i in 0..n { for j in 0..i { where d[i][j] == d[j][i] } }",
];

fn all_parameters(format: &Format) -> Vec<Parameters> {
    let shapes = [format.shapes(Shape::ALL), format.shapes(Shape::HOSTILE)].concat();
    let largest = shapes.into_iter().map(|shape| Parameters::Largest { shape, attempt: 0 });
    let rounds = (0..60).map(|seed| Round { seed, size: 1 + seed % 30 });
    let random = rounds.flat_map(|round| {
        let mix = Mix {
            seed: round.seed,
            plain: Shape::REPETITIVE.get(round.seed as usize % 10),
            variation: round.size % 2,
            is_reduced: true,
        };
        let other =
            [Parameters::ManyTests(round), Parameters::Near(round, 25), Parameters::Mixed(mix)];
        [
            Parameters::Random(round),
            Parameters::Small(round),
            other[round.seed as usize % 3].clone(),
        ]
    });
    random
        .chain(largest.filter(|parameters| !format!("{parameters:?}").contains("ManyRounds")))
        .collect()
}

fn replay(format: &Format, choices: Vec<u64>) -> Option<Generated> {
    let input = format.generate(&Parameters::Replay { size: u64::MAX, choices }, true).ok()?;
    format
        .validate(text(&input))
        .unwrap_or_else(|violation| panic!("{violation}\n{}\n{format}", text(&input)));
    Some(input)
}

/// A pretended failure for the shrinker, which happens on every input with at least half as many bytes as the first.
struct HalfAsLong<'a>(&'a Format, usize, usize);

impl Oracle for HalfAsLong<'_> {
    fn replay(&mut self, choices: &[u64]) -> shrink::Result<ChoiceSequence> {
        let input = replay(self.0, choices.into());
        self.2 = input.as_ref().map_or(0, |input| input.text.len());
        Ok(input.map(|input| input.sequence).unwrap_or_default())
    }

    fn still_fails(&mut self) -> shrink::Result<bool> {
        Ok(2 * self.2 >= self.1)
    }
}

#[test]
fn whatever_is_generated_mutated_or_shrunk_validates() {
    for declared in FORMATS {
        let (format, mut random, mut mutants) = (format(declared, &[]), Random::new(1), 0);
        let all_parameters = all_parameters(&format);
        for (index, parameters) in all_parameters.iter().enumerate() {
            let input = format
                .generate(parameters, true)
                .unwrap_or_else(|why| panic!("{why:?}\n{parameters:?}\n{format}"));
            let again = replay(&format, input.sequence.choices.clone());
            assert_eq!(again.as_ref().map(text), Some(text(&input)), "{parameters:?}\n{format}");
            let parsed = format.choices_of(text(&input)).unwrap().unwrap();
            assert_eq!(text(&parsed), text(&input), "{parameters:?}\n{format}");
            mutants += replay(&format, mutate(&input.sequence, &mut random)).iter().len();
            if index % 40 == 9 {
                assert!(
                    shrink::shrink(input.sequence, &mut HalfAsLong(&format, input.text.len(), 0))
                        .is_ok()
                );
            }
        }
        assert!(3 * mutants > all_parameters.len(), "only {mutants} mutants of {declared}");
    }
}

#[test]
fn a_printed_format_reads_back_as_the_same() {
    for declared in FORMATS {
        let printed = format(declared, &[]).to_string();
        assert_eq!(format(&printed, &[]).to_string(), printed);
    }
}

/// A format with a typing mistake is either refused with a message, or gives inputs that fit it.
#[test]
fn a_damaged_format_never_panics() {
    let mut random = Random::new(1);
    let mut accepted = 0;
    for round in 0..2000 {
        let [whole, other] =
            [0; 2].map(|_| Vec::from_iter(random.pick(FORMATS).split_inclusive([' ', '.', '='])));
        let mut damaged = whole.clone();
        damaged[random.up_to(whole.len() as u64 - 1) as usize] = *random.pick(&other);
        let tree = gridwalk_analysis::from_format_file("f", &damaged.concat());
        if let Some(format) = tree.ok().and_then(|tree| tree.infer(&[]).ok())
            && let Ok(input) =
                format.generate(&Parameters::Small(Round { seed: round, size: 4 }), false)
        {
            format
                .validate(text(&input))
                .unwrap_or_else(|violation| panic!("{violation}\n{format}"));
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}
