//! Finding where a Python or Rust source loads another of the user's files. Such a source cannot be
//! submitted as it is.
//!
//! Only plain statements are seen. Any other way to load a file is found by verifying, which runs
//! the source away from the user's files.

use crate::workspace::{Problem, mentioned_by};
use std::path::Path;

/// The keywords of Python whose block may be skipped, or may fail without ending the program.
const CONDITIONAL_KEYWORDS: [&str; 5] = ["if", "elif", "else", "try", "except"];

/// A statement that loads a module.
#[derive(Debug, PartialEq)]
pub struct Import<'a> {
    pub line: usize,
    pub name: &'a str,
    /// Whether it stands under an `if` or a `try`, so that the source may run without the module.
    pub is_guarded: bool,
}

/// The statements in `text`, the contents of `source`, that import a file of the user's.
pub fn own_imports<'a>(
    source: &Path,
    text: &'a str,
    problem: &Problem,
    root: &Path,
) -> Vec<Import<'a>> {
    let extension = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "py" | "py3" => {
            let mut modules = mentioned_by(&[source.into()], root, &problem.languages);
            let is_python = |file: &Path| file.extension().is_some_and(|found| found == "py");
            modules.retain(|file| is_python(file) && file.is_file() && file != source);
            let is_own = |&Import { name, .. }: &Import| {
                name.starts_with('.') || modules.iter().any(|file| provides(file, name, source))
            };
            python_imports(text).into_iter().filter(is_own).collect()
        }
        "rs" => Vec::from_iter(first_rust_module(text)),
        _ => Vec::new(),
    }
}

/// Whether `file` is the module `name`, or lies in the package `name`. A folder that also holds
/// `source` does not count as a package.
fn provides(file: &Path, name: &str, source: &Path) -> bool {
    let mut own_part = file.ancestors().take_while(|path| !source.starts_with(path));
    own_part.any(|path| path.file_stem() == Some(name.as_ref()))
}

fn python_imports(text: &str) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    // The indentation of each `if` or `try` that the current line stands under.
    let mut guards = Vec::new();
    for (line, number) in lines_outside_long_strings(text) {
        let code = line.trim_start();
        if code.is_empty() || code.starts_with('#') {
            continue;
        }
        let indentation = line.len() - code.len();
        guards.retain(|&outer| outer < indentation);
        let keyword = code.split([' ', ':', '(']).next().unwrap_or_default();
        // The judge always takes the branch `if __name__ == "__main__"`.
        if CONDITIONAL_KEYWORDS.contains(&keyword) && !code.contains("__name__") {
            guards.push(indentation);
        }
        let is_guarded = !guards.is_empty();
        let names = imported_by_line(code).into_iter();
        imports.extend(names.map(|name| Import { line: number, name, is_guarded }));
    }
    imports
}

/// The lines that do not start within a string in triple quotes, each with its number.
fn lines_outside_long_strings(text: &str) -> Vec<(&str, usize)> {
    let mut lines = Vec::new();
    let mut open_quotes = None;
    for (line, number) in text.lines().zip(1..) {
        let is_unpaired = |quotes: &&str| line.matches(quotes).count() % 2 == 1;
        match open_quotes {
            Some(quotes) if is_unpaired(&quotes) => open_quotes = None,
            Some(_) => {}
            None => {
                lines.push((line, number));
                open_quotes = ["\"\"\"", "'''"].into_iter().find(is_unpaired);
            }
        }
    }
    lines
}

/// The top-level modules that a line of Python imports.
fn imported_by_line(line: &str) -> Vec<&str> {
    let mut paths = Vec::new();
    for statement in statements_in(line) {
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

/// Splits a line of Python at each `;` and `:` that is outside its strings, up to its comment.
fn statements_in(line: &str) -> Vec<&str> {
    let (mut statements, mut start) = (Vec::new(), 0);
    let mut open_quote = None;
    let mut characters = line.char_indices();
    let end = loop {
        let Some((at, character)) = characters.next() else { break line.len() };
        match (open_quote, character) {
            (Some(_), '\\') => {
                characters.next();
            }
            (Some(quote), _) if character == quote => open_quote = None,
            (None, '"' | '\'') => open_quote = Some(character),
            (None, '#') => break at,
            (None, ';' | ':') => {
                statements.push(line[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    };
    statements.push(line[start..end].trim());
    statements
}

/// The first `mod name;` that has no `#[cfg]` on the line before it.
fn first_rust_module(text: &str) -> Option<Import<'_>> {
    let mut previous = "";
    for (line, number) in text.lines().zip(1..) {
        let rest = line.trim().trim_start_matches("pub ").strip_prefix("mod ");
        if let Some(name) = rest.and_then(|rest| rest.strip_suffix(';'))
            && !previous.contains("#[cfg")
        {
            return Some(Import { line: number, name, is_guarded: false });
        }
        previous = line;
    }
    None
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
            ("if a == '\\'#': import b", "b"),
            ("from here on, it is sorted", ""),
        ] {
            assert_eq!(imported_by_line(line).join(" "), names);
        }
        let found = first_rust_module("#[cfg(test)]\nmod a;\nmod b { }\npub mod c;");
        assert_eq!(found, Some(Import { line: 4, name: "c", is_guarded: false }));
    }
}
