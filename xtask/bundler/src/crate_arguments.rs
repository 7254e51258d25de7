//! Expanding macro calls that have a crate's name as an argument, as `reexport!(base)` does.
//!
//! In a normal build, a crate's name is in scope in every module. In the bundle, a library is a
//! module, so `relocate` rewrites each path that starts with its name. That cannot work for `pub
//! use $name::*` in a macro, where the name is not yet in the path.
//!
//! So a call that produces items is replaced by those items. Any other call is kept, since inlining
//! it would break the hygiene of its local variables, and its module gets an import of the crate
//! instead.

use crate::macros::Macro;
use crate::relocate::{BundledCrate, path_roots};
use crate::syntax::extent::capture_at;
use crate::syntax::{Item, ItemKind, Kind, Name, Path, Token, TokenCursor};
use crate::syntax::{attributes, link_brackets, tokens_like};
use std::collections::BTreeSet;

/// A call that exceeds either of these limits is not expanded. rustc's own limit on depth is 128.
const DEEPEST_EXPANSION: usize = 128;
const MOST_EXPANDED_TOKENS: usize = 100_000;

/// Returns the new tokens of the crate `bundled_crates[index]`, or `None` if no call in it needs a change.
pub fn expand(index: usize, bundled_crates: &[BundledCrate]) -> Option<Vec<Token>> {
    let tokens = &bundled_crates[index].code.as_ref()?.tokens;
    let budget = MOST_EXPANDED_TOKENS;
    let mut expander =
        Expander { index, bundled_crates, budget, imports: BTreeSet::new(), has_changed: false };
    let mut expanded = expander.copy_module(TokenCursor::new(tokens));
    link_brackets(&mut expanded);
    expander.has_changed.then_some(expanded)
}

struct Expander<'a> {
    index: usize,
    bundled_crates: &'a [BundledCrate<'a>],
    /// How many more tokens the expansions in this crate may produce.
    budget: usize,
    /// The crates that the current module must import.
    imports: BTreeSet<Name>,
    has_changed: bool,
}

