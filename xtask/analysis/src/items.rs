//! Looking up constants, aliases, functions and types, through modules and libraries.

use crate::SyntaxError;
use gridwalk_bundler::ModuleFolders;
use proc_macro2::Span;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{ImplItem, Item, Meta, Stmt, UseTree};

/// How many `use`s one look-up may pass through. Globs can go round in circles.
const MOST_IMPORTS: u32 = 2000;
const LARGEST_SOURCE: u64 = 4 << 20;

/// Where a solution's source is.
pub struct Solution<'a> {
    /// Its root file.
    pub root: &'a Path,
    /// The root file of each library that it may use, by the name that Rust calls it.
    pub libraries: &'a HashMap<String, PathBuf>,
    /// What messages call a file.
    pub name_of: fn(&Path) -> String,
}

#[derive(Clone, Copy, PartialEq)]
pub struct ModuleId(usize);

struct Module {
    file: Arc<str>,
    folders: ModuleFolders,
    parent: Option<ModuleId>,
    /// The items of a function's body, which also sees those around it.
    is_block: bool,
    items: Rc<[Item]>,
    children: HashMap<String, Option<ModuleId>>,
}

#[derive(Clone)]
pub enum Definition {
    Module(ModuleId),
    Constant(ModuleId, Rc<syn::Expr>),
    Alias(ModuleId, Rc<syn::Type>),
    /// A struct or an enum, by its name.
    Type(String),
    Function(Rc<Function>),
    /// Something from std, shared-io or a library whose source is not at hand, by its own name.
    Outside(String),
}

pub struct Function {
    pub module: ModuleId,
    /// The type of its `impl`.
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
    imports_left: u32,
    /// Whether the last look-up has met a `use` under a `cfg`.
    has_met_cfg: bool,
}

impl<'a> Sources<'a> {
    /// Also returns the root module.
    pub fn of_solution(solution: &'a Solution) -> Result<(Self, ModuleId), SyntaxError> {
        let mut sources = Self { solution: Some(solution), ..Self::default() };
        let root = sources.load(solution.root, ModuleFolders::beside(solution.root), None)?;
        Ok((sources, root))
    }

    pub fn of_format_file(file: &Arc<str>) -> (Self, ModuleId) {
        let mut sources = Self::default();
        let root = sources.add(file.clone(), ModuleFolders::default(), None, Vec::new());
        (sources, root)
    }

    pub fn file(&self, module: ModuleId) -> &Arc<str> {
        &self.modules[module.0].file
    }

    pub fn items(&self, module: ModuleId) -> Rc<[Item]> {
        self.modules[module.0].items.clone()
    }

    fn add(
        &mut self,
        file: Arc<str>,
        folders: ModuleFolders,
        parent: Option<ModuleId>,
        mut items: Vec<Item>,
    ) -> ModuleId {
        items.retain(|item| !matches!(item, Item::Mod(module) if is_for_tests(&module.attrs)));
        let (items, children) = (items.into(), HashMap::new());
        self.modules.push(Module { file, folders, parent, is_block: false, items, children });
        ModuleId(self.modules.len() - 1)
    }

    /// A block that has items of its own gets a new scope, and any other stays in its parent's.
    pub fn scope_of_block(&mut self, parent: ModuleId, statements: &[Stmt]) -> ModuleId {
        let item = |statement: &Stmt| {
            if let Stmt::Item(item) = statement { Some(item.clone()) } else { None }
        };
        let items = Vec::from_iter(statements.iter().filter_map(item));
        if items.is_empty() {
            return parent;
        }
        let Module { file, folders, .. } = &self.modules[parent.0];
        let block = self.add(file.clone(), folders.clone(), Some(parent), items);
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
        Ok(self.add(file, folders, parent, parsed.items))
    }

    fn child(&mut self, parent: ModuleId, item: &syn::ItemMod) -> Option<ModuleId> {
        let name = item.ident.unraw().to_string();
        if let Some(&known) = self.modules[parent.0].children.get(&name) {
            return known;
        }
        let Module { file, folders, .. } = &self.modules[parent.0];
        let path = given_path(&item.attrs).ok()?;
        let child = match &item.content {
            Some((_, items)) => {
                let inner = folders.of_inline(&name, path.as_deref());
                Some(self.add(file.clone(), inner, Some(parent), items.clone()))
            }
            None => {
                let found = folders.find(&name, path.as_deref(), Path::is_file).ok();
                found.and_then(|(path, inner)| self.load(&path, inner, Some(parent)).ok())
            }
        };
        self.modules[parent.0].children.insert(name, child);
        child
    }

    fn library(&mut self, name: &str) -> Option<ModuleId> {
        if !self.libraries.contains_key(name) {
            let root = self.solution?.libraries.get(name)?;
            let loaded = self.load(root, ModuleFolders::beside(root), None).ok();
            self.libraries.insert(name.into(), loaded);
        }
        self.libraries[name]
    }

