//! Turning a format file into a block of Rust.
//!
//! The file is cut into items at commas, semicolons and the ends of lines. A declaration or a `where`
//! is wrapped in `input! { .. }`, and any other item gets its semicolon.

use crate::{SyntaxError, notation};
use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use std::sync::Arc;
use syn::parse::Parser;

const MOST_BYTES: usize = 64 << 10;
const MOST_NESTING: usize = 24;
const MOST_TOKENS_IN_AN_ITEM: usize = 500;

const STATEMENT_KEYWORDS: [&str; 10] =
    ["for", "while", "loop", "if", "match", "let", "const", "break", "continue", "return"];

pub fn as_block(file: &Arc<str>, text: &str) -> Result<Vec<syn::Stmt>, SyntaxError> {
    if text.len() > MOST_BYTES {
        let message = format!("a format file may take {} KiB", MOST_BYTES >> 10);
        return Err(SyntaxError::at(file, Span::call_site(), message));
    }
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{FEFF}', '\u{200B}', '\u{1A}'], " ");
    notation::check(file, &text)?;
    let tokens = text.parse().map_err(|error: proc_macro2::LexError| {
        let start = error.span().start();
        let found =
            text.lines().nth(start.line.max(1) - 1).and_then(|line| line.chars().nth(start.column));
        let message = match found {
            Some(bracket @ ('(' | '[' | '{')) => format!("this `{bracket}` is never closed"),
            Some(bracket @ (')' | ']' | '}')) => {
                format!("this `{bracket}` closes nothing that is open")
            }
            Some(other) if !other.is_ascii() => {
                format!("`{other}` has no meaning here; write it in ASCII")
            }
            _ => "this is not a name, a number, a sign or a text in quotes".into(),
        };
        SyntaxError::at(file, error.span(), message)
    })?;
    let parsed = rewrite(tokens, 0).and_then(|block| syn::Block::parse_within.parse2(block));
    parsed.map_err(|error| SyntaxError::at(file, error.span(), error.to_string()))
}

/// Rewrites a sequence of items as Rust statements. `depth` is the number of braces around them.
fn rewrite(tokens: TokenStream, depth: usize) -> syn::Result<TokenStream> {
    let mut block = TokenStream::new();
    for item in split_into_items(tokens) {
        let span = item[0].span();
        if count_tokens(&item, depth)? > MOST_TOKENS_IN_AN_ITEM {
            return Err(syn::Error::new(
                span,
                format!("an item may have {MOST_TOKENS_IN_AN_ITEM} tokens"),
            ));
        }
        if is_statement(&item) {
            let has_arms = is_word(&item[0], "match");
            for token in item {
                block.extend([rewrite_braces(token, has_arms, depth + 1)?]);
            }
        } else {
            let end = item[item.len() - 1].span();
            let mut body = Group::new(Delimiter::Brace, item.into_iter().collect());
            body.set_span(end);
            block.extend([Ident::new("input", span).into(), punct('!', span), body.into()]);
        }
        block.extend([punct(';', span)]);
    }
    Ok(block)
}

/// If `token` is a block in braces, rewrites the items in it. `has_arms` says that the braces are
/// those of a `match`, and so hold arms and not items.
fn rewrite_braces(token: TokenTree, has_arms: bool, depth: usize) -> syn::Result<TokenTree> {
    let Some(group) = braces(&token) else { return Ok(token) };
    let inner = match has_arms {
        true => {
            let arms = Vec::from_iter(group.stream());
            if count_tokens(&arms, depth)? > MOST_TOKENS_IN_AN_ITEM {
                return Err(syn::Error::new(group.span(), "this `match` is too long"));
            }
            arms.into_iter()
                .map(|token| rewrite_braces(token, false, depth + 1))
                .collect::<Result<_, _>>()?
        }
        false => rewrite(group.stream(), depth)?,
    };
    let mut rewritten = Group::new(Delimiter::Brace, inner);
    rewritten.set_span(group.span());
    Ok(rewritten.into())
}

/// Counts the tokens of one item, and checks how deeply they nest. Blocks in braces are not
/// counted, since each item in them is counted separately.
fn count_tokens(tokens: &[TokenTree], depth: usize) -> syn::Result<usize> {
    fn within(tokens: TokenStream, depth: usize) -> syn::Result<usize> {
        tokens.into_iter().try_fold(0, |count, token| Ok(count + count_one(&token, depth)?))
    }
    fn count_one(token: &TokenTree, depth: usize) -> syn::Result<usize> {
        match token {
            _ if depth > MOST_NESTING => {
                Err(syn::Error::new(token.span(), format!("brackets may nest {MOST_NESTING} deep")))
            }
            TokenTree::Group(group) => Ok(1 + within(group.stream(), depth + 1)?),
            _ => Ok(1),
        }
    }
    let outside_braces =
        tokens.iter().filter(|token| braces(token).is_none() || depth > MOST_NESTING);
    outside_braces.map(|token| count_one(token, depth)).sum()
}

fn split_into_items(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let mut items = vec![Vec::new()];
    for token in tokens {
        let is_separator = is_punct(&token, ",;");
        if is_separator || items.last().is_some_and(|item| ends_before(item, &token)) {
            items.push(Vec::new());
        }
        if !is_separator && let Some(item) = items.last_mut() {
            item.push(token);
        }
    }
    items.retain(|item| !item.is_empty());
    items
}

/// Whether `item` is complete, so that the token `next` starts a new one. A line break ends an
/// item, unless an operator or a keyword such as `in` stands just before or after the break.
fn ends_before(item: &[TokenTree], next: &TokenTree) -> bool {
    let Some(last) = item.last() else { return false };
    let is_infix_keyword =
        |token| ["in", "as", "of", "else"].iter().any(|word| is_word(token, word));
    if braces(last).is_some() {
        return !is_word(next, "else");
    }
    last.span().end().line < next.span().start().line
        && !(is_infix_keyword(last) || is_punct(last, "+-*/%&|<>=:"))
        && !(is_infix_keyword(next) || is_punct(next, "+-*/%&|<>=.") || braces(next).is_some())
}

fn is_statement(item: &[TokenTree]) -> bool {
    let is_assignment_or_call = match item {
        [TokenTree::Ident(_), sign, ..] if is_punct(sign, "=") => true,
        [TokenTree::Ident(_), dot, TokenTree::Ident(_), TokenTree::Group(_)] => is_punct(dot, "."),
        [TokenTree::Ident(_), operator, sign, ..] => {
            is_punct(operator, "+-*/%") && is_punct(sign, "=")
        }
        _ => false,
    };
    is_assignment_or_call
        || is_punct(&item[0], "'")
        || STATEMENT_KEYWORDS.iter().any(|word| is_word(&item[0], word))
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn is_punct(token: &TokenTree, any_of: &str) -> bool {
    matches!(token, TokenTree::Punct(punct) if any_of.contains(punct.as_char()))
}

fn braces(token: &TokenTree) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group),
        _ => None,
    }
}

fn punct(sign: char, span: Span) -> TokenTree {
    let mut punct = Punct::new(sign, Spacing::Alone);
    punct.set_span(span);
    punct.into()
}
