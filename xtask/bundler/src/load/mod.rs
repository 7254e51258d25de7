//! Loading a crate as one list of tokens. Its modules and included files are inlined. Its tests,
//! and the code of features that are off, are removed.

mod attributes;
mod cfg;
mod includes;
mod modules;

use crate::error::{Error, Result};
use crate::syntax::{
    Item, ItemKind, Kind, Lexed, Token, TokenCursor, attributes, leak, link_brackets, tokens_like,
};
use crate::{Crate, ModuleFolders, Sources};
use cfg::Conditions;
use includes::Inclusion;
use modules::Folders;
use std::path::Path;

/// If files include one another more deeply than this, they are assumed to form a cycle.
const DEEPEST_FILE_NESTING: usize = 40;

pub fn load(krate: &Crate, is_library: bool, sources: &mut Sources) -> Result<Lexed> {
    let conditions = Conditions { features: &krate.features };
    let (tokens, pending_gap) = (Vec::new(), String::new());
    let mut loader = Loader { krate, is_library, conditions, sources, tokens, pending_gap };
    loader.copy_file(&krate.root, None, 0, Context::Module)?;
    link_brackets(&mut loader.tokens);
    Ok(Lexed { tokens: loader.tokens, final_gap: leak(loader.pending_gap) })
}

/// What encloses the tokens that are being copied.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Module,
    /// Braces that are not a module's, such as those of a function or a struct.
    Braces,
    /// A macro's definition or an attribute, where tokens may mean anything.
    Macro,
    /// A macro's arguments, where tokens may mean anything too. Here even a doc comment may decide
    /// which rule matches.
    Arguments,
    Other,
}

impl Context {
    fn is_in_macro(self) -> bool {
        matches!(self, Self::Macro | Self::Arguments)
    }
}

struct Loader<'a> {
    krate: &'a Crate,
    is_library: bool,
    conditions: Conditions<'a>,
    sources: &'a mut Sources,
    tokens: Vec<Token>,
    /// White space and comments that belong before the next token.
    pending_gap: String,
}

