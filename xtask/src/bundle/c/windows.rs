//! Finding the headers that a judge on Windows would read, though the compiler here did not.

use super::lines::Line;
use std::path::Path;

/// The first `#include` of a header of the user's that is still in `bundle`, and that only a test for Windows
/// guards. The header is sought in `folders`. Its name is returned with its quotes.
pub fn header_only_for_windows(bundle: &str, folders: &[&Path]) -> Option<String> {
    // For each open `#if`, whether it asks only which system this is.
    let mut open_conditions = Vec::new();
    for directive in Line::all_of(bundle).iter().filter_map(Line::directive) {
        if directive.starts_with("if") {
            let names_windows = directive.contains("WIN32") || directive.contains("WIN64");
            open_conditions.push(names_windows && !directive.contains("&&"));
        } else if directive.starts_with("endif") {
            open_conditions.pop();
        } else if let Some(name) = directive.strip_prefix("include").map(str::trim)
            && open_conditions.last() == Some(&true)
            && folders.iter().any(|folder| folder.join(name.trim_matches('"')).is_file())
        {
            return Some(name.into());
        }
    }
    None
}
