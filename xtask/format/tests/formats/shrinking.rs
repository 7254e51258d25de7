//! Shrinking a failing input makes use of the structure that its format declares.

use crate::{format, text};
use gridwalk_choices::shrink::{self, Oracle};
use gridwalk_choices::{ChoiceSequence, Parameters, Shape};
use gridwalk_format::Format;

struct Failure<'f, F> {
    format: &'f Format,
    fails: F,
    last: Option<Vec<usize>>,
}

impl<F: Fn(&[usize]) -> bool> Oracle for Failure<'_, F> {
    fn replay(&mut self, choices: &[u64]) -> shrink::Result<ChoiceSequence> {
        let input = self
            .format
            .generate(&Parameters::Replay { size: u64::MAX, choices: choices.into() }, true)
            .ok();
        self.last = input.as_ref().map(|input| {
            text(input).split_whitespace().map(|word| word.parse().unwrap()).collect()
        });
        Ok(input.map(|input| input.sequence).unwrap_or_default())
    }

    fn still_fails(&mut self) -> shrink::Result<bool> {
        Ok(self.last.as_deref().is_some_and(&self.fails))
    }
}

/// Whether, at some vertex, putting each subtree on the lighter side fails to split them as evenly as can be.
fn is_greedy_wrong(vertices: usize, edges: impl Iterator<Item = [usize; 2]>) -> bool {
    fn visit(
        vertex: usize,
        parent: usize,
        neighbours: &[Vec<usize>],
        is_wrong: &mut bool,
    ) -> usize {
        let children = neighbours[vertex].iter().filter(|&&other| other != parent);
        let mut sizes =
            Vec::from_iter(children.map(|&child| visit(child, vertex, neighbours, is_wrong)));
        sizes.sort_by(|a, b| b.cmp(a));
        let (total, mut sides): (usize, _) = (sizes.iter().sum(), [0, 0]);
        if sizes.len() > 4 {
            sizes.iter().for_each(|size| sides[usize::from(sides[1] < sides[0])] += size);
            let mut is_possible = vec![false; total + 1];
            is_possible[0] = true;
            for &size in &sizes {
                (size..=total).rev().for_each(|sum| is_possible[sum] |= is_possible[sum - size]);
            }
            *is_wrong |= is_possible[sides[0].min(sides[1]) + 1..total / 2 + 1].contains(&true);
        }
        total + 1
    }
    let (mut neighbours, mut is_wrong) = (vec![Vec::new(); vertices + 1], false);
    for [from, to] in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    visit(1, 0, &neighbours, &mut is_wrong);
    is_wrong
}

#[test]
fn a_tree_shrinks_as_a_tree() {
    let by_parents = |all: &[usize]| {
        is_greedy_wrong(all[0], all[1..].iter().zip(2..).map(|(&parent, child)| [parent, child]))
    };
    let by_edges = |all: &[usize]| {
        is_greedy_wrong(all[0], all[1 + all[0]..].chunks(2).map(|ends| [ends[0], ends[1]]))
    };
    type Fails = fn(&[usize]) -> bool;
    let trees: [(&str, Fails); 3] = [
        ("p: [usize; n - 1] as parents", by_parents),
        ("for v in 2..=n { p: usize in 1..v }", by_parents),
        ("w: [u8 in 1..=9; n], e: [(usize, usize); n - 1] as tree", by_edges),
    ];
    for (tree, fails) in trees {
        for most in [1000, 1500, 2000] {
            let format = format(&format!("n: usize in 2..={most}\n{tree}"), &[]);
            let mut failure = Failure { format: &format, fails, last: None };
            let failing = |attempt| {
                let parameters =
                    Parameters::Largest { shape: Shape::named("random").unwrap(), attempt };
                let sequence = failure
                    .replay(&format.generate(&parameters, true).unwrap().sequence.choices)
                    .unwrap();
                failure.still_fails().unwrap().then_some(sequence)
            };
            let first = (0..4).find_map(failing).unwrap();
            let best = shrink::shrink(first, &mut failure).unwrap();
            failure.replay(&best.choices).unwrap();
            assert!(failure.last.as_ref().unwrap()[0] <= 20, "{tree}, {most}: {:?}", failure.last);
        }
    }
}
