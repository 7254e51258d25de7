//! Finding modules' files, by rustc's rules.

use std::path::{Path, PathBuf};

/// Where the files of one module's child modules are sought.
#[derive(Clone, Default)]
pub struct ModuleFolders {
    /// For `mod name;`. In `src/a.rs` this is `src/a`.
    plain: PathBuf,
    /// For `#[path = ".."] mod name;`. In `src/a.rs` this is `src`.
    with_path: PathBuf,
}

impl ModuleFolders {
    /// For a crate's root, an included file, or a file that a `#[path]` names.
    pub fn beside(file: &Path) -> Self {
        Self::both(file.parent().unwrap_or(file).into())
    }

    fn both(folder: PathBuf) -> Self {
        Self { plain: folder.clone(), with_path: folder }
    }

    /// For the inside of `mod name { .. }`. `name` has no `r#`, and `path` is what its `#[path]` says.
    pub fn of_inline(&self, name: &str, path: Option<&str>) -> Self {
        Self::both(path.map_or_else(|| self.plain.join(name), |path| self.with_path.join(path)))
    }

    /// The file of `mod name;`, and the folders of its own modules. The error is the file that is missing.
    pub fn find(
        &self,
        name: &str,
        path: Option<&str>,
        exists: impl Fn(&Path) -> bool,
    ) -> Result<(PathBuf, Self), PathBuf> {
        if let Some(path) = path {
            let file = self.with_path.join(path);
            let folders = Self::beside(&file);
            return Ok((file, folders));
        }
        let plain = self.plain.join(name);
        let candidates = [plain.with_extension("rs"), plain.join("mod.rs")];
        let found = candidates.into_iter().find(|file| exists(file));
        let file = found.ok_or_else(|| plain.with_extension("rs"))?;
        let folders = Self { plain, ..Self::beside(&file) };
        Ok((file, folders))
    }
}
