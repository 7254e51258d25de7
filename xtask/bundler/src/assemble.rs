//! The steps from a solution's crates to one text.

use crate::error::{Error, ErrorKind, Result};
use crate::load::load;
use crate::portability::requirements;
use crate::prune::{ForeignCrates, Pruned, prune};
use crate::relocate::{Part, Relocated, path_roots, relocate};
use crate::syntax::{Item, ItemKind, Kind, Position, Token, TokenCursor, attributes};
use crate::syntax::{link_brackets, tokens_like};
use crate::{Availability, Bundle, Crate, Options, Sources};
use crate::{crate_arguments, print};
use std::collections::{BTreeMap, BTreeSet};

pub fn assemble(crates: &[Crate], options: Options, sources: &mut Sources) -> Result<Bundle> {
    let (mut parts, failures) = load_named_crates(crates, sources)?;
    let Placed { solution, mut inlined, libraries, references } =
        place(&mut parts, options.edition);
    let Pruned { mut libraries, macro_uses } = match options.prunes {
        true => prune(&solution, &libraries, &foreign_crates(&parts, &references)),
        false => Pruned { libraries, macro_uses: BTreeMap::new() },
    };
    (inlined, libraries) =
        inlined.into_iter().zip(libraries).filter(|(_, tokens)| !tokens.is_empty()).unzip();
    libraries.iter_mut().for_each(|tokens| link_brackets(tokens));

    // Each crate that is still needed, and the first place that needs it.
    let mut needed: BTreeMap<usize, Option<Position>> = BTreeMap::new();
    for token in solution.iter().chain(libraries.iter().flatten()) {
        if token.kind != Kind::Literal
            && let Some(&index) = references.get(&token.position)
        {
            needed.entry(index).or_insert(Some(token.position));
        }
    }
    inlined.iter().for_each(|&index| _ = needed.entry(index).or_default());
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
    let final_gap = parts[0].code.as_ref().map_or("", |code| code.final_gap);
    Ok(Bundle {
        text: join(&solution, final_gap, &modules, would_capture_calls(&solution, &libraries)),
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

/// The crates' code as it stands in the bundle, before any is pruned.
struct Placed {
    solution: Vec<Token>,
    /// The index of each library's crate.
    inlined: Vec<usize>,
    libraries: Vec<Vec<Token>>,
    /// Each place that names another crate, and that crate's index.
    references: BTreeMap<Position, usize>,
}

fn place(parts: &mut [Part], edition: u16) -> Placed {
    name_modules(parts);
    let Relocated { tokens: mut solution, mut references } = relocate(0, parts);
    link_brackets(&mut solution);
    let inlined: Vec<usize> = (1..parts.len()).filter(|&i| parts[i].code.is_some()).collect();
    let mut libraries = Vec::new();
    for &index in &inlined {
        let mut relocated = relocate(index, parts);
        references.append(&mut relocated.references);
        libraries.push(as_module(&parts[index], relocated.tokens, edition));
    }
    Placed { solution, inlined, libraries, references }
}

/// Loads the solution, and each library that loaded code names. A library's failure is put aside,
/// since it matters only if the library is needed.
fn load_named_crates<'a>(
    crates: &'a [Crate],
    sources: &mut Sources,
) -> Result<(Vec<Part<'a>>, BTreeMap<usize, Error>)> {
    let mut parts: Vec<_> =
        crates.iter().map(|krate| Part { krate, code: None, module: None }).collect();
    let (mut failures, mut named) = (BTreeMap::new(), BTreeSet::new());
    let (mut loaded, mut expanded, mut next) = (BTreeSet::new(), BTreeSet::new(), Some(0));
    let is_readable = |index: usize| {
        matches!(crates[index].availability, Availability::Inlined | Availability::Refused(_))
    };
    while let Some(index) = next {
        loaded.insert(index);
        match load(&crates[index], index > 0, sources) {
            Ok(code) => {
                named.extend(path_segments(&code.tokens));
                parts[index].code = Some(code);
            }
            Err(error) if index == 0 => return Err(error),
            Err(error) => _ = failures.insert(index, error),
        }
        // Macros are expanded once their crates are loaded, and may then name more crates.
        loop {
            next = loaded
                .iter()
                .flat_map(|&from| &crates[from].dependencies)
                .filter(|(name, _)| named.contains(name.as_str()))
                .map(|(_, &index)| index)
                .find(|&index| is_readable(index) && !loaded.contains(&index));
            let unexpanded = loaded.difference(&expanded).next().filter(|_| next.is_none());
            let Some(&index) = unexpanded else { break };
            expanded.insert(index);
            if let Some((tokens, code)) =
                crate_arguments::expand(index, &parts).zip(parts[index].code.as_mut())
            {
                named.extend(path_segments(&tokens));
                code.tokens = tokens;
            }
        }
    }
    Ok((parts, failures))
}

/// The words that stand where a crate's name could.
fn path_segments(tokens: &[Token]) -> impl Iterator<Item = &'static str> {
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

/// Gives each library a module whose name hides nothing in the bundle's root.
fn name_modules(parts: &mut [Part]) {
    let mut taken: BTreeSet<String> = ["std", "core", "alloc"].map(String::from).into();
    let solution = parts[0].code.iter().flat_map(|code| path_roots(TokenCursor::new(&code.tokens)));
    taken.extend(solution.map(|root| root.name.to_owned()));
    let external = parts.iter().filter(|part| part.krate.availability == Availability::External);
    taken.extend(external.map(|part| part.krate.name.clone()));
    for part in parts.iter_mut().skip(1).filter(|part| part.code.is_some()) {
        let mut name = part.krate.name.clone();
        while !taken.insert(name.clone()) {
            name += "_lib";
        }
        part.module = Some(name);
    }
}

fn as_module(library: &Part, mut body: Vec<Token>, edition: u16) -> Vec<Token> {
    let position = Position { file: u32::MAX, offset: 0 };
    let nowhere = Token { kind: Kind::Word, text: "", gap: "", position, tree_len: 1 };
    // Edition 2024 makes an error of what was a warning.
    let is_moved_to_2024 = library.krate.edition < 2024 && edition >= 2024;
    let lints = if is_moved_to_2024 { "unused, static_mut_refs" } else { "unused" };
    let name = library.module.as_deref().unwrap_or_default();
    if let Some(first) = body.first_mut() {
        first.gap = "\n";
    }
    let head = tokens_like(&nowhere, format!("#[allow({lints})]\npub mod {name} {{"));
    let mut tokens = [head, body, tokens_like(&nowhere, "\n}")].concat();
    link_brackets(&mut tokens);
    tokens
}

fn foreign_crates(parts: &[Part], references: &BTreeMap<Position, usize>) -> ForeignCrates {
    let mut foreign = ForeignCrates::default();
    let named = references.values().map(|&index| &parts[index]);
    for Part { krate, .. } in named.filter(|part| part.code.is_none()) {
        match krate.availability {
            Availability::ProceduralMacro => foreign.procedural_macros.insert(krate.name.clone()),
            _ => foreign.libraries.insert(krate.name.clone()),
        };
    }
    foreign
}

/// Whether a library calls a macro by the name of one of the solution's, such as its own
/// `println!`. A macro is in scope for all that follows it, so the libraries must then come first.
fn would_capture_calls(solution: &[Token], libraries: &[Vec<Token>]) -> bool {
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
    // Inner attributes and docs must stay at the top.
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

/// One in a macro's definition is left out, since that may well turn it off for the judge.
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
