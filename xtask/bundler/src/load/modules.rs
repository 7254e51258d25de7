//! Replacing each `mod name;` by a module with the file's contents as its body.

use super::cfg::arguments_of;
use super::{Context, Loader};
use crate::ModuleFolders;
use crate::error::{Error, Result};
use crate::syntax::{Item, TokenCursor, attributes};
use std::path::{Path, PathBuf};

/// Where relative paths start, at some point in a file.
#[derive(Clone)]
pub struct Folders {
    /// The folder of the current file, where the path in an `include!` starts.
    pub of_file: PathBuf,
    pub of_modules: ModuleFolders,
    /// How deeply the current file is nested. The crate's root has depth 0.
    pub depth: usize,
}

impl Folders {
    pub fn new(file: &Path, of_modules: Option<ModuleFolders>, depth: usize) -> Self {
        let of_modules = of_modules.unwrap_or_else(|| ModuleFolders::beside(file));
        Self { of_file: file.parent().unwrap_or(file).into(), of_modules, depth }
    }
}

impl Loader<'_> {
    /// Writes a module with its body inline.
    pub(super) fn copy_module(&mut self, module: &Item, folders: &Folders) -> Result<()> {
        let Some(name) = module.name else { return Ok(()) };
        let given = self.given_path(module)?;
        if let Some(body) = module.body {
            let of_modules = folders.of_modules.of_inline(name.name(), given.as_deref());
            let inner = Folders { of_modules, ..folders.clone() };
            self.copy_module_head(module, folders)?;
            return self.copy_group(body, &inner, Context::Module);
        }
        let files = &self.sources.files;
        let found =
            folders.of_modules.find(name.name(), given.as_deref(), |path| files.exists(path));
        let (path, of_modules) = found.map_err(|missing| {
            Error::unsupported(format!("there is no {}", files.describe(&missing)))
        })?;
        let file = self.sources.tokens(&path)?;
        if self.conditions.rule_out(&attributes(&mut TokenCursor::new(&file.tokens), "#!")) {
            self.skip(&module.whole.tokens()[0]);
            return Ok(());
        }
        self.copy_module_head(module, folders)?;
        self.push_text(name, " {");
        self.pending_gap.push('\n');
        self.copy_file(&path, Some(of_modules), folders.depth + 1, Context::Module)?;
        self.push_text(name, "\n}");
        Ok(())
    }

    /// Copies a module's attributes, visibility and name, but leaves out `#[path]`.
    fn copy_module_head(&mut self, module: &Item, folders: &Folders) -> Result<()> {
        let mut head = module.whole.until(&module.header);
        for attribute in &module.attributes {
            let opening = &head.tokens()[..1];
            head.eat("#");
            head.eat_group("[");
            match path_in(*attribute) {
                Some(_) => self.skip(&opening[0]),
                None => self.copy_attribute(opening, *attribute, folders, Context::Module)?,
            }
        }
        for token in head.tokens() {
            self.push(*token);
        }
        Ok(())
    }

    /// The path that the module's `#[path]` gives, directly or through `#[cfg_attr]`.
    fn given_path(&self, module: &Item) -> Result<Option<String>> {
        for attribute in &module.attributes {
            let Some(path) = path_in(*attribute) else { continue };
            let condition = arguments_of(*attribute, "cfg_attr").first().copied();
            match condition.map_or(Some(true), |predicate| self.conditions.evaluate(predicate)) {
                Some(true) => return Ok(Some(path)),
                Some(false) => {}
                None => {
                    return Err(Error::unsupported(
                        "this module's path depends on the judge; use a `#[cfg]` module for each",
                    ));
                }
            }
        }
        Ok(None)
    }
}

fn path_in(attribute: TokenCursor) -> Option<String> {
    match attribute.tokens() {
        [key, _, value] if key.text == "path" => value.string_value(),
        _ => arguments_of(attribute, "cfg_attr").into_iter().skip(1).find_map(path_in),
    }
}
