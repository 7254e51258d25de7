//! The placeholder `{{input}}`, which stands for the code that reads a problem's input.
//!
//! A problem is usually made before its statement is known. So the placeholder first becomes a
//! one-line stub, which `draft` later replaces by real code. The rest of the file stays as it is,
//! with any notes that the user has added.

use gridwalk_draft::{Draft, Language};
use std::path::Path;

const PLACEHOLDER: &str = "{{input}}";
/// The stub for a Rust solution that uses shared-io. It doubles as an example of `input!`.
const RUST_STUB: &str = "input! { io, n: usize in 1..=200_000, _a: [i64 in 1..=1_000_000_000; n] }";
const PYTHON_STUB: &str = "# Read the input here.";
const OTHER_STUB: &str = "// Read the input here.";

/// The language of the reading code for a source, by its extension and by what it imports.
fn language_of(path: &Path, source: &str) -> Option<Language> {
    match path.extension()?.to_str()? {
        "rs" if source.contains("shared_io") => Some(Language::Rust),
        "rs" => Some(Language::Proconio),
        "cpp" | "cc" | "cxx" => Some(Language::Cpp),
        "py" => Some(Language::Python),
        _ => None,
    }
}

/// What `{{input}}` becomes in a new file that is made from `template`.
pub fn stub(path: &Path, template: &str) -> &'static str {
    match language_of(path, template) {
        Some(Language::Rust) => RUST_STUB,
        Some(Language::Python) => PYTHON_STUB,
        _ => OTHER_STUB,
    }
}

/// Whether the placeholder itself is still in a source, as in a template that was copied by hand.
pub fn has_placeholder(source: &str) -> bool {
    source.lines().any(|line| line.trim() == PLACEHOLDER)
}

/// The source with the draft's reading code in place of its stub or its placeholder. `None` if the
/// source has neither, or if there is no such code in its language.
pub fn insert(draft: &Draft, path: &Path, source: &str) -> Option<String> {
    let code = draft.reading_code(language_of(path, source)?)?;
    let mut lines = Vec::from_iter(source.split_inclusive('\n').map(String::from));
    let marks = [PLACEHOLDER, stub(path, source)];
    let line = lines.iter_mut().find(|line| marks.contains(&line.trim()))?;
    let indent = &line[..line.len() - line.trim_start().len()];
    let ending = if line.ends_with("\r\n") { "\r\n" } else { "\n" };
    // Python does not allow tabs and spaces to be mixed.
    let code = if indent.contains('\t') { code.replace("    ", "\t") } else { code };
    *line = code.lines().map(|code| format!("{indent}{code}{ending}")).collect();
    Some(lines.concat())
}
