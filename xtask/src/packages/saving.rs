//! Saving a new case in a folder of cases.

use crate::support::files;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Adds a case under the first free name `<prefix>-N`, unless the same case is stored under such a
/// name already. Returns the path of the input file.
///
/// Only one process can create an input file, so processes that add cases at once need no lock. If
/// a process is killed before it has written the answer, adding the same case again writes the
/// answer.
pub fn add(folder: &Path, prefix: &str, input: &[u8], answer: Option<&[u8]>) -> Result<PathBuf> {
    let exists = |path: &&PathBuf| path.symlink_metadata().is_ok();
    let mut number = 0;
    loop {
        number += 1;
        let path = |extension| folder.join(format!("{prefix}-{number}.{extension}"));
        let (input_path, answer_paths) = (path("in"), ["ans", "out"].map(path));
        let stored_answer = answer_paths.iter().find(exists);
        let has_stray_answer = stored_answer.is_some() && !input_path.exists();
        if has_stray_answer {
            continue;
        }
        if !create_or_compare(&input_path, input)? {
            continue;
        }
        let Some(answer) = answer else { return Ok(input_path) };
        if create_or_compare(stored_answer.unwrap_or(&answer_paths[0]), answer)? {
            return Ok(input_path);
        }
    }
}

/// Creates the file with these contents, unless it exists. Returns whether the file now has these
/// contents.
fn create_or_compare(path: &Path, contents: &[u8]) -> Result<bool> {
    let is_created = files::write_new(path, contents)?;
    Ok(is_created || std::fs::read(path).is_ok_and(|stored| stored == contents))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::packages::find;
    use itertools::Itertools;

    #[test]
    fn cases_that_are_added_at_once_are_all_kept_and_each_only_once() {
        let folder = tempfile::tempdir().unwrap();
        // Start with an input that has no answer, as if a process had been killed between writing
        // the two.
        std::fs::write(folder.path().join("s-1.in"), [0]).unwrap();
        let cases = (0..40).map(|number| ([number / 2], [number])).collect_vec();
        std::thread::scope(|scope| {
            for (input, answer) in cases.iter().chain(&cases) {
                scope.spawn(|| add(folder.path(), "s", input, Some(answer)).unwrap());
            }
        });
        let read = |path: &Path| <[u8; 1]>::try_from(std::fs::read(path).unwrap()).unwrap();
        let stored = find(folder.path()).unwrap().cases.into_iter().map(|stored| stored.case);
        let stored = stored.map(|case| (read(&case.input), read(case.answer.file().unwrap())));
        assert_eq!(stored.sorted().collect_vec(), cases);
    }
}