impl Loader<'_> {
    fn push(&mut self, mut token: Token) {
        if !self.pending_gap.is_empty() {
            let pending = std::mem::take(&mut self.pending_gap);
            token.gap = leak(join_gaps(&pending, token.gap));
        }
        self.tokens.push(token);
    }

    fn push_text(&mut self, original: &Token, text: impl Into<String>) {
        for token in tokens_like(original, text) {
            self.push(token);
        }
    }

    /// Call this when the code that starts at `first` is left out. The comments before that code
    /// are kept for the next token, except for its doc comments.
    fn skip(&mut self, first: &Token) {
        let docs = ["///", "/**"].iter().filter_map(|opening| first.gap.find(opening)).min();
        let gap = &first.gap[..docs.unwrap_or(first.gap.len())];
        self.pending_gap = join_gaps(&self.pending_gap, gap);
    }

    fn copy_file(
        &mut self,
        path: &Path,
        modules: Option<ModuleFolders>,
        depth: usize,
        context: Context,
    ) -> Result<()> {
        if depth == DEEPEST_FILE_NESTING {
            let name = self.sources.files.describe(path);
            return Err(Error::unsupported(format!("{name} includes itself")));
        }
        let file = self.sources.tokens(path)?;
        self.copy(TokenCursor::new(&file.tokens), &Folders::new(path, modules, depth), context)?;
        self.pending_gap = join_gaps(&self.pending_gap, file.final_gap.trim_end());
        if !file.final_gap.trim().is_empty() {
            self.pending_gap.push('\n');
        }
        Ok(())
    }

    fn copy(&mut self, mut cursor: TokenCursor, folders: &Folders, context: Context) -> Result<()> {
        while let Some(first) = cursor.first() {
            self.write_docs_as_attributes(first, context);
            let copied = match first.kind {
                Kind::Word | Kind::Punct => self.copy_special(&mut cursor, folders, context),
                _ => Ok(false),
            };
            if !copied.map_err(|error| self.sources.locate(error, first.position))? {
                self.copy_tree(&mut cursor, folders, context)?;
            }
        }
        Ok(())
    }

    /// Copies the code at the cursor if it needs special handling, as modules, conditions and
    /// includes do. Returns false, and copies nothing, for ordinary code.
    fn copy_special(
        &mut self,
        cursor: &mut TokenCursor,
        folders: &Folders,
        context: Context,
    ) -> Result<bool> {
        match cursor.peek() {
            "#" | "pub" | "mod" => self.copy_declaration(cursor, folders, context),
            "cfg" | "cfg_attr" if context.is_in_macro() || cursor.peek_at(1) == "!" => {
                Ok(self.copy_condition(cursor))
            }
            "::" | "std" | "core" | "include" | "include_str" | "include_bytes" | "env" => {
                let continues_path = cursor.text_behind(1) == "::"
                    || cursor.peek() == "::" && cursor.behind(1).is_some_and(Token::is_segment);
                let call = if continues_path { None } else { Inclusion::parse(cursor) };
                let Some(call) = call else { return Ok(false) };
                let is_item = context == Context::Module
                    && matches!(cursor.peek(), ";" | "")
                    && self.tokens.last().is_none_or(|last| ";{}]".contains(last.text));
                if is_item {
                    cursor.eat(";");
                }
                self.include(&call, folders, if is_item { context } else { Context::Other })?;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Copies a module or an attribute, or skips code that its `#[cfg]` turns off. Returns false if
    /// none of these starts at the cursor.
    fn copy_declaration(
        &mut self,
        cursor: &mut TokenCursor,
        folders: &Folders,
        context: Context,
    ) -> Result<bool> {
        let (start, mut rest) = (*cursor, *cursor);
        if matches!(context, Context::Module | Context::Braces) {
            if self.conditions.rule_out(&attributes(&mut rest, "#"))
                && let Some(after) = cfg::after_element(rest)
                && matches!(start.text_behind(1), "" | "{" | "}" | "]" | ";" | ",")
            {
                self.skip(&start.tokens()[0]);
                *cursor = after;
                return Ok(true);
            }
            rest = start;
            if let Some(module) = Item::parse(&mut rest).filter(|i| i.kind == ItemKind::Module) {
                self.copy_module(&module, folders)?;
                *cursor = rest;
                return Ok(true);
            }
        } else if let Some(module) = Item::parse(&mut rest)
            .filter(|item| item.kind == ItemKind::Module && item.body.is_none())
        {
            // A `mod name;` in a macro's arguments, as in `cfg_if!`, is assumed to end up in the
            // module that holds the call.
            if context != Context::Arguments {
                return Err(Error::unsupported(
                    "a module that a macro declares cannot be bundled; declare it outside",
                ));
            }
            self.copy_module(&module, folders)?;
            *cursor = rest;
            return Ok(true);
        }
        rest = start;
        if rest.eat("#") {
            rest.eat("!");
        }
        let opening = start.until(&rest).tokens();
        let Some(attribute) = rest.eat_group("[") else { return Ok(false) };
        self.copy_attribute(opening, attribute, folders, context)?;
        *cursor = rest;
        Ok(true)
    }

    /// Copies `cfg(..)`, `cfg_attr(..)` or `cfg!(..)`, and evaluates the features in it. Returns
    /// false if no brackets follow the name.
    fn copy_condition(&mut self, cursor: &mut TokenCursor) -> bool {
        let (start, mut rest) = (*cursor, *cursor);
        rest.next_token();
        let is_call = rest.eat("!");
        let Some(predicate) = rest.eat_any_group() else { return false };
        match self.conditions.evaluate(predicate) {
            Some(value) if is_call && start.text_behind(1) != "::" => {
                self.push_text(&start.tokens()[0], value.to_string());
            }
            _ => self.copy_predicate(start.until(&rest)),
        }
        *cursor = rest;
        true
    }

    fn copy_tree(
        &mut self,
        cursor: &mut TokenCursor,
        folders: &Folders,
        context: Context,
    ) -> Result<()> {
        let start = *cursor;
        let Some(inside) = cursor.eat_any_group() else {
            if let Some(token) = cursor.next_token() {
                self.push(*token);
            }
            return Ok(());
        };
        let is_call = start.text_behind(1) == "!" && start.behind(2).is_some_and(Token::is_segment);
        let inner = match start.peek() {
            _ if is_call => Context::Arguments,
            _ if context.is_in_macro() => context,
            _ if start.text_behind(3) == "macro_rules" => Context::Macro,
            "{" => Context::Braces,
            _ => Context::Other,
        };
        self.copy_group(inside, folders, inner)
    }

    /// Copies `inside` with the brackets around it.
    fn copy_group(
        &mut self,
        inside: TokenCursor,
        folders: &Folders,
        context: Context,
    ) -> Result<()> {
        let [open, close] = inside.brackets();
        self.push(*open);
        self.copy(inside, folders, context)?;
        self.write_docs_as_attributes(close, context);
        self.push(*close);
        Ok(())
    }
}

/// Joins two gaps after the code between them was removed. The comments of both are kept, but their
/// blank lines do not add up.
fn join_gaps(first: &str, second: &str) -> String {
    let comments = first.trim_end();
    let first_space = &first[comments.len()..];
    let rest = second.trim_start();
    let second_space = &second[..second.len() - rest.len()];
    let breaks = |space: &str| space.matches('\n').count();
    let space = match (breaks(first_space), breaks(second_space)) {
        (0, 0) if second_space.is_empty() => first_space.to_owned(),
        (0, 0) => second_space.to_owned(),
        (_, 0) => first_space.to_owned(),
        (one, other) => "\n".repeat(one.saturating_sub(other)) + second_space,
    };
    [comments, &space, rest].concat()
}