    /// What a path means in `module`. `owner` is the type that `Self` stands for.
    pub fn resolve(
        &mut self,
        module: ModuleId,
        owner: Option<&str>,
        path: &syn::Path,
    ) -> Definition {
        self.imports_left = MOST_IMPORTS;
        let names = Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()));
        match (owner, &names[..]) {
            (Some(owner), [first, rest @ ..]) if first == "Self" => {
                self.follow(Definition::Type(owner.into()), rest)
            }
            _ => self.path(module, &names),
        }
    }

    /// As [`Sources::resolve`], but `None` if a `cfg` may give the path another meaning.
    pub fn resolve_for_certain(
        &mut self,
        module: ModuleId,
        owner: Option<&str>,
        path: &syn::Path,
    ) -> Option<Definition> {
        self.has_met_cfg = false;
        let found = self.resolve(module, owner, path);
        (!self.has_met_cfg).then_some(found)
    }

    /// Whether a macro of this name may hide std's in `module`.
    pub fn may_define_macro(&self, module: ModuleId, name: &str) -> bool {
        let around = std::iter::successors(Some(module), |module| self.modules[module.0].parent);
        around.flat_map(|module| self.modules[module.0].items.iter()).any(|item| match item {
            Item::Macro(item) => item.ident.as_ref().is_some_and(|defined| defined == name),
            Item::Mod(syn::ItemMod { attrs, .. })
            | Item::ExternCrate(syn::ItemExternCrate { attrs, .. }) => {
                has_attribute(attrs, "macro_use")
            }
            Item::Use(item) => {
                let mut imports = Vec::new();
                flatten(&item.tree, Vec::new(), name, &mut imports, &mut Vec::new());
                !imports.is_empty()
            }
            _ => false,
        })
    }

    fn path(&mut self, module: ModuleId, names: &[String]) -> Definition {
        let [first, rest @ ..] = names else { return Definition::Module(module) };
        let around = std::iter::successors(Some(module), |module| self.modules[module.0].parent);
        let around = Vec::from_iter(around);
        let own = around.iter().position(|module| !self.modules[module.0].is_block).unwrap_or(0);
        let start = match first.as_str() {
            "crate" => around.last().copied().map(Definition::Module),
            "self" | "super" => self.member(around[own], first, false),
            _ => {
                around[..=own].iter().find_map(|&scope| self.member(scope, first, rest.is_empty()))
            }
        };
        let start = start.or_else(|| self.library(first).map(Definition::Module));
        self.follow(start.unwrap_or_else(|| Definition::Outside(first.clone())), rest)
    }

    fn follow(&mut self, mut found: Definition, names: &[String]) -> Definition {
        for (index, name) in names.iter().enumerate() {
            let next = match &found {
                Definition::Module(module) => self.member(*module, name, index + 1 == names.len()),
                Definition::Type(owner) => self.associated(Some(owner), name),
                _ => None,
            };
            found = next.unwrap_or_else(|| Definition::Outside(name.clone()));
        }
        found
    }

    /// A name that is defined twice, as under two `cfg`s, is as good as unknown.
    fn member(&mut self, module: ModuleId, name: &str, is_last: bool) -> Option<Definition> {
        self.imports_left = self.imports_left.checked_sub(1)?;
        match name {
            "self" => return Some(Definition::Module(module)),
            "super" => return self.modules[module.0].parent.map(Definition::Module),
            _ => {}
        }
        let (mut found, mut imports, mut globs) = (Vec::new(), Vec::new(), Vec::new());
        for item in self.items(module).iter() {
            found.push(match item {
                Item::Const(item) if item.ident == name => {
                    Definition::Constant(module, (*item.expr).clone().into())
                }
                Item::Static(item)
                    if item.ident == name
                        && matches!(item.mutability, syn::StaticMutability::None) =>
                {
                    Definition::Constant(module, (*item.expr).clone().into())
                }
                Item::Type(item) if item.ident == name => {
                    Definition::Alias(module, (*item.ty).clone().into())
                }
                Item::Struct(item) if item.ident == name => Definition::Type(name.into()),
                Item::Enum(item) if item.ident == name => Definition::Type(name.into()),
                Item::Fn(item) if item.sig.ident == name && is_last => {
                    function(module, None, &item.attrs, &item.sig, &item.block)
                }
                Item::Mod(item) if item.ident == name => {
                    Definition::Module(self.child(module, item)?)
                }
                Item::Use(item) => {
                    let before = imports.len() + globs.len();
                    flatten(&item.tree, Vec::new(), name, &mut imports, &mut globs);
                    self.has_met_cfg |=
                        imports.len() + globs.len() > before && has_attribute(&item.attrs, "cfg");
                    continue;
                }
                _ => continue,
            });
        }
        if found.len() > 1 {
            found.retain(|definition| !matches!(definition, Definition::Module(_)));
        }
        if !found.is_empty() {
            return Some(if found.len() == 1 {
                found.remove(0)
            } else {
                Definition::Outside(String::new())
            });
        }
        // `use library;` and `use library::library;` would look themselves up for ever.
        if let Some(import) = imports.first().filter(|import| import[0] != name) {
            return Some(self.path(module, import));
        }
        globs.retain(|glob| {
            !glob.is_empty() && glob[0] != name && self.may_be_at_hand(module, &glob[0])
        });
        globs.iter().find_map(|glob| match self.path(module, glob) {
            Definition::Module(other) => self.member(other, name, is_last),
            _ => None,
        })
    }

    /// Spares a glob from std or shared-io the search through every other glob.
    fn may_be_at_hand(&self, module: ModuleId, first: &str) -> bool {
        let is_module = |item: &Item| matches!(item, Item::Mod(item) if item.ident == first);
        ["crate", "self", "super"].contains(&first)
            || self.solution.is_some_and(|solution| solution.libraries.contains_key(first))
            || std::iter::successors(Some(module), |module| self.modules[module.0].parent)
                .any(|module| self.modules[module.0].items.iter().any(is_module))
    }

    /// The one constant or function of this name in the `impl`s of `owner`, or of any type.
    pub fn associated(&self, owner: Option<&str>, name: &str) -> Option<Definition> {
        let mut found = Vec::new();
        for (index, module) in self.modules.iter().enumerate() {
            for item in module.items.iter() {
                let Item::Impl(block) = item else { continue };
                let syn::Type::Path(ty) = &*block.self_ty else { continue };
                let own = ty.path.segments.last().map(|last| last.ident.to_string());
                let members =
                    block.items.iter().filter(|_| owner.is_none() || owner == own.as_deref());
                found.extend(members.filter_map(|member| match member {
                    ImplItem::Const(item) if item.ident == name => {
                        Some(Definition::Constant(ModuleId(index), item.expr.clone().into()))
                    }
                    ImplItem::Fn(item) if item.sig.ident == name => Some(function(
                        ModuleId(index),
                        own.clone(),
                        &item.attrs,
                        &item.sig,
                        &item.block,
                    )),
                    _ => None,
                }));
            }
        }
        found.pop().filter(|_| found.is_empty())
    }
}

