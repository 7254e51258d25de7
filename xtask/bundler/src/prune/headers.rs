//! Reading which types and traits the header of an `impl` or of a type alias names.

use crate::syntax::{Kind, Name, Path, Token, TokenCursor, attributes};

/// The types and the trait that an `impl` names. Each is given by the path of its outermost type,
/// such as `Vec` for `Vec<u8>`. A generic parameter, a tuple and the like have no path.
#[derive(Default)]
pub struct ImplHeader {
    /// False for an inherent `impl`.
    pub is_for_trait: bool,
    pub self_type: Option<Path>,
    pub trait_path: Option<Path>,
    pub trait_arguments: Vec<Path>,
}

impl ImplHeader {
    /// Parses the tokens between `impl` and its body.
    pub fn parse(mut header: TokenCursor) -> Self {
        let parameters = take_parameters(&mut header);
        let mut first = header.take_types_until(&["for", "where"]);
        if !header.eat("for") {
            let self_type = outermost_type(first, &parameters);
            return Self { self_type, ..Self::default() };
        }
        let self_type = outermost_type(header.take_types_until(&["where"]), &parameters);
        let (trait_path, mut trait_arguments) = (Path::parse(&mut first), Vec::new());
        let mut arguments = first.eat_angles();
        while let Some(rest) = arguments.as_mut().filter(|rest| !rest.is_empty()) {
            trait_arguments.extend(outermost_type(rest.take_types_until(&[","]), &parameters));
            rest.eat(",");
        }
        Self { is_for_trait: true, self_type, trait_path, trait_arguments }
    }
}

/// The outermost type that an alias stands for. `header` covers the tokens between the alias's name
/// and its `;`.
pub fn alias_target(mut header: TokenCursor) -> Option<Path> {
    let parameters = take_parameters(&mut header);
    header.require("=")?;
    outermost_type(header, &parameters)
}

/// Takes `<T: Bound, const N: usize>`, and returns the names.
fn take_parameters(cursor: &mut TokenCursor) -> Vec<Name> {
    let mut names = Vec::new();
    let mut list = if cursor.peek() == "<" { cursor.eat_angles() } else { None };
    while let Some(rest) = list.as_mut().filter(|rest| !rest.is_empty()) {
        attributes(rest, "#");
        rest.eat("const");
        names.extend(rest.take_types_until(&[","]).first().map(Token::name));
        rest.eat(",");
    }
    names
}

/// The path of `Type` in `&mut dyn Type<..>`.
fn outermost_type(mut cursor: TokenCursor, parameters: &[Name]) -> Option<Path> {
    while matches!(cursor.peek(), "&" | "&&" | "mut" | "dyn") || cursor.is_at(Kind::Lifetime) {
        cursor.next_token();
    }
    let path = Path::parse(&mut cursor).filter(|path| !parameters.contains(&path.segments[0]))?;
    let is_plain = matches!(cursor.peek(), "" | "<" | "+");
    cursor.take_types_until(&["::"]);
    (is_plain && cursor.is_empty()).then_some(path)
}
