//! Adding items to the graph. This file reads the items, and `code` reads their bodies. The two are
//! one layer, since an item holds code and code may hold items.

mod code;

use super::graph::*;
use super::headers::{ImplHeader, alias_target};
use super::words::words_in;
use crate::macros::Macro;
use crate::syntax::{ImportTree, Item, ItemKind, Kind, Name, Namespace, Path};
use crate::syntax::{TokenCursor, attributes};

impl ItemGraph<'_> {
    /// Adds the items of a module, or those that a macro call in a module expands to.
    pub fn add_items(&mut self, cursor: TokenCursor, site: Site) {
        self.add_each(cursor, site, Placement::Items, |graph, item| graph.add_item(item, site));
    }

    /// Adds the members of the trait or `impl` whose node is `of`.
    pub fn add_members(&mut self, cursor: TokenCursor, of: NodeId, site: Site) {
        let placement = Placement::Members(of);
        self.add_each(cursor, site, placement, |graph, item| graph.add_member(item, of, site));
    }

    fn add_each(
        &mut self,
        mut cursor: TokenCursor,
        site: Site,
        placement: Placement,
        add: impl Fn(&mut Self, &Item),
    ) {
        attributes(&mut cursor, "#!");
        while !cursor.is_empty() {
            if let Some(item) = Item::parse(&mut cursor) {
                add(self, &item);
            } else if !cursor.eat(";") {
                let opaque = Opaque::from_tokens(cursor.tokens(), placement);
                self.add_node(NodeKind::Opaque(opaque), cursor.range(), site);
                return;
            }
        }
    }

    /// Adds the item's node and reads its attributes. Returns the [`Site`] for the code inside the
    /// item.
    fn add_head(&mut self, kind: NodeKind, item: &Item, mut site: Site) -> Site {
        let inner = match (item.kind, item.body) {
            (ItemKind::Module, Some(mut body)) => attributes(&mut body, "#!"),
            _ => Vec::new(),
        };
        site.is_conditional |= item.attributes.iter().chain(&inner).any(|a| a.peek() == "cfg");
        let node = self.add_node(kind, item.whole.range(), site);
        self.nodes[node].visibility = self.visibility_of(item.visibility, site.scope);
        for attribute in &item.attributes {
            self.read_attribute(*attribute, site.inseparable_from(node));
        }
        Site { owner: node, ..site }
    }

    fn read_header_and_body(&mut self, item: &Item, inside: Site) {
        let site = inside.inseparable_from(inside.owner);
        self.read_code(item.header, site);
        if let Some(body) = item.body {
            self.read_block(body, site);
        }
    }

    pub fn add_item(&mut self, item: &Item, site: Site) {
        const TYPE: &[Namespace] = &[Namespace::Type];
        const TYPE_AND_VALUE: &[Namespace] = &[Namespace::Type, Namespace::Value];
        let inside = self.add_head(NodeKind::Plain, item, site);
        let (node, name) = (inside.owner, item.local_name().map_or("_", |name| name.name()));
        let (kind, namespaces) = match item.kind {
            ItemKind::Use => return self.add_use(item, inside),
            ItemKind::Impl => return self.add_impl(item, inside),
            ItemKind::MacroRules => return self.add_macro(name, item, inside),
            ItemKind::MacroCall => return self.add_item_call(item, Placement::Items, inside),
            ItemKind::ExternBlock => return self.add_extern_block(item, inside),
            ItemKind::Module => (NodeKind::Module(self.add_module(name, item, inside)), TYPE),
            ItemKind::Trait => (NodeKind::Trait(Some(Vec::new())), TYPE),
            ItemKind::Alias => (NodeKind::Alias(alias_target(item.header)), TYPE),
            ItemKind::Enum => (NodeKind::Enum(self.add_variants(item, inside)), TYPE),
            ItemKind::Struct if item.body.is_some() => (NodeKind::Struct, TYPE),
            ItemKind::Struct => (NodeKind::Struct, TYPE_AND_VALUE),
            ItemKind::Function | ItemKind::Constant => (NodeKind::Plain, &[Namespace::Value][..]),
            ItemKind::ExternCrate => {
                let segments = Vec::from_iter(item.name.map(|name| name.name()));
                (NodeKind::Import(Path { is_global: true, segments }), TYPE)
            }
        };
        self.nodes[node].kind = kind;
        if name != "_" {
            self.bind(name, Binding { node, scope: site.scope, namespaces });
        }
        match (item.kind, item.body) {
            (ItemKind::Module, _) => {}
            (ItemKind::ExternCrate, _) if item.attribute("macro_use").is_some() => {
                self.nodes[site.owner].contents.push(node);
            }
            (ItemKind::Trait, Some(body)) => {
                self.read_code(item.header, inside.inseparable_from(node));
                self.add_members(body, node, inside);
            }
            _ => self.read_header_and_body(item, inside),
        }
    }

    fn add_module(&mut self, name: Name, item: &Item, inside: Site) -> ScopeId {
        let scope = self.scopes.len();
        let inner = item.body.map(|mut body| attributes(&mut body, "#!")).unwrap_or_default();
        self.scopes.push(Scope {
            parent: Some(inside.scope),
            module: scope,
            node: inside.owner,
            name,
            has_macro_use: item.attributes.iter().chain(&inner).any(|a| a.peek() == "macro_use"),
            ..Scope::default()
        });
        if let Some(body) = item.body {
            // Code can name this module's items only if the module's own `cfg` is true, so the
            // items do not count as conditional.
            self.add_items(body, Site { scope, is_conditional: false, ..inside });
        }
        scope
    }

    fn add_variants(&mut self, item: &Item, inside: Site) -> ScopeId {
        let scope = self.add_block(inside.scope);
        for mut variant in item.body.map(TokenCursor::split_commas).unwrap_or_default() {
            attributes(&mut variant, "#");
            if let Some(name) = variant.eat_kind(Kind::Word) {
                let namespaces = &[Namespace::Type, Namespace::Value];
                self.bind(name.name(), Binding { node: inside.owner, scope, namespaces });
            }
        }
        scope
    }

    /// An `extern` block is kept whenever its module is, since it may name a library to link.
    fn add_extern_block(&mut self, item: &Item, inside: Site) {
        let owner = self.nodes[inside.owner].owner;
        self.nodes[owner].contents.push(inside.owner);
        if let Some(body) = item.body {
            self.add_items(body, inside.inseparable_from(inside.owner));
        }
    }

    fn add_use(&mut self, item: &Item, inside: Site) {
        match ImportTree::parse(item.header) {
            Some(tree) => self.add_imports(&tree, item, inside),
            None => {
                let opaque = Opaque::from_tokens(item.whole.tokens(), Placement::Items);
                self.nodes[inside.owner].kind = NodeKind::Opaque(opaque);
            }
        }
    }

    fn add_imports(&mut self, tree: &ImportTree, item: &Item, site: Site) {
        let node = self.add_node(NodeKind::Plain, tree.range.clone(), site);
        let inside = Site { owner: node, ..site };
        self.nodes[node].visibility = self.nodes[site.owner].visibility;
        if let Some(parts) = &tree.group {
            for part in parts {
                self.add_imports(part, item, inside);
            }
            return;
        }
        let first = &item.header.tokens()[tree.range.start - item.header.index()];
        self.mention(Mentioned::Import(tree.path.clone()), first.position, inside);
        if let Some(name) = tree.name {
            self.nodes[node].kind = NodeKind::Import(tree.path.clone());
            self.bind(name, Binding { node, scope: site.scope, namespaces: Namespace::ALL });
        } else {
            self.nodes[node].kind = NodeKind::Glob(tree.path.clone());
            self.scopes[site.scope].globs.push(node);
            self.globs.add(node);
        }
    }

    fn add_macro(&mut self, name: Name, item: &Item, inside: Site) {
        let Some(body) = item.body else { return };
        let (node, definition) = (inside.owner, Macro::parse(body));
        let rules = definition.iter().flat_map(|definition| &definition.rules);
        let rules = rules.map(|rule| self.add_node(NodeKind::Plain, rule.range.clone(), inside));
        let (rules, words) = (rules.collect(), words_in(body.tokens()));
        self.nodes[node].kind = NodeKind::Macro { definition, rules, words };
        self.nodes[node].visibility = ROOT;

        let visible_in =
            self.ancestors(inside.scope).find(|&scope| !self.scopes[scope].has_macro_use);
        self.textual_macros.entry(name).or_default().push((node, visible_in.unwrap_or(ROOT)));
        self.globs.are_stale = true;
        if item.attribute("macro_export").is_some() {
            self.bind(name, Binding { node, scope: ROOT, namespaces: &[Namespace::Macro] });
        }
    }

    fn add_item_call(&mut self, item: &Item, placement: Placement, inside: Site) {
        if let (Some(path), Some(arguments)) = (Path::parse(&mut item.header.clone()), item.body) {
            let position = item.header.tokens()[0].position;
            self.add_call(
                path,
                position,
                arguments,
                placement,
                inside.inseparable_from(inside.owner),
            );
        }
    }

    fn add_impl(&mut self, item: &Item, inside: Site) {
        let node = inside.owner;
        let header = ImplHeader::parse(item.header);
        self.nodes[node].kind = if header.is_for_trait {
            NodeKind::TraitImpl(header)
        } else {
            NodeKind::InherentImpl(header)
        };
        self.read_code(item.header, inside.inseparable_from(node));
        if let Some(body) = item.body {
            self.add_members(body, node, inside);
        }
    }

    fn add_member(&mut self, item: &Item, of: NodeId, site: Site) {
        let name = item.name.map_or("", |name| name.name());
        let is_inherent = matches!(self.nodes[of].kind, NodeKind::InherentImpl(_));
        match item.kind {
            ItemKind::Function | ItemKind::Constant => {
                let is_function = item.kind == ItemKind::Function;
                let call = if is_function { method_call_for(item.header) } else { None };
                let inside = self.add_head(NodeKind::Member { of, name, call }, item, site);
                self.read_header_and_body(item, inside);
            }
            ItemKind::MacroCall => {
                let site = if is_inherent { site } else { site.inseparable_from(site.owner) };
                let inside = self.add_head(NodeKind::Plain, item, site);
                self.add_item_call(item, Placement::Members(of), inside);
            }
            _ => {
                let inside =
                    self.add_head(NodeKind::Plain, item, site.inseparable_from(site.owner));
                self.read_header_and_body(item, inside);
            }
        }
        if let NodeKind::Trait(Some(members)) = &mut self.nodes[of].kind {
            members.push(name);
        }
    }

    /// The module within which an item in `scope` is visible, given its `pub(..)` or the lack of
    /// one.
    fn visibility_of(&self, visibility: TokenCursor, scope: ScopeId) -> ScopeId {
        let own = self.scopes[scope].module;
        if visibility.is_empty() {
            return own;
        }
        let mut module = None;
        for segment in visibility.tokens().iter().filter(|token| token.is_segment()) {
            let next = match segment.name() {
                "crate" => ROOT,
                "self" => own,
                "super" => self.parent_module(module.unwrap_or(own)),
                name => {
                    let is_named_child = |&ancestor: &ScopeId| {
                        self.scopes[ancestor].name == name
                            && Some(self.parent_module(ancestor)) == module
                    };
                    self.ancestors(own).find(is_named_child).unwrap_or(ROOT)
                }
            };
            module = Some(next);
        }
        module.unwrap_or(ROOT)
    }
}

/// The form of method call that can refer to a function with this signature. `None` if the function
/// takes no `self`.
fn method_call_for(mut signature: TokenCursor) -> Option<MemberUse> {
    signature.take_types_until(&["("]);
    let parameters = signature.eat_group("(")?.split_commas();
    let mut receiver = *parameters.first()?;
    receiver.take_until(&["self", ":"]);
    receiver.require("self")?;
    Some(match parameters.len() {
        // The parameters cannot be counted, since the receiver's type may hold commas, as in `self:
        // Box<Self, A>`.
        _ if !receiver.is_empty() => MemberUse::Any,
        1 => MemberUse::WithoutArguments,
        _ => MemberUse::WithArguments,
    })
}
