//! The problems that <https://github.com/jlink/shrinking-challenge> describes, with kit generators.
//!
//! `cargo test -p gridwalk-choices --all-features challenges -- --nocapture` prints how many replays each takes.

use super::Subject;
use gridwalk_choices::{Parameters, Round};
use gridwalk_kit::Gen;
use itertools::Itertools;
use std::fmt::Debug;

const RUNS: u64 = 10;

/// Finds and shrinks a failure from each of ten seeds, as `stress` would. All must reach a minimum.
#[track_caller]
fn challenge<T: Debug>(draw: fn(&mut Gen) -> T, fails: fn(&T) -> bool, is_minimal: fn(&T) -> bool) {
    let (mut missed, mut replays) = (Vec::new(), 0);

    for run in 0..RUNS {
        let mut subject = Subject::new(draw, fails);
        let rounds =
            (0..1_000_000).map(|round| Round { seed: run << 32 | round, size: 1 + round % 20 });
        let (round, sequence) = rounds
            .map(|round| (round, subject.generate(Parameters::Random(round)), subject.last_fails()))
            .find_map(|(round, sequence, fails)| fails.then_some((round, sequence)))
            .expect("some round fails");
        subject.size = round.size.max(sequence.choices.len() as u64);
        let (shrunk, count) = subject.shrink_parameters(Parameters::Random(round));
        replays += count;
        if !is_minimal(&shrunk) {
            missed.push(shrunk);
        }
    }
    let name = std::thread::current().name().unwrap_or_default().to_owned();
    eprintln!("{name}: {} replays a run", replays as u64 / RUNS);
    assert!(missed.is_empty(), "{} runs ended at {missed:?}", missed.len());
}

fn integers(g: &mut Gen) -> Vec<i32> {
    g.list(0..=100, |g| g.int(i32::MIN..=i32::MAX))
}

fn positive_pair(g: &mut Gen) -> [i32; 2] {
    [(); 2].map(|()| g.int(1..=i32::MAX))
}

#[test]
fn reverse() {
    challenge(integers, |list| !list.iter().eq(list.iter().rev()), |list| list == &[0, 1]);
}

#[test]
fn bound5() {
    fn sum<'a>(numbers: impl IntoIterator<Item = &'a i16>) -> i16 {
        numbers.into_iter().fold(0, |sum, &number| sum.wrapping_add(number))
    }
    challenge(
        |g| [(); 5].map(|()| g.list(0..=10, |g| g.int(i16::MIN..=i16::MAX))),
        |lists| lists.iter().all(|list| sum(list) < 256) && sum(lists.iter().flatten()) >= 5 * 256,
        |lists| lists.concat().into_iter().sorted().eq([i16::MIN, -1]),
    );
}

#[test]
fn length_list_of_a_drawn_length() {
    challenge(
        |g| {
            let len = g.int(1..=100);
            g.list(len..=len, |g| g.int(0..=1000))
        },
        |list| list.iter().any(|&number| number >= 900),
        |list| list == &[900],
    );
}

#[test]
fn length_list_by_a_loop() {
    challenge(
        |g| (0..g.int(1..=100)).map(|_| g.int(0..=1000)).collect_vec(),
        |list| list.iter().any(|&number| number >= 900),
        |list| list == &[900],
    );
}

#[test]
fn distinct() {
    challenge(
        integers,
        |list| list.iter().unique().count() >= 3,
        |list| matches!(list[..], [0, 1, -1 | 2]),
    );
}

#[test]
fn deletion() {
    challenge(
        |g| {
            let list = g.list(1..=100, |g| g.int(i32::MIN..=i32::MAX));
            let removed = g.choose(&list);
            (list, removed)
        },
        |(list, removed)| list.iter().filter(|&number| number == removed).count() > 1,
        |shrunk| *shrunk == (vec![0, 0], 0),
    );
}

#[test]
fn difference_of_zero() {
    challenge(positive_pair, |&[a, b]| a >= 10 && a == b, |&pair| pair == [10, 10]);
}

#[test]
fn difference_that_is_small() {
    challenge(
        positive_pair,
        |&[a, b]| a >= 10 && (1..=4).contains(&a.abs_diff(b)),
        |&pair| pair == [10, 6],
    );
}

