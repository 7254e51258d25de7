//! Library code without comments, docs and blank lines. It keeps its lines, indented with tabs.

use super::syntax::{is_punct, is_word};
use anyhow::Result;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

pub fn compact(text: &str) -> Result<String> {
    let mut printer = Printer { text, printed: String::new(), done: 0, open: Vec::new() };
    printer.print_all(text.parse().map_err(syn::Error::from)?);
    Ok(printer.printed.trim_start().to_owned() + "\n")
}

/// How many tokens at the start are an attribute that only documents or lints.
fn needless_attribute(tokens: &[TokenTree]) -> Option<usize> {
    let len = 2 + usize::from(is_punct(tokens.get(1), '!'));
    let TokenTree::Group(brackets) =
        tokens.get(len - 1).filter(|_| is_punct(tokens.first(), '#'))?
    else {
        return None;
    };
    let name = brackets.stream().into_iter().next();
    let is_needless =
        ["doc", "warn", "deny", "forbid"].iter().any(|wanted| is_word(name.as_ref(), wanted));
    // With a `$` outside its text, it is part of a macro's pattern.
    let is_pattern = brackets.stream().into_iter().any(|token| is_punct(Some(&token), '$'));
    (brackets.delimiter() == Delimiter::Bracket && is_needless && !is_pattern).then_some(len)
}

struct Printer<'a> {
    text: &'a str,
    printed: String,
    /// Where the last token printed ends in `text`.
    done: usize,
    /// For each open bracket, whether it indents: it does once a line has broken within it.
    open: Vec<Option<bool>>,
}

impl Printer<'_> {
    fn print_all(&mut self, stream: TokenStream) {
        let (tokens, mut index): (Vec<TokenTree>, _) = (stream.into_iter().collect(), 0);
        while let Some(token) = tokens.get(index) {
            if let Some(len) = needless_attribute(&tokens[index..]) {
                index += len;
                continue;
            }
            if let TokenTree::Group(group) = token {
                self.print(group.span_open(), false);
                // A module's contents stay at the margin, which saves a tenth of the size.
                let is_module = index >= 2 && is_word(tokens.get(index - 2), "mod");
                self.open.push(is_module.then_some(false));
                self.print_all(group.stream());
                self.open.pop();
                self.print(group.span_close(), true);
            } else {
                self.print(token.span(), false);
            }
            index += 1;
        }
    }

    fn print(&mut self, span: Span, is_closing: bool) {
        let range = span.byte_range();
        let (gap, token) = (&self.text[self.done..range.start], &self.text[range.clone()]);
        if gap.contains('\n') {
            if let (Some(innermost), false) = (self.open.last_mut(), is_closing) {
                innermost.get_or_insert(true);
            }
            let depth = self.open.iter().filter(|&&indents| indents == Some(true)).count();
            self.printed += "\n";
            self.printed += &"\t".repeat(depth + usize::from(token == "."));
        } else if !gap.is_empty() {
            self.printed += " ";
        }
        self.printed += token;
        self.done = range.end;
    }
}
