//! Finding where a Python or Rust source loads another of the user's files. Such a source cannot be
//! submitted as it is.
//!
//! Only plain statements are seen. Any other way to load a file is found by verifying, which runs
//! the source away from the user's files.

use crate::workspace::{Problem, mentioned_by};
use std::path::Path;

/// The number of the first line that imports a file of the user's, and the name that it imports.
pub fn own_import<'a>(
    source: &Path,
    text: &'a str,
    problem: &Problem,
    root: &Path,
) -> Option<(usize, &'a str)> {
    match source.extension()?.to_str()?.to_lowercase().as_str() {
        "py" | "py3" => {
            let mentioned = mentioned_by(&[source.into()], root, &problem.languages);
            let is_python = |file: &Path| file.extension().is_some_and(|found| found == "py");
            let modules = Vec::from_iter(
                mentioned
                    .iter()
                    .filter(|file| is_python(file) && file.is_file() && *file != source),
            );
            let is_own = |name: &&str| {
                name.starts_with('.') || modules.iter().any(|file| provides(file, name, source))
            };
            text.lines().zip(1..).find_map(|(line, number)| {
                Some((number, python_imports(line).into_iter().find(is_own)?))
            })
        }
        "rs" => rust_module(text),
        _ => None,
    }
}

/// Whether `file` is the module `name`, or lies in the package `name`. The folders that hold
/// `source` too are not packages.
fn provides(file: &Path, name: &str, source: &Path) -> bool {
    let mut own_part = file.ancestors().take_while(|path| !source.starts_with(path));
    own_part.any(|path| path.file_stem() == Some(name.as_ref()))
}

/// The top-level modules that a line of Python imports.
fn python_imports(line: &str) -> Vec<&str> {
    let code = line.split(['#', '"', '\'']).next().unwrap_or_default();
    let mut paths = Vec::new();
    for statement in code.split([';', ':']).map(str::trim) {
        if let Some(list) = statement.strip_prefix("import ") {
            paths.extend(list.split(',').filter_map(|item| item.split_whitespace().next()));
        } else if let Some(rest) =
            statement.strip_prefix("from ").filter(|rest| rest.contains(" import"))
        {
            paths.extend(rest.split_whitespace().next());
        }
    }
    // A path that starts with a dot stays whole, since it has no top-level module.
    paths
        .into_iter()
        .map(|path| path.split('.').next().filter(|top| !top.is_empty()).unwrap_or(path))
        .collect()
}

/// The first `mod name;` that has no `#[cfg]` on the line before it.
fn rust_module(text: &str) -> Option<(usize, &str)> {
    let previous_lines = [""].into_iter().chain(text.lines());
    text.lines().zip(previous_lines).zip(1..).find_map(|((line, previous), number)| {
        let name =
            line.trim().trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?;
        (!previous.contains("#[cfg")).then_some((number, name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_import_gives_its_top_level_module() {
        for (line, names) in [
            ("import a.b as c, d  # import e", "a d"),
            ("if x: from a.b import c; from .d import e", "a .d"),
            ("print('x; import a'); important = 1", ""),
            ("from here on, it is sorted", ""),
        ] {
            assert_eq!(python_imports(line).join(" "), names);
        }
        assert_eq!(rust_module("#[cfg(test)]\nmod a;\nmod b { }\npub mod c;"), Some((4, "c")));
    }
}
