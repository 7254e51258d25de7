//! Runs the bundler's steps in order, from a solution's crates to one text.

use crate::error::{Error, ErrorKind, Result};
use crate::load::load;
use crate::portability::requirements;
use crate::prune::{ForeignCrates, Pruned, prune};
use crate::relocate::{BundledCrate, Relocated, path_roots, relocate};
use crate::syntax::{Item, ItemKind, Kind, Position, Token, TokenCursor, attributes};
use crate::syntax::{link_brackets, tokens_like};
use crate::{Availability, Bundle, Crate, Options, Sources};
use crate::{crate_arguments, print};
use std::collections::{BTreeMap, BTreeSet};

pub fn assemble(crates: &[Crate], options: Options, sources: &mut Sources) -> Result<Bundle> {
    let (mut bundled_crates, failures) = load_named_crates(crates, sources)?;
    let RelocatedCrates { solution, inlined, libraries, references } =
        relocate_all(&mut bundled_crates, options.edition);
    let Pruned { libraries, macro_uses } = if options.prunes {
        prune(&solution, &libraries, &foreign_crates(&bundled_crates, &references))
    } else {
        Pruned { libraries, macro_uses: BTreeMap::new() }
    };
    let (inlined, mut libraries): (Vec<usize>, Vec<Vec<Token>>) =
        inlined.into_iter().zip(libraries).filter(|(_, tokens)| !tokens.is_empty()).unzip();
    for tokens in &mut libraries {
        link_brackets(tokens);
    }

    // For each crate that is still needed after pruning, the first position that names it.
    let mut needed: BTreeMap<usize, Option<Position>> = BTreeMap::new();
    for token in solution.iter().chain(libraries.iter().flatten()) {
        if token.kind != Kind::Literal
            && let Some(&index) = references.get(&token.position)
        {
            needed.entry(index).or_insert(Some(token.position));
        }
    }
    for &index in &inlined {
        needed.entry(index).or_default();
    }
    let mut external = BTreeSet::new();
    for (index, mut position) in needed {
        let message = match &crates[index].availability {
            Availability::Inlined => match failures.get(&index) {
                Some(failure) => return Err(failure.clone()),
                None => continue,
            },
            Availability::External => {
                external.insert(index);
                continue;
            }
            Availability::Refused(why) => why,
            Availability::ProceduralMacro => {
                position = macro_uses.get(crates[index].name.as_str()).copied().or(position);
                "is a procedural macro, which cannot be part of one file"
            }
        };
        let place = position.map(|position| sources.place(position));
        return Err(Error { kind: ErrorKind::NeedsCrate(index), place, message: message.into() });
    }

    let mut modules = String::new();
    for (&index, tokens) in inlined.iter().zip(&libraries) {
        for line in crates[index].comment.iter().flat_map(|comment| comment.lines()) {
            modules += &format!("// {line}\n");
        }
        modules += &(print::without_comments(tokens, crates[index].layout) + "\n");
    }
    let final_gap = bundled_crates[0].code.as_ref().map_or("", |code| code.final_gap);
    Ok(Bundle {
        text: join(&solution, final_gap, &modules, shadows_library_macro(&solution, &libraries)),
        external,
        inlined: inlined.into_iter().collect(),
        debug_calls: debug_calls(&solution).map(|position| sources.place(position)).collect(),
        requirements: [&solution]
            .into_iter()
            .chain(&libraries)
            .flat_map(|tokens| requirements(tokens))
            .map(|(requirement, position)| (requirement, sources.place(position)))
            .collect(),
    })
}

/// The code of all crates after its paths are rewritten for the bundle, and before it is pruned.
struct RelocatedCrates {
    solution: Vec<Token>,
    /// For each entry of `libraries`, the index of its crate.
    inlined: Vec<usize>,
    libraries: Vec<Vec<Token>>,
    /// Each place that names another crate, and that crate's index.
    references: BTreeMap<Position, usize>,
}

