//! Finding modules' files, by rustc's rules.

use std::path::{Path, PathBuf};

/// Where the files of one module's child modules are sought.
#[derive(Clone, Default)]
pub struct ModuleFolders {
    /// The folder that holds the file of a plain `mod name;`. For `src/a.rs` it is `src/a`.
    plain: PathBuf,
    /// The folder in which the path of `#[path = ".."] mod name;` starts. For `src/a.rs` it is
    /// `src`.
    with_path: PathBuf,
}

impl ModuleFolders {
    /// The folders for a file whose child modules lie beside it: a crate's root, an included file,
    /// or a file that a `#[path]` names.
    pub fn beside(file: &Path) -> Self {
        Self::in_one_folder(file.parent().unwrap_or(file).into())
    }

    fn in_one_folder(folder: PathBuf) -> Self {
        Self { plain: folder.clone(), with_path: folder }
    }

    /// The folders for the body of `mod name { .. }`. `name` has no `r#`, and `path` is the value
    /// of the module's `#[path]`.
    pub fn of_inline(&self, name: &str, path: Option<&str>) -> Self {
        Self::in_one_folder(
            path.map_or_else(|| self.plain.join(name), |path| self.with_path.join(path)),
        )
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
