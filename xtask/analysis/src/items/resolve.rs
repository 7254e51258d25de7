//! Finds the constant, alias, function or type that a path refers to, through modules, imports and
//! libraries.

use super::attributes::has_attribute;
use super::{Definition, Function, ModuleId, Sources};
use syn::{ImplItem, Item, UseTree};

/// The most steps that resolving one path may take. Glob imports can form cycles, so the search
/// needs a limit.
const MOST_RESOLUTION_STEPS: u32 = 2000;

impl Sources<'_> {
    /// Finds what `path` refers to inside `module`. `owner` is the type that `Self` stands for.
    pub fn resolve(
        &mut self,
        module: ModuleId,
        owner: Option<&str>,
        path: &syn::Path,
    ) -> Definition {
        self.steps_left = MOST_RESOLUTION_STEPS;
        let names = Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()));
        match (owner, &names[..]) {
            (Some(owner), [first, rest @ ..]) if first == "Self" => {
                self.resolve_within(Definition::Type(owner.into()), rest)
            }
            _ => self.resolve_segments(module, &names),
        }
    }

    /// As [`Sources::resolve`], but `None` if a `cfg` may give the path another meaning.
    pub fn resolve_for_certain(
        &mut self,
        module: ModuleId,
        owner: Option<&str>,
        path: &syn::Path,
    ) -> Option<Definition> {
        self.depends_on_cfg = false;
        let found = self.resolve(module, owner, path);
        if self.depends_on_cfg { None } else { Some(found) }
    }

    /// Whether the user's code may define or import a macro of this name, which would shadow std's
    /// macro in `module`.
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
                collect_imports(&item.tree, Vec::new(), name, &mut imports, &mut Vec::new());
                !imports.is_empty()
            }
            _ => false,
        })
    }

    fn resolve_segments(&mut self, module: ModuleId, names: &[String]) -> Definition {
        let [first, rest @ ..] = names else { return Definition::Module(module) };
        let around = std::iter::successors(Some(module), |module| self.modules[module.0].parent);
        let around = Vec::from_iter(around);
        let own = around.iter().position(|module| !self.modules[module.0].is_block).unwrap_or(0);
        let start = match first.as_str() {
            "crate" => around.last().copied().map(Definition::Module),
            "self" | "super" => self.resolve_name(around[own], first, false),
            _ => around[..=own]
                .iter()
                .find_map(|&scope| self.resolve_name(scope, first, rest.is_empty())),
        };
        let start = start.or_else(|| self.load_library(first).map(Definition::Module));
        self.resolve_within(start.unwrap_or_else(|| Definition::External(first.clone())), rest)
    }

    /// Resolves the remaining segments `names` of a path, whose earlier segments led to `found`.
    fn resolve_within(&mut self, mut found: Definition, names: &[String]) -> Definition {
        for (index, name) in names.iter().enumerate() {
            let next = match &found {
                Definition::Module(module) => {
                    self.resolve_name(*module, name, index + 1 == names.len())
                }
                Definition::Type(owner) => self.associated(Some(owner), name),
                _ => None,
            };
            found = next.unwrap_or_else(|| Definition::External(name.clone()));
        }
        found
    }

    /// Looks up `name` among a module's items and imports. `is_last` says that the name ends its
    /// path, and so may be a function's. A name that is defined twice, as under two `cfg`s, is
    /// treated as an unknown external item.
    fn resolve_name(&mut self, module: ModuleId, name: &str, is_last: bool) -> Option<Definition> {
        self.steps_left = self.steps_left.checked_sub(1)?;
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
                    Definition::Module(self.load_submodule(module, item)?)
                }
                Item::Use(item) => {
                    let before = imports.len() + globs.len();
                    collect_imports(&item.tree, Vec::new(), name, &mut imports, &mut globs);
                    self.depends_on_cfg |=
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
                Definition::External(String::new())
            });
        }
        // Skip an import that starts with the name being resolved, such as `use library::library;`.
        // Following it would resolve the same name again, without end.
        if let Some(import) = imports.first().filter(|import| import[0] != name) {
            return Some(self.resolve_segments(module, import));
        }
        globs.retain(|glob| {
            !glob.is_empty() && glob[0] != name && self.may_have_source(module, &glob[0])
        });
        globs.iter().find_map(|glob| match self.resolve_segments(module, glob) {
            Definition::Module(other) => self.resolve_name(other, name, is_last),
            _ => None,
        })
    }

    /// Whether a path that starts with `first` may lead to source code that can be loaded. This
    /// quickly rules out glob imports from std or shared-io, which would otherwise be looked up
    /// through every other glob.
    fn may_have_source(&self, module: ModuleId, first: &str) -> bool {
        let is_module = |item: &Item| matches!(item, Item::Mod(item) if item.ident == first);
        ["crate", "self", "super"].contains(&first)
            || self.solution.is_some_and(|solution| solution.libraries.contains_key(first))
            || std::iter::successors(Some(module), |module| self.modules[module.0].parent)
                .any(|module| self.modules[module.0].items.iter().any(is_module))
    }

    /// The constant or function called `name` in the `impl`s of the type `owner`, or of any type if
    /// `owner` is `None`. Returns `None` unless there is exactly one.
    pub fn associated(&self, owner: Option<&str>, name: &str) -> Option<Definition> {
        let mut found = Vec::new();
        for (index, module) in self.modules.iter().enumerate() {
            for item in module.items.iter() {
                let Item::Impl(block) = item else { continue };
                let syn::Type::Path(ty) = &*block.self_ty else { continue };
                let own = ty.path.segments.last().map(|last| last.ident.to_string());
                if owner.is_some() && owner != own.as_deref() {
                    continue;
                }
                found.extend(block.items.iter().filter_map(|member| match member {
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
        if found.len() == 1 { found.pop() } else { None }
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

/// Walks a `use` tree whose prefix so far is `path`. Adds to `named` each path that is imported as
/// `name`, and to `globs` each path that is followed by `::*`.
fn collect_imports(
    tree: &UseTree,
    mut path: Vec<String>,
    name: &str,
    named: &mut Vec<Vec<String>>,
    globs: &mut Vec<Vec<String>>,
) {
    let (own, given) = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return collect_imports(&step.tree, path, name, named, globs);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                collect_imports(tree, path.clone(), name, named, globs);
            }
            return;
        }
        UseTree::Glob(_) => return globs.push(path),
        UseTree::Name(last) => (&last.ident, None),
        UseTree::Rename(last) => (&last.ident, Some(last.rename.to_string())),
    };
    if own != "self" {
        path.push(own.to_string());
    }
    if given.as_ref().or(path.last()).is_some_and(|given| given == name) && !path.is_empty() {
        named.push(path);
    }
}
