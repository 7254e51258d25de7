//! Dropping the parts of the libraries that the solution cannot reach.
//!
//! Names stand in for types and paths: an item stays if its module does and something that stays
//! mentions its name. That keeps too much where two things share a name, and never too little.
//! What can take effect without being named has its own rule in [`Survey::is_needed`].

mod survey;
mod words;

use super::syntax::{Edits, range_of};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap, HashSet};
use survey::{ANYWHERE, Kind, Node, Survey};
use syn::{Item, ItemMod, UseTree};
use words::Header;

/// The last `library_count` items of `file` are the libraries.
pub fn prune(text: &str, file: &syn::File, library_count: usize) -> String {
    let (solution, libraries) = file.items.split_at(file.items.len() - library_count);
    let survey = Survey::of(solution, libraries);
    let kept = survey.reach();
    let dropped = survey.nodes.iter().zip(kept.nodes).filter(|(_, is_kept)| !is_kept);
    let mut sweeper = Sweeper {
        text,
        dropped: dropped.map(|(node, _)| node.start).collect(),
        edits: Edits::default(),
    };
    sweeper.sweep(libraries);
    sweeper.edits.apply(text)
}

#[derive(Default)]
struct Kept<'a> {
    nodes: Vec<bool>,
    /// For each name, the modules in which it is mentioned.
    mentions: HashMap<&'a str, BTreeSet<usize>>,
    types: HashSet<&'a str>,
}

impl Survey {
    fn reach(&self) -> Kept<'_> {
        let mut kept = Kept { nodes: vec![false; self.nodes.len()], ..Kept::default() };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for index in 0..self.nodes.len() {
                if !kept.nodes[index] && self.is_needed(&self.nodes[index], &kept) {
                    self.keep(index, &mut kept);
                    has_grown = true;
                }
            }
        }
        kept
    }

    fn keep<'a>(&'a self, index: usize, kept: &mut Kept<'a>) {
        let node = &self.nodes[index];
        kept.nodes[index] = true;
        // Names in a macro are looked up where it is called.
        let place = if matches!(node.kind, Kind::Macro { .. }) { ANYWHERE } else { node.module };
        for name in &node.mentions {
            kept.mentions.entry(name).or_default().insert(place);
        }
        kept.types.extend(node.types.iter().map(String::as_str));
        let parent = if let Kind::Member { owner, .. } = node.kind { owner } else { node.module };
        if !kept.nodes[parent] {
            self.keep(parent, kept);
        }
    }

    fn is_needed(&self, node: &Node, kept: &Kept) -> bool {
        let is_open = kept.nodes[node.module];
        let is_mentioned = |name: &str, is_private: bool| {
            kept.mentions.get(name).is_some_and(|places| {
                !is_private
                    || places.contains(&ANYWHERE)
                    || places.range(self.within(node.module)).next().is_some()
            })
        };
        // A trait's methods are called without naming it.
        let is_called = |name: &str| {
            self.trait_members
                .get(name)
                .is_some_and(|members| members.iter().any(|m| is_mentioned(m, false)))
        };
        // An `impl` is of no use without its trait and its types.
        let applies = |header: &Header| {
            header.iter().all(|path| {
                self.meanings(path, node.module)
                    .is_none_or(|types| types.iter().any(|&index| kept.nodes[index]))
            })
        };
        match &node.kind {
            Kind::Root => true,
            Kind::Holder => false,
            Kind::Fixture => is_open,
            Kind::Named { name, is_private } => {
                is_open && (is_mentioned(name, *is_private) || is_called(name))
            }
            Kind::Import { name, original, is_private } => {
                is_open
                    && (is_mentioned(name, *is_private)
                        || is_called(original)
                        || !self.names.contains(original))
            }
            Kind::Macro { name, is_private } => is_mentioned(name, *is_private),
            Kind::Impl => node.headers.first().is_none_or(applies),
            Kind::Member { owner, spellings } => {
                spellings.iter().any(|spelling| is_mentioned(spelling, false))
                    && self.nodes[*owner].headers.first().is_none_or(applies)
            }
            Kind::Opaque if is_open => true,
            Kind::Opaque => {
                let parts = self.expansion(node);
                let mut names = parts.iter().flat_map(|part| &part.mentions);
                parts.iter().flat_map(|part| &part.headers).any(applies)
                    && names.any(|name| {
                        kept.types.contains(name.as_str()) && !self.is_defined_in(name, node.module)
                    })
            }
        }
    }
}

struct Sweeper<'a> {
    text: &'a str,
    /// Where each dropped node starts.
    dropped: HashSet<usize>,
    edits: Edits,
}

impl Sweeper<'_> {
    fn remove_if_dropped(&mut self, node: &impl quote::ToTokens) -> bool {
        let range = range_of(node);
        self.dropped.contains(&range.start).then(|| self.edits.replace(range, "")).is_some()
    }

    fn sweep(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Use(import) => match self.remaining(&import.tree) {
                    Some(tree) => self.edits.replace(range_of(&import.tree), tree),
                    None => self.edits.replace(range_of(item), ""),
                },
                _ if self.remove_if_dropped(item) => {}
                Item::Mod(ItemMod { content: Some((_, inner)), .. }) => self.sweep(inner),
                Item::Impl(block) => {
                    for member in &block.items {
                        self.remove_if_dropped(member);
                    }
                }
                _ => {}
            }
        }
    }

    fn remaining(&self, tree: &UseTree) -> Option<String> {
        match tree {
            UseTree::Path(step) => Some(format!("{}::{}", step.ident, self.remaining(&step.tree)?)),
            UseTree::Group(group) => {
                let inner = group.items.iter().filter_map(|tree| self.remaining(tree)).join(", ");
                (!inner.is_empty()).then(|| format!("{{{inner}}}"))
            }
            leaf => Some(range_of(leaf))
                .filter(|at| !self.dropped.contains(&at.start))
                .map(|at| self.text[at].into()),
        }
    }
}