fn relocate_all(bundled_crates: &mut [BundledCrate], edition: u16) -> RelocatedCrates {
    name_modules(bundled_crates);
    let Relocated { tokens: mut solution, mut references } = relocate(0, bundled_crates);
    link_brackets(&mut solution);
    let inlined: Vec<usize> =
        (1..bundled_crates.len()).filter(|&i| bundled_crates[i].code.is_some()).collect();
    let mut libraries = Vec::new();
    for &index in &inlined {
        let mut relocated = relocate(index, bundled_crates);
        references.append(&mut relocated.references);
        libraries.push(as_module(&bundled_crates[index], relocated.tokens, edition));
    }
    RelocatedCrates { solution, inlined, libraries, references }
}

/// Loads the solution, and each library that loaded code names. Errors in libraries are returned by
/// the library's index, since such an error matters only if the library is still needed after
/// pruning.
fn load_named_crates<'a>(
    crates: &'a [Crate],
    sources: &mut Sources,
) -> Result<(Vec<BundledCrate<'a>>, BTreeMap<usize, Error>)> {
    let mut bundled_crates: Vec<_> =
        crates.iter().map(|krate| BundledCrate { krate, code: None, module: None }).collect();
    let (mut failures, mut named) = (BTreeMap::new(), BTreeSet::new());
    let (mut loaded, mut expanded) = (BTreeSet::new(), BTreeSet::new());
    loop {
        if let Some(index) = next_to_load(crates, &loaded, &named) {
            loaded.insert(index);
            match load(&crates[index], index > 0, sources) {
                Ok(code) => {
                    named.extend(possible_crate_names(&code.tokens));
                    bundled_crates[index].code = Some(code);
                }
                Err(error) if index == 0 => return Err(error),
                Err(error) => {
                    failures.insert(index, error);
                }
            }
        } else if let Some(&index) = loaded.difference(&expanded).next() {
            // Expanding comes after loading, since a macro may be defined in another crate. The
            // expansion may name more crates to load.
            expanded.insert(index);
            if let Some(tokens) = crate_arguments::expand(index, &bundled_crates)
                && let Some(code) = &mut bundled_crates[index].code
            {
                named.extend(possible_crate_names(&tokens));
                code.tokens = tokens;
            }
        } else {
            return Ok((bundled_crates, failures));
        }
    }
}

/// The solution at first, and then any dependency that the loaded code names and that has sources
/// to read.
fn next_to_load(
    crates: &[Crate],
    loaded: &BTreeSet<usize>,
    named: &BTreeSet<&str>,
) -> Option<usize> {
    if loaded.is_empty() {
        return Some(0);
    }
    for &dependent in loaded {
        for (name, &index) in &crates[dependent].dependencies {
            let has_sources = matches!(
                crates[index].availability,
                Availability::Inlined | Availability::Refused(_)
            );
            if has_sources && named.contains(name.as_str()) && !loaded.contains(&index) {
                return Some(index);
            }
        }
    }
    None
}

/// The identifiers that could be a crate's name, judging by the tokens next to them.
fn possible_crate_names(tokens: &[Token]) -> impl Iterator<Item = &'static str> {
    tokens
        .windows(3)
        .filter_map(|window| {
            let is_segment = window[1].kind == Kind::Word
                && (window[2].text == "::"
                    || matches!(window[0].text, "use" | "crate" | "::" | "{" | ",")
                        && matches!(window[2].text, ";" | "," | "}" | "as"));
            is_segment.then(|| window[1].name())
        })
        .chain(tokens.first().map(Token::name))
}

/// Chooses a module name for each library that collides with no other name in the bundle's root.
fn name_modules(bundled_crates: &mut [BundledCrate]) {
    let mut taken: BTreeSet<String> = ["std", "core", "alloc"].map(String::from).into();
    let solution =
        bundled_crates[0].code.iter().flat_map(|code| path_roots(TokenCursor::new(&code.tokens)));
    taken.extend(solution.map(|root| root.name.to_owned()));
    let external = bundled_crates
        .iter()
        .filter(|bundled| bundled.krate.availability == Availability::External);
    taken.extend(external.map(|bundled| bundled.krate.name.clone()));
    for bundled in bundled_crates.iter_mut().skip(1).filter(|bundled| bundled.code.is_some()) {
        let mut name = bundled.krate.name.clone();
        while !taken.insert(name.clone()) {
            name += "_lib";
        }
        bundled.module = Some(name);
    }
}

