//! From a solution's crates to one text.

use super::compact::compact;
use super::graph::{Crate, Link};
use super::inline::flatten;
use super::prune::prune;
use super::relocate::{Part, relocate, type_names};
use super::syntax::{each_token, is_word, starts_with_colons};
use anyhow::Result;
use std::collections::{BTreeSet, HashSet};

/// The last line of every bundle. Only a file that ends with it is ever replaced.
pub const SIGNATURE: &str = "// Made by `cargo xtask bundle`. Edit the crate, not this file.\n";

pub struct Assembly {
    solution: String,
    libraries: Vec<String>,
}

impl Assembly {
    pub fn new(crates: &[Crate]) -> Result<Self> {
        let mut parts: Vec<Part> = Vec::new();
        let mut taken: HashSet<String> = ["std", "core", "alloc"].map(String::from).into();
        for krate in crates {
            let text = flatten(krate)?;
            let file: syn::File = syn::parse_str(&text)?;
            let module = (!parts.is_empty()).then(|| {
                let mut names = std::iter::successors(Some(krate.name.clone()), |name| {
                    Some(format!("{name}_lib"))
                });
                names.find(|name| taken.insert(name.clone())).unwrap_or_default()
            });
            if module.is_none() {
                taken.extend(type_names(&file.items).into_iter().map(|(name, _)| name));
            }
            parts.push(Part { krate, text, file, module });
        }
        let mut assembly = Self { solution: String::new(), libraries: Vec::new() };
        for part in &parts {
            let text = relocate(part, &parts)?;
            match &part.module {
                Some(module) => assembly
                    .libraries
                    .push(format!("#[allow(unused)]\npub mod {module} {{\n{text}\n}}\n")),
                None => assembly.solution = format!("{}\n\n", text.trim()),
            }
        }
        Ok(assembly)
    }

    pub fn whole(&self) -> Result<String> {
        self.finish(&self.libraries.concat())
    }

    pub fn pruned(&self) -> Result<String> {
        let text = self.solution.clone() + &self.libraries.concat();
        let pruned = prune(&text, &syn::parse_str(&text)?, self.libraries.len());
        self.finish(&pruned[self.solution.len()..])
    }

    fn finish(&self, libraries: &str) -> Result<String> {
        Ok(self.solution.clone() + compact(libraries)?.trim_start() + SIGNATURE)
    }
}

/// The registry packages that the solution depends on, or that what is left of a library names.
pub fn registry_packages(crates: &[Crate], bundle: &str) -> Result<BTreeSet<String>> {
    let mut roots = HashSet::new();
    each_token(bundle.parse().map_err(syn::Error::from)?, &mut |spot| {
        if starts_with_colons(&spot.onward[1..])
            || ["use", "crate"].iter().any(|k| is_word(spot.before.last(), k))
        {
            roots.insert(spot.onward[0].span().source_text().unwrap_or_default());
        }
    });
    let links = crates
        .iter()
        .enumerate()
        .flat_map(|(index, c)| c.dependencies.values().map(move |link| (index, link)));
    let used = links.filter_map(|(index, link)| match link {
        Link::Registry(name) if index == 0 || roots.contains(&name.replace('-', "_")) => {
            Some(name.clone())
        }
        _ => None,
    });
    Ok(used.collect())
}
