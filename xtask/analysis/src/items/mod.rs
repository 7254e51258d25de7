//! The source files of a solution and its libraries, as a tree of modules that are loaded on
//! demand.

mod attributes;
mod resolve;

use crate::SyntaxError;
use attributes::{is_cfg_test, path_attribute};
use gridwalk_bundler::ModuleFolders;
use proc_macro2::Span;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use syn::ext::IdentExt;
use syn::{Item, Stmt};

const LARGEST_SOURCE: u64 = 4 << 20;

/// Where a solution's source is.
pub struct Solution<'a> {
    /// The solution's root source file, such as `src/main.rs`.
    pub root: &'a Path,
    /// The root source file of each library that the solution may use, by the crate's name in Rust
    /// code.
    pub libraries: &'a HashMap<String, PathBuf>,
    /// Formats a source file's path for error messages.
    pub name_of: fn(&Path) -> String,
}

#[derive(Clone, Copy, PartialEq)]
pub struct ModuleId(usize);

struct Module {
    file: Arc<str>,
    folders: ModuleFolders,
    parent: Option<ModuleId>,
    /// Whether this is a block with items of its own, and not a real module. Unlike a module, a
    /// block also sees the names in the scope around it.
    is_block: bool,
    items: Rc<[Item]>,
    children: HashMap<String, Option<ModuleId>>,
}

/// What a path refers to.
#[derive(Clone)]
pub enum Definition {
    Module(ModuleId),
    Constant(ModuleId, Rc<syn::Expr>),
    Alias(ModuleId, Rc<syn::Type>),
    /// A struct or an enum, by its name.
    Type(String),
    Function(Rc<Function>),
    /// An item whose source is not available, as in std or shared-io. The string is the last
    /// segment of its path.
    External(String),
}

pub struct Function {
    pub module: ModuleId,
    /// For a function in an `impl`, the name of the implementing type.
    pub owner: Option<String>,
    pub attributes: Vec<syn::Attribute>,
    pub signature: syn::Signature,
    pub body: syn::Block,
}

#[derive(Default)]
pub struct Sources<'a> {
    solution: Option<&'a Solution<'a>>,
    modules: Vec<Module>,
    libraries: HashMap<String, Option<ModuleId>>,
    steps_left: u32,
    /// Whether resolving the latest path went through a `use` that has a `cfg` attribute.
    depends_on_cfg: bool,
}

impl<'a> Sources<'a> {
    /// Loads the solution's root file. Returns the sources, and the id of the root module.
    pub fn of_solution(solution: &'a Solution) -> Result<(Self, ModuleId), SyntaxError> {
        let mut sources = Self { solution: Some(solution), ..Self::default() };
        let root = sources.load(solution.root, ModuleFolders::beside(solution.root), None)?;
        Ok((sources, root))
    }

    pub fn of_format_file(file: &Arc<str>) -> (Self, ModuleId) {
        let mut sources = Self::default();
        let root = sources.add_module(file.clone(), ModuleFolders::default(), None, Vec::new());
        (sources, root)
    }

    pub fn file(&self, module: ModuleId) -> &Arc<str> {
        &self.modules[module.0].file
    }

    pub fn items(&self, module: ModuleId) -> Rc<[Item]> {
        self.modules[module.0].items.clone()
    }

    fn add_module(
        &mut self,
        file: Arc<str>,
        folders: ModuleFolders,
        parent: Option<ModuleId>,
        mut items: Vec<Item>,
    ) -> ModuleId {
        items.retain(|item| !matches!(item, Item::Mod(module) if is_cfg_test(&module.attrs)));
        let (items, children) = (items.into(), HashMap::new());
        self.modules.push(Module { file, folders, parent, is_block: false, items, children });
        ModuleId(self.modules.len() - 1)
    }

    /// The scope for names inside a block. That is a new scope if the block defines items, and
    /// otherwise `parent`.
    pub fn scope_of_block(&mut self, parent: ModuleId, statements: &[Stmt]) -> ModuleId {
        let item = |statement: &Stmt| {
            if let Stmt::Item(item) = statement { Some(item.clone()) } else { None }
        };
        let items = Vec::from_iter(statements.iter().filter_map(item));
        if items.is_empty() {
            return parent;
        }
        let Module { file, folders, .. } = &self.modules[parent.0];
        let block = self.add_module(file.clone(), folders.clone(), Some(parent), items);
        self.modules[block.0].is_block = true;
        block
    }

    fn load(
        &mut self,
        path: &Path,
        folders: ModuleFolders,
        parent: Option<ModuleId>,
    ) -> Result<ModuleId, SyntaxError> {
        let file: Arc<str> =
            self.solution.map(|solution| (solution.name_of)(path)).unwrap_or_default().into();
        let text = match path.metadata() {
            Ok(found) if found.len() > LARGEST_SOURCE => {
                Err(format!("it is over {} MiB", LARGEST_SOURCE >> 20))
            }
            _ => {
                std::fs::read_to_string(path).map_err(|error| format!("it cannot be read: {error}"))
            }
        };
        let text = text.map_err(|why| SyntaxError::at(&file, Span::call_site(), why))?;
        let parsed = syn::parse_file(&text)
            .map_err(|error| SyntaxError::at(&file, error.span(), error.to_string()))?;
        Ok(self.add_module(file, folders, parent, parsed.items))
    }

    fn load_submodule(&mut self, parent: ModuleId, item: &syn::ItemMod) -> Option<ModuleId> {
        let name = item.ident.unraw().to_string();
        if let Some(&known) = self.modules[parent.0].children.get(&name) {
            return known;
        }
        let Module { file, folders, .. } = &self.modules[parent.0];
        let path = path_attribute(&item.attrs).ok()?;
        let child = match &item.content {
            Some((_, items)) => {
                let inner = folders.of_inline(&name, path.as_deref());
                Some(self.add_module(file.clone(), inner, Some(parent), items.clone()))
            }
            None => {
                let found = folders.find(&name, path.as_deref(), Path::is_file).ok();
                found.and_then(|(path, inner)| self.load(&path, inner, Some(parent)).ok())
            }
        };
        self.modules[parent.0].children.insert(name, child);
        child
    }

    fn load_library(&mut self, name: &str) -> Option<ModuleId> {
        if !self.libraries.contains_key(name) {
            let root = self.solution?.libraries.get(name)?;
            let loaded = self.load(root, ModuleFolders::beside(root), None).ok();
            self.libraries.insert(name.into(), loaded);
        }
        self.libraries[name]
    }
}
