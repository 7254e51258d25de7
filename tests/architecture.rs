//! The runner keeps the shape that `docs/architecture.md` describes.

use crate::support::*;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The modules named after `prefix`, as in `crate::a::X` and `crate::{b, c::{Y, Z}}`.
fn named_after(prefix: &str, source: &str) -> BTreeSet<String> {
    let word = |text: &str| {
        text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let mut names = BTreeSet::new();
    for rest in source.split(prefix).skip(1) {
        let mut depth = 0;
        names.insert(word(rest));
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => drop(names.insert(word(&rest[at + 1..]))),
                _ => {}
            }
        }
    }
    names
}

#[test]
fn paths_are_found_in_every_form_of_use() {
    let found = named_after(
        "crate::",
        "use crate::a::{X, Y};\nuse crate::{b, c::{Z, d}};\ncrate::e::f(g, h)",
    );
    assert_eq!(found.iter().filter(|name| !name.is_empty()).join(" "), "a b c e");
}

/// The table under `heading` lists the modules in `folder`, which others name after `prefix`.
fn assert_layered(heading: &str, folder: &str, prefix: &str) {
    let page = read("docs/architecture.md");
    let section = page.split("## ").find(|section| section.starts_with(heading)).unwrap();
    let rows =
        section.lines().filter_map(|line| line.strip_prefix("| `")?.split(['`', '/', '.']).next());
    let order = rows.collect_vec();
    let root = repository().join(folder);
    for path in sources(&root).into_iter().filter(|path| *path != root.join("mod.rs")) {
        let first = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let module = first.trim_end_matches(".rs");
        let place = order.iter().position(|listed| *listed == module);
        let place =
            place.unwrap_or_else(|| panic!("docs/architecture.md does not list `{module}`"));
        let used = named_after(prefix, &fs::read_to_string(&path).unwrap());
        let later =
            order[place + 1..].iter().filter(|listed| used.contains(**listed)).collect_vec();
        assert!(later.is_empty(), "{} uses {later:?}", path.display());
    }
}

#[test]
fn each_module_is_documented_and_uses_only_those_listed_before_it() {
    assert_layered("The runner's modules", "xtask/src", "crate::");
    assert_layered("The parts of `xtask/format`", "xtask/format/src", "crate::");
    assert_layered("The parts of `xtask/draft`", "xtask/draft/src", "crate::");
    assert_layered("The modules of `testing/`", "xtask/src/testing", "crate::testing::");
}

#[test]
fn no_command_uses_another() {
    let commands = sources(&repository().join("xtask/src/cli/commands"));
    assert!(commands.len() > 6);
    for path in commands.iter().filter(|path| !path.ends_with("mod.rs")) {
        let source = fs::read_to_string(path).unwrap();
        let code = source.split("#[cfg(test)]").next().unwrap();
        let reaches_out = code.contains("super::") || code.contains("cli::commands");
        assert!(!reaches_out, "{}", path.display());
    }
}

#[test]
fn every_setting_is_documented() {
    let (definitions, page) = (read("xtask/src/settings/definitions.rs"), read("docs/settings.md"));
    let entries = definitions.split("\nsettings! {").nth(1).unwrap().lines();
    let keys = entries
        .filter(|line| !line.contains("///"))
        .filter_map(|line| line.split('"').nth(1))
        .collect_vec();
    assert!(keys.contains(&"time-limit-ms"));
    assert_eq!(keys.into_iter().filter(|key| !page.contains(&format!("`{key}`"))).join(" "), "");
}

#[test]
fn every_option_has_help() {
    let help = stdout(&TestWorkspace::new().run("check --help").success());
    let options = help.lines().filter(|line| line.trim_start().starts_with("--")).collect_vec();
    assert!(options.iter().any(|line| line.contains("--time-limit-ms <N>")), "{help}");
    let lines = help.lines().map(str::trim).collect_vec();
    for (line, next) in lines.iter().tuple_windows().filter(|(line, _)| line.starts_with("--")) {
        let is_explained_below = !next.is_empty() && !next.starts_with('-');
        assert!(line.contains("  ") || is_explained_below, "{line}");
    }
}