/// Wraps a library's code in `pub mod name { .. }`.
fn as_module(library: &BundledCrate, mut body: Vec<Token>, edition: u16) -> Vec<Token> {
    let position = Position { file: u32::MAX, offset: 0 };
    let without_position = Token { kind: Kind::Word, text: "", gap: "", position, tree_len: 1 };
    // The lint `static_mut_refs` is a warning in older editions, but an error in edition 2024.
    let is_moved_to_2024 = library.krate.edition < 2024 && edition >= 2024;
    let lints = if is_moved_to_2024 { "unused, static_mut_refs" } else { "unused" };
    let name = library.module.as_deref().unwrap_or_default();
    if let Some(first) = body.first_mut() {
        first.gap = "\n";
    }
    let head = tokens_like(&without_position, format!("#[allow({lints})]\npub mod {name} {{"));
    let mut tokens = [head, body, tokens_like(&without_position, "\n}")].concat();
    link_brackets(&mut tokens);
    tokens
}

fn foreign_crates(
    bundled_crates: &[BundledCrate],
    references: &BTreeMap<Position, usize>,
) -> ForeignCrates {
    let mut foreign = ForeignCrates::default();
    let named = references.values().map(|&index| &bundled_crates[index]);
    for BundledCrate { krate, .. } in named.filter(|bundled| bundled.code.is_none()) {
        match krate.availability {
            Availability::ProceduralMacro => foreign.procedural_macros.insert(krate.name.clone()),
            _ => foreign.libraries.insert(krate.name.clone()),
        };
    }
    foreign
}

/// Whether the solution defines a macro with a name that a library calls, such as its own
/// `println!`. A macro is in scope for all code after it, so the libraries must then come first.
fn shadows_library_macro(solution: &[Token], libraries: &[Vec<Token>]) -> bool {
    let definitions = solution.windows(3).filter(|window| window[0].text == "macro_rules");
    definitions.map(|window| window[2].text).any(|name| {
        let mut pairs = libraries.iter().flat_map(|tokens| tokens.windows(2));
        pairs.any(|pair| pair[1].text == "!" && pair[0].text == name)
    })
}

fn join(solution: &[Token], final_gap: &str, modules: &str, modules_first: bool) -> String {
    if !modules_first {
        return format!("{}\n\n{modules}", (print::verbatim(solution) + final_gap).trim());
    }
    // The solution's inner attributes and `//!` comments must stay at the top of the file.
    let mut cursor = TokenCursor::new(solution);
    attributes(&mut cursor, "#!");
    let top = print::verbatim(&solution[..cursor.index()]);
    let rest = print::verbatim(cursor.tokens()) + final_gap;
    let gap = cursor.first().map_or("", |first| first.gap);
    let last_doc =
        gap.rfind("//!").map(|at| gap[at..].find('\n').map_or(gap.len(), |len| at + len));
    let (docs, rest) = rest.split_at(last_doc.unwrap_or(0));
    format!("{top}{docs}\n{modules}\n{}\n\n", rest.trim()).trim_start().to_owned()
}

/// The positions of the solution's `dbg!` calls. A call in a macro's definition or under `#[cfg]`
/// is not reported, since it is probably turned off at the judge.
fn debug_calls(solution: &[Token]) -> impl Iterator<Item = Position> {
    let mut cursor = TokenCursor::new(solution);
    std::iter::from_fn(move || {
        loop {
            let mut rest = cursor;
            let is_skipped =
                |item: Item| item.kind == ItemKind::MacroRules || item.attribute("cfg").is_some();
            if matches!(cursor.peek(), "macro_rules" | "#")
                && Item::parse(&mut rest).is_some_and(is_skipped)
            {
                cursor = rest;
                continue;
            }
            let token = cursor.next_token()?;
            if token.text == "dbg" && cursor.peek() == "!" {
                return Some(token.position);
            }
        }
    })
}