impl Expander<'_> {
    /// Copies a module's body, and appends the imports that its calls need.
    fn copy_module(&mut self, inside: TokenCursor) -> Vec<Token> {
        let outer = std::mem::take(&mut self.imports);
        let mut tokens = self.copy(inside, 0);
        let imports = std::mem::replace(&mut self.imports, outer);
        if !imports.is_empty() {
            link_brackets(&mut tokens);
            let known = path_roots(TokenCursor::new(&tokens));
            for name in imports.into_iter().filter(|name| known.iter().all(|r| r.name != *name)) {
                tokens.extend(tokens_like(&inside.tokens()[0], format!("\nuse {name};")));
                self.has_changed = true;
            }
        }
        tokens
    }

    /// Copies the tokens. A macro call that uses a crate named in its arguments, and expands to items, is replaced
    /// by those items. `depth` is how many expansions the tokens are nested in.
    fn copy(&mut self, mut cursor: TokenCursor, depth: usize) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        while let Some(first) = cursor.first() {
            let mut rest = cursor;
            attributes(&mut rest, "#");
            let conditions = cursor.until(&rest).tokens();
            if cursor.text_behind(1) != "::"
                && let Some(path) = Path::parse(&mut rest)
                && let Some(arguments) = rest.eat_macro_arguments()
                && let Some(items) = self.items_from(&path, arguments, depth)
            {
                let mut gap = if first.gap.is_empty() { " " } else { first.gap };
                for item in Item::parse_all(TokenCursor::new(&items)) {
                    let start = tokens.len();
                    tokens.extend(conditions.iter().chain(item.whole.tokens()));
                    tokens[start].gap = std::mem::replace(&mut gap, "\n");
                }
                rest.eat(";");
                cursor = rest;
                self.has_changed = true;
            } else if cursor.text_behind(3) == "macro_rules" {
                tokens.extend(cursor.next_tree().iter().flat_map(TokenCursor::tokens));
            } else if let Some(inside) = cursor.eat_any_group() {
                // The tokens before a module's body are `mod name {`.
                let is_module = inside.text_behind(3) == "mod";
                let [open, close] = inside.brackets();
                let inside =
                    if is_module { self.copy_module(inside) } else { self.copy(inside, depth) };
                tokens.extend([*open].into_iter().chain(inside).chain([*close]));
            } else {
                tokens.extend(cursor.next_token());
            }
        }
        tokens
    }

    /// The items that a call expands to, if they use a crate that is among its arguments. If the
    /// call uses such a crate but does not expand to items, the crate is added to `imports`.
    fn items_from(
        &mut self,
        path: &Path,
        arguments: TokenCursor,
        depth: usize,
    ) -> Option<Vec<Token>> {
        let dependencies = &self.bundled_crates[self.index].krate.dependencies;
        // A crate's name that starts a path needs no expansion, since `relocate` rewrites it in
        // place.
        let is_crate = |&(at, token): &(usize, &Token)| {
            dependencies.contains_key(token.name()) && arguments.peek_at(at + 1) != "::"
        };
        let crates = arguments.tokens().iter().enumerate().filter(is_crate);
        let crates: Vec<_> = crates.map(|(_, token)| token.position).collect();
        if crates.is_empty() || depth == DEEPEST_EXPANSION {
            return None;
        }
        let expansion = self.expansion(path.last(), arguments)?;
        let mut tokens = self.copy(TokenCursor::new(&expansion), depth + 1);
        link_brackets(&mut tokens);

        let used = tokens.iter().enumerate().filter(|&(at, token)| {
            let text_at = |at: usize| tokens.get(at).map_or("", |token| token.text);
            let before = text_at(at.wrapping_sub(1));
            crates.contains(&token.position)
                && (text_at(at + 1) == "::" || matches!(before, "use" | "crate"))
        });
        let used: Vec<Name> = used.map(|(_, token)| token.name()).collect();
        let items = Item::parse_all(TokenCursor::new(&tokens));
        // An expansion that holds only macro calls may be an expression rather than items.
        let are_items = items.last().is_some_and(|last| last.whole.range().end == tokens.len())
            && items.iter().any(|item| item.kind != ItemKind::MacroCall);
        if used.is_empty() || !are_items {
            self.imports.extend(used);
            return None;
        }
        Some(tokens)
    }

    /// Expands one call of the macro `name`. The definition is looked for in this crate, then in
    /// its dependencies, and then in all other crates.
    fn expansion(&mut self, name: Name, arguments: TokenCursor) -> Option<Vec<Token>> {
        let dependencies = &self.bundled_crates[self.index].krate.dependencies;
        let mut owners = [self.index]
            .into_iter()
            .chain(dependencies.values().copied())
            .chain(0..self.bundled_crates.len());
        let (owner, body) = owners.find_map(|owner| {
            let mut cursor = TokenCursor::new(&self.bundled_crates[owner].code.as_ref()?.tokens);
            while cursor.next_token().is_some() {
                if cursor.text_behind(3) == "macro_rules" && cursor.text_behind(1) == name {
                    return Some((owner, cursor.eat_any_group()?));
                }
            }
            None
        })?;
        let expansion = Macro::parse(body)?.expand(arguments.tokens(), self.budget).ok()??;
        self.budget = self.budget.saturating_sub(expansion.tokens.len() + 1);

        let mut tokens = without_capture_brackets(TokenCursor::new(&expansion.tokens));
        // Put the expansion on one line, with a space wherever two tokens would otherwise run
        // together.
        for at in 1..tokens.len() {
            let would_join = match [tokens[at - 1].kind, tokens[at].kind] {
                [Kind::Open | Kind::Close, _] | [_, Kind::Open | Kind::Close] => false,
                pair => (pair[0] == Kind::Punct) == (pair[1] == Kind::Punct),
            };
            tokens[at].gap = if would_join || !tokens[at].gap.is_empty() { " " } else { "" };
        }
        link_brackets(&mut tokens);
        if owner == self.index {
            return Some(tokens);
        }
        // In another crate's macro, `$crate` means that crate.
        let dollar_crates =
            body.tokens().windows(2).filter(|pair| pair[0].text == "$" && pair[1].text == "crate");
        for position in dollar_crates.map(|pair| pair[1].position) {
            for token in tokens.iter_mut().filter(|token| token.position == position) {
                let (name, _) = dependencies.iter().find(|(_, index)| **index == owner)?;
                *token = tokens_like(token, name)[0];
            }
        }
        Some(tokens)
    }
}

/// Removes the invisible brackets around captured fragments, so that an expansion can be printed. A
/// captured expression gets parentheses instead, to keep its precedence.
fn without_capture_brackets(mut cursor: TokenCursor) -> Vec<Token> {
    let mut tokens = Vec::new();
    while !cursor.is_empty() {
        let specifier = capture_at(&cursor);
        let Some(inside) = cursor.eat_any_group() else {
            tokens.extend(cursor.next_token());
            continue;
        };
        let [open, close] = inside.brackets().map(|bracket| *bracket);
        let brackets = match specifier {
            None => Some([open, close]),
            Some("expr") if inside.tokens().len() > 1 => {
                Some([Token { text: "(", ..open }, Token { text: ")", ..close }])
            }
            Some(_) => None,
        };
        tokens.extend(brackets.map(|[open, _]| open));
        tokens.extend(without_capture_brackets(inside));
        tokens.extend(brackets.map(|[_, close]| close));
    }
    tokens
}
