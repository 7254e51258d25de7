//! What a piece of code mentions, read from its tokens, so that macros are no exception.

use crate::bundle::syntax::*;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashSet;
use syn::visit::Visit;
use syn::{Item, ItemImpl};

/// The paths between `impl` and its body, without its generic parameters.
pub type Header = Vec<Vec<String>>;

/// Identifiers, and those that a format string captures. Doc comments mention nothing.
pub fn words_in(syntax: &impl ToTokens) -> HashSet<String> {
    let mut words = HashSet::new();
    each_token(syntax.to_token_stream(), &mut |spot| match &spot.onward[0] {
        TokenTree::Ident(word) => drop(words.insert(name_of(word) + call_suffix(spot))),
        TokenTree::Literal(literal) if !is_word(spot.before.first(), "doc") => {
            let text = literal.to_string();
            let fields = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
            words.extend(
                fields
                    .flat_map(|field| field.split([':', '.', '$', '<', '>', '^']))
                    .map(String::from),
            );
        }
        _ => {}
    });
    words
}

/// An `impl` inside a function counts for the whole program.
pub fn holds_impl(item: &Item) -> bool {
    struct Finder(bool);
    impl Visit<'_> for Finder {
        fn visit_item_impl(&mut self, _: &ItemImpl) {
            self.0 = true;
        }
    }
    let mut finder = Finder(false);
    finder.visit_item(item);
    finder.0
}

/// A method call can only mean a method, and only one that takes arguments if it passes any.
fn call_suffix(Spot { before, onward, .. }: Spot) -> &'static str {
    let mut dots = before.iter().rev().take_while(|token| is_punct(Some(token), '.'));
    match (dots.next(), dots.next(), onward.get(1)) {
        (Some(_), None, Some(TokenTree::Group(arguments)))
            if arguments.delimiter() == Delimiter::Parenthesis =>
        {
            match arguments.stream().into_iter().next() {
                None => "()",
                first if is_punct(first.as_ref(), '$') => "",
                _ => "(..)",
            }
        }
        _ => "",
    }
}

/// The mentions that can mean this function.
pub fn spellings(signature: &syn::Signature) -> Vec<String> {
    let name = name_of(&signature.ident);
    let call = signature
        .receiver()
        .map(|_| name.clone() + if signature.inputs.len() > 1 { "(..)" } else { "()" });
    call.into_iter().chain([name]).collect()
}

/// In the order written, so an `impl` block's own comes first.
pub fn impl_headers(syntax: &impl ToTokens) -> Vec<Header> {
    let mut headers = Vec::new();
    each_token(syntax.to_token_stream(), &mut |spot| {
        if is_word(spot.onward.first(), "impl") {
            let is_body = |token: &&TokenTree| matches!(token, TokenTree::Group(g) if g.delimiter() == Delimiter::Brace);
            let tokens = spot.onward[1..]
                .iter()
                .take_while(|token| !is_body(token) && !is_word(Some(token), "where"));
            let tokens: Vec<TokenTree> = tokens.cloned().collect();
            let (generics, rest) = tokens.split_at(generics_len(&tokens));
            let opens_parameter =
                |pair: &&[TokenTree]| is_punct(pair.first(), '<') || is_punct(pair.first(), ',');
            let parameters: Vec<String> = generics
                .windows(2)
                .filter(opens_parameter)
                .map(|pair| pair[1].to_string())
                .collect();
            headers.push(
                paths_in(rest).into_iter().filter(|path| !parameters.contains(&path[0])).collect(),
            );
        }
    });
    headers
}

fn generics_len(tokens: &[TokenTree]) -> usize {
    let mut depth = 0;
    for index in 0..tokens.len() {
        let is_arrow = index > 0 && is_punct(tokens.get(index - 1), '-');
        depth += i32::from(is_punct(tokens.get(index), '<'));
        depth -= i32::from(is_punct(tokens.get(index), '>') && !is_arrow);
        if depth == 0 {
            return if index == 0 { 0 } else { index + 1 };
        }
    }
    tokens.len()
}

/// A macro's variables are left out, since they may stand for anything.
fn paths_in(tokens: &[TokenTree]) -> Header {
    let mut paths = Vec::new();
    each_token(
        TokenStream::from_iter(tokens.iter().cloned()),
        &mut |Spot { before, mut onward, .. }| {
            let is_variable = is_punct(before.last(), '$') && !is_word(onward.first(), "crate");
            let mut path = Vec::new();
            while let ([TokenTree::Ident(word), rest @ ..], false) =
                (onward, is_variable || ends_with_colons(before))
            {
                path.push(name_of(word));
                onward = if starts_with_colons(rest) { &rest[2..] } else { &[] };
            }
            paths.extend((!path.is_empty()).then_some(path));
        },
    );
    paths
}
