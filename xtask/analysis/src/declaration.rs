//! Parses the items of an `input!` call, and the types that `read` calls are given.

use crate::items::ModuleId;
use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Expr, Ident, Pat, Token, Type, token};

/// One comma-separated item of an `input!` call.
pub enum Item {
    Declaration(Pat, WrittenType),
    Rule(Expr),
    Literal(String),
}

/// The type of a value to read, as the source spells it. Its names are not resolved yet.
#[derive(Clone, Default)]
pub enum WrittenType {
    /// The source does not state the type.
    #[default]
    Untyped,
    Named(Box<NamedType>),
    Tuple(Vec<WrittenType>, Vec<Ident>),
    /// `[item; length] as promises`. If no length is written, the input gives the length just
    /// before the items.
    List(Box<WrittenType>, Option<Box<Expr>>, Vec<Ident>),
    /// The Rust type `Vec<item>`, whose length comes from a `read_vec` call or from a `map` over a
    /// range.
    Vec(Box<WrittenType>),
}

/// A type that is given by name, with what may follow it: `path(length) of alphabet as promises in
/// bounds`.
#[derive(Clone)]
pub struct NamedType {
    pub module: ModuleId,
    pub path: syn::Path,
    pub length: Option<Expr>,
    pub alphabet: Option<Expr>,
    pub promises: Vec<Ident>,
    pub bounds: Option<Expr>,
}

impl WrittenType {
    pub fn of_type(ty: &Type, module: ModuleId) -> Self {
        let of = |ty| Self::of_type(ty, module);
        match ty {
            Type::Paren(inner) => of(&inner.elem),
            Type::Tuple(tuple) => Self::Tuple(tuple.elems.iter().map(of).collect(), Vec::new()),
            Type::Array(array) => {
                Self::List(of(&array.elem).into(), Some(array.len.clone().into()), Vec::new())
            }
            Type::Path(path) => {
                match path.path.segments.last().map(|last| (last.ident.to_string(), last)) {
                    Some((name, last)) if name == "Vec" || name == "Result" => {
                        let inner = match &last.arguments {
                            syn::PathArguments::AngleBracketed(arguments) => {
                                Self::of_arguments(arguments, module)
                            }
                            _ => Self::Untyped,
                        };
                        if name == "Vec" { Self::Vec(inner.into()) } else { inner }
                    }
                    _ => Self::named(path.path.clone(), module),
                }
            }
            _ => Self::Untyped,
        }
    }

    /// The first type argument in angle brackets, such as `u8` in `read::<u8>()`.
    pub fn of_arguments(arguments: &syn::AngleBracketedGenericArguments, module: ModuleId) -> Self {
        match arguments.args.first() {
            Some(syn::GenericArgument::Type(ty)) => Self::of_type(ty, module),
            _ => Self::Untyped,
        }
    }

    /// The type that a `let` pattern states. For a tuple pattern with no type, only the number of
    /// parts is known.
    pub fn of_pattern(pattern: &Pat, module: ModuleId) -> Self {
        let of = |pattern| Self::of_pattern(pattern, module);
        match pattern {
            Pat::Type(typed) => Self::of_type(&typed.ty, module),
            Pat::Tuple(tuple) => Self::Tuple(tuple.elems.iter().map(of).collect(), Vec::new()),
            Pat::Slice(slice) => Self::Tuple(slice.elems.iter().map(of).collect(), Vec::new()),
            _ => Self::Untyped,
        }
    }

    pub fn named(path: syn::Path, module: ModuleId) -> Self {
        let (length, alphabet, bounds) = (None, None, None);
        Self::Named(
            NamedType { module, path, length, alphabet, promises: Vec::new(), bounds }.into(),
        )
    }

    /// The item type of a list type. For any other type, the result is `Untyped`.
    pub fn item(&self) -> Self {
        if let Self::Vec(item) | Self::List(item, ..) = self {
            (**item).clone()
        } else {
            Self::Untyped
        }
    }
}

