//! Editing source text at places that its syntax tree names, so that the rest stays as it was written.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use std::cmp::Reverse;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{Attribute, Ident, Item, UseTree, Visibility};

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Takes the blank space before it too, unless that ends a line comment and more follows.
    pub fn remove(&mut self, range: Range<usize>, text: &str) {
        let ends_line = text[range.end..].lines().next().is_none_or(|rest| rest.trim().is_empty());
        let start = if ends_line { text[..range.start].trim_end().len() } else { range.start };
        self.replace(start..range.end, "");
    }

    pub fn cover(&self, at: usize) -> bool {
        self.0.iter().any(|(range, _)| range.contains(&at))
    }

    /// An edit within another is dropped.
    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let (mut edited, mut done) = (String::new(), 0);
        for (range, replacement) in self.0 {
            if range.start >= done {
                edited = edited + &text[done..range.start] + &replacement;
                done = range.end;
            }
        }
        edited + &text[done..]
    }
}

pub fn range_of(node: &impl ToTokens) -> Range<usize> {
    node.span().byte_range()
}

/// A token among its siblings.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub before: &'a [TokenTree],
    /// The token, and those after it.
    pub onward: &'a [TokenTree],
    /// Whether they stand in the braces of `prefix::{..}`.
    pub has_prefix: bool,
}

/// Visits every token, those in macros and attributes too.
pub fn each_token(stream: TokenStream, visit: &mut impl FnMut(Spot)) {
    fn walk(stream: TokenStream, has_prefix: bool, visit: &mut impl FnMut(Spot)) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        for index in 0..tokens.len() {
            let (before, onward) = tokens.split_at(index);
            visit(Spot { before, onward, has_prefix });
            if let TokenTree::Group(group) = &onward[0] {
                walk(
                    group.stream(),
                    group.delimiter() == Delimiter::Brace && ends_with_colons(before),
                    visit,
                );
            }
        }
    }
    walk(stream, false, visit);
}

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

pub fn is_word(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(word)) if word == wanted)
}

pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), ..] if first.spacing() == Spacing::Joint)
        && is_punct(tokens.first(), ':')
        && is_punct(tokens.get(1), ':')
}

pub fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    starts_with_colons(&tokens[tokens.len().saturating_sub(2)..])
}

/// The name and arguments of `name!(..)` at the start of `tokens`.
pub fn macro_call(tokens: &[TokenTree]) -> Option<(&Ident, &Group)> {
    match tokens {
        [TokenTree::Ident(name), bang, TokenTree::Group(arguments), ..]
            if is_punct(Some(bang), '!') =>
        {
            Some((name, arguments))
        }
        _ => None,
    }
}

pub fn comma_separated(group: &Group) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
    let parts = tokens.split(|token| is_punct(Some(token), ','));
    parts.filter(|part| !part.is_empty()).map(<[_]>::to_vec).collect()
}

pub fn string_value(token: &TokenTree) -> Option<String> {
    syn::parse2::<syn::LitStr>(token.clone().into()).ok().map(|literal| literal.value())
}

/// Without the `r#` of a raw identifier.
pub fn name_of(ident: &Ident) -> String {
    syn::ext::IdentExt::unraw(ident).to_string()
}

pub fn has_attribute(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

/// An item's attributes, and the visibility and name of what it defines.
pub fn head_of(item: &Item) -> (&[Attribute], Option<(&Visibility, &Ident)>) {
    match item {
        Item::Const(i) => (&i.attrs, Some((&i.vis, &i.ident))),
        Item::Enum(i) => (&i.attrs, Some((&i.vis, &i.ident))),
        Item::Fn(i) => (&i.attrs, Some((&i.vis, &i.sig.ident))),
        Item::Mod(i) => (&i.attrs, Some((&i.vis, &i.ident))),
        Item::Static(i) => (&i.attrs, Some((&i.vis, &i.ident))),
        Item::Struct(i) => (&i.attrs, Some((&i.vis, &i.ident))),
        Item::Trait(i) => (&i.attrs, Some((&i.vis, &i.ident))),
        Item::Type(i) => (&i.attrs, Some((&i.vis, &i.ident))),
        Item::Union(i) => (&i.attrs, Some((&i.vis, &i.ident))),
        Item::ExternCrate(i) => (&i.attrs, None),
        Item::ForeignMod(i) => (&i.attrs, None),
        Item::Impl(i) => (&i.attrs, None),
        Item::Macro(i) => (&i.attrs, None),
        Item::Use(i) => (&i.attrs, None),
        _ => (&[], None),
    }
}

/// One name, or one glob, of a `use`.
pub struct Import<'a> {
    pub leaf: &'a UseTree,
    /// A final `self` is left out.
    pub path: Vec<String>,
    /// `None` for a glob.
    pub name: Option<String>,
}

pub fn imports_of(tree: &UseTree) -> Vec<Import<'_>> {
    fn gather<'a>(tree: &'a UseTree, mut path: Vec<String>) -> Vec<Import<'a>> {
        let (last, rename) = match tree {
            UseTree::Path(step) => {
                return gather(&step.tree, [path, vec![name_of(&step.ident)]].concat());
            }
            UseTree::Group(group) => {
                return group.items.iter().flat_map(|t| gather(t, path.clone())).collect();
            }
            UseTree::Glob(_) => {
                return vec![Import { leaf: tree, path, name: None }];
            }
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(name_of(&leaf.rename))),
        };
        path.extend((last != "self").then(|| name_of(last)));
        vec![Import { leaf: tree, name: rename.or(path.last().cloned()), path }]
    }
    gather(tree, Vec::new())
}