fn function(
    module: ModuleId,
    owner: Option<String>,
    attributes: &[syn::Attribute],
    signature: &syn::Signature,
    body: &syn::Block,
) -> Definition {
    let (attributes, signature, body) = (attributes.into(), signature.clone(), body.clone());
    Definition::Function(Function { module, owner, attributes, signature, body }.into())
}

/// Gathers the paths that a `use` brings in as `name`, and those whose every name it brings in.
fn flatten(
    tree: &UseTree,
    mut path: Vec<String>,
    name: &str,
    named: &mut Vec<Vec<String>>,
    globs: &mut Vec<Vec<String>>,
) {
    let (own, given) = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return flatten(&step.tree, path, name, named, globs);
        }
        UseTree::Group(group) => {
            return group
                .items
                .iter()
                .for_each(|tree| flatten(tree, path.clone(), name, named, globs));
        }
        UseTree::Glob(_) => return globs.push(path),
        UseTree::Name(last) => (&last.ident, None),
        UseTree::Rename(last) => (&last.ident, Some(last.rename.to_string())),
    };
    path.extend((own != "self").then(|| own.to_string()));
    if given.as_ref().or(path.last()).is_some_and(|given| given == name) && !path.is_empty() {
        named.push(path);
    }
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        matches!(&attribute.meta, syn::Meta::List(list) if list.path.is_ident("cfg") && list.tokens.to_string() == "test")
    })
}

fn has_attribute(attributes: &[syn::Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

/// A module's `path` is under a `cfg_attr` whose condition is not known here.
struct UnknownPath;

/// What `#[path]` says, directly or through `#[cfg_attr]`.
fn given_path(attributes: &[syn::Attribute]) -> Result<Option<String>, UnknownPath> {
    let path_in = |meta: &Meta| match &meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => {
            meta.path().is_ident("path").then(|| path.value())
        }
        _ => None,
    };
    for attribute in attributes {
        if let Some(path) = path_in(&attribute.meta) {
            return Ok(Some(path));
        }
        if attribute.path().is_ident("cfg_attr")
            && let Ok(parts) =
                attribute.parse_args_with(Punctuated::<Meta, syn::Token![,]>::parse_terminated)
            && let Some(path) = parts.iter().skip(1).find_map(path_in)
        {
            match &parts[0] {
                Meta::Path(condition) if condition.is_ident("test") => {}
                Meta::List(not) if not.path.is_ident("not") && not.tokens.to_string() == "test" => {
                    return Ok(Some(path));
                }
                _ => return Err(UnknownPath),
            }
        }
    }
    Ok(None)
}