/// Parses the items after `io,` in an `input!` call. Each item is returned with the span of its
/// first token.
pub fn parse_items(input: ParseStream, module: ModuleId) -> syn::Result<Vec<(Span, Item)>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        let span = input.span();
        items.push((span, parse_item(input, module)?));
        if !input.is_empty() && input.parse::<Token![,]>().is_err() {
            return Err(input.error("expected a comma, or the end of the line"));
        }
    }
    Ok(items)
}

fn parse_item(input: ParseStream, module: ModuleId) -> syn::Result<Item> {
    if input.parse::<Option<Token![where]>>()?.is_some() {
        return Ok(Item::Rule(input.parse()?));
    }
    if input.peek(syn::LitStr) {
        return Ok(Item::Literal(input.parse::<syn::LitStr>()?.value()));
    }
    let start = input.span();
    match Pat::parse_single(input) {
        Ok(pattern) if input.parse::<Token![:]>().is_ok() => {
            Ok(Item::Declaration(pattern, parse_type(input, module)?))
        }
        _ => Err(syn::Error::new(
            start,
            "expected `name: Type in BOUNDS`, or `where` and a condition",
        )),
    }
}

pub fn parse_type(input: ParseStream, module: ModuleId) -> syn::Result<WrittenType> {
    let inner;
    if input.peek(token::Bracket) {
        syn::bracketed!(inner in input);
        let item = parse_type(&inner, module)?;
        if !inner.is_empty() && inner.parse::<Token![;]>().is_err() {
            return Err(inner.error("expected `;` and the length, as in `[i64 in 1..=9; n]`"));
        }
        let len = if inner.is_empty() { None } else { Some(inner.parse()?) };
        let list = WrittenType::List(item.into(), len, parse_promises(input)?);
        if input.peek(Token![in]) {
            return Err(input.error("bounds go inside the brackets, as in `[i64 in 1..=9; n]`"));
        }
        return Ok(list);
    }
    if input.peek(token::Paren) {
        let brackets = syn::parenthesized!(inner in input);
        let mut parts = Vec::new();
        while !inner.is_empty() {
            parts.push(parse_type(&inner, module)?);
            if !inner.is_empty() {
                inner.parse::<Token![,]>()?;
            }
        }
        if parts.is_empty() {
            return Err(syn::Error::new(brackets.span.span(), "expected the types of a tuple"));
        }
        return Ok(WrittenType::Tuple(parts, parse_promises(input)?));
    }
    let path = syn::Path::parse_mod_style(input)
        .map_err(|e| syn::Error::new(e.span(), "expected a type"))?;
    if input.peek(Token![<=]) || input.peek(Token![>=]) {
        return Err(input.error("bounds follow `in`, as in `n: usize in 1..=100`"));
    }
    if input.peek(Token![<]) {
        input.parse::<syn::AngleBracketedGenericArguments>()?;
    }
    let mut named = NamedType {
        module,
        path,
        length: None,
        alphabet: None,
        promises: Vec::new(),
        bounds: None,
    };
    if input.peek(token::Paren) {
        syn::parenthesized!(inner in input);
        named.length = Some(inner.parse()?);
    }
    if input.cursor().ident().is_some_and(|(word, _)| word == "of") {
        input.parse::<Ident>()?;
        // Parse only one token as the alphabet. Parsing an expression would take the `as` of a
        // following promise for a cast.
        named.alphabet = Some(syn::parse2(input.parse::<proc_macro2::TokenTree>()?.into())?);
    }
    named.promises = parse_promises(input)?;
    if input.parse::<Option<Token![in]>>()?.is_some() {
        named.bounds = Some(input.parse()?);
    }
    Ok(WrittenType::Named(named.into()))
}

fn parse_promises(input: ParseStream) -> syn::Result<Vec<Ident>> {
    let mut promises = Vec::new();
    if input.parse::<Option<Token![as]>>()?.is_some() {
        promises.push(input.parse()?);
        while input.parse::<Option<Token![+]>>()?.is_some() {
            promises.push(input.parse()?);
        }
    }
    Ok(promises)
}