#[test]
fn difference_of_one() {
    challenge(positive_pair, |&[a, b]| a >= 10 && a.abs_diff(b) == 1, |&pair| pair == [10, 9]);
}

#[test]
fn large_union_list() {
    challenge(
        |g| g.list(0..=100, integers),
        |lists| lists.iter().flatten().unique().count() >= 5,
        |lists| lists == &[[0, 1, -1, 2, -2]],
    );
}

#[test]
fn nested_lists() {
    challenge(
        |g| g.list(0..=100, integers),
        |lists| lists.concat().len() > 10,
        |lists| lists == &[[0; 11]],
    );
}

#[test]
fn coupling() {
    challenge(
        |g| g.list(0..=100, |g| g.int(0..=10_usize)),
        |list| {
            let is_valid = list.iter().all(|&target| target < list.len());
            is_valid
                && list.iter().enumerate().any(|(at, &target)| target != at && list[target] == at)
        },
        |list| list == &[1, 0],
    );
}

#[derive(Debug, PartialEq)]
enum Expression {
    Number(i64),
    Sum(Box<[Self; 2]>),
    Quotient(Box<[Self; 2]>),
}

impl Expression {
    fn draw(g: &mut Gen, depth: u32) -> Self {
        let kind = g.choose(if depth == 0 { &[0] } else { &[0, 1, 2] });
        let mut operands = || Box::new([(); 2].map(|()| Self::draw(g, depth - 1)));
        match kind {
            1 => Self::Sum(operands()),
            2 => Self::Quotient(operands()),
            _ => Self::Number(g.int(i32::MIN..=i32::MAX).into()),
        }
    }

    fn divides_by_a_written_zero(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Quotient(operands) if operands[1] == Self::Number(0) => true,
            Self::Sum(operands) | Self::Quotient(operands) => {
                operands.iter().any(Self::divides_by_a_written_zero)
            }
        }
    }

    fn value(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Sum(operands) => Some(operands[0].value()? + operands[1].value()?),
            Self::Quotient(operands) => operands[0].value()?.checked_div(operands[1].value()?),
        }
    }
}

#[test]
fn calculator() {
    use Expression::{Number, Quotient, Sum};
    challenge(
        |g| Expression::draw(g, 5),
        |expression| !expression.divides_by_a_written_zero() && expression.value().is_none(),
        |expression| {
            *expression == Quotient([Number(0), Sum([Number(0), Number(0)].into())].into())
        },
    );
}

type Heap = Option<Box<Node>>;

#[derive(Clone, Debug)]
struct Node {
    key: u32,
    children: [Heap; 2],
}

fn heap(g: &mut Gen, least: u32, depth: u32) -> Heap {
    g.choose(if depth == 0 { &[false] } else { &[false, true] }).then(|| {
        let key = g.int(least..=u32::MAX);
        Box::new(Node { key, children: [(); 2].map(|()| heap(g, key, depth - 1)) })
    })
}

/// A node's key, then those on its right, then those on its left.
fn keys(heap: &Heap) -> Vec<u32> {
    let of_node =
        |node: &Node| [vec![node.key], keys(&node.children[1]), keys(&node.children[0])].concat();
    heap.as_deref().map_or(Vec::new(), of_node)
}

/// Merges two skew heaps.
fn merged(heaps: [Heap; 2]) -> Heap {
    let (low, high) = match heaps {
        [Some(a), Some(b)] if a.key <= b.key => (a, b),
        [Some(a), Some(b)] => (b, a),
        [a, b] => return a.or(b),
    };
    let [left, right] = low.children;
    Some(Box::new(Node { key: low.key, children: [merged([right, Some(high)]), left] }))
}

#[test]
fn binary_heap() {
    challenge(
        |g| heap(g, 0, 5),
        // The mistake is to take one key off, and then list the others as they lie.
        |heap| heap.as_ref().is_some_and(|root| !keys(&merged(root.children.clone())).is_sorted()),
        |heap| keys(heap).into_iter().sorted().eq([0, 0, 0, 1]),
    );
}
