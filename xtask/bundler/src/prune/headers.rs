//! Reading which types and traits the header of an `impl` or of a type alias names.

use crate::syntax::{Kind, Name, Path, Token, TokenCursor, attributes};

/// Each path is that of an outermost type. It is missing for a parameter, a tuple and the like.
#[derive(Default)]
pub struct ImplHeader {
    /// False for an inherent `impl`.
    pub is_for_trait: bool,
    pub self_type: Option<Path>,
    pub trait_path: Option<Path>,
    pub trait_arguments: Vec<Path>,
}

impl ImplHeader {
    /// `header` is all between `impl` and its body.
    pub fn parse(mut header: TokenCursor) -> Self {
        let parameters = take_parameters(&mut header);
        let mut first = header.take_types_until(&["for", "where"]);
        if !header.eat("for") {
            let self_type = outermost(first, &parameters);
            return Self { self_type, ..Self::default() };
        }
        let self_type = outermost(header.take_types_until(&["where"]), &parameters);
        let (trait_path, mut trait_arguments) = (Path::parse(&mut first), Vec::new());
        let mut arguments = first.eat_angles();
        while let Some(rest) = arguments.as_mut().filter(|rest| !rest.is_empty()) {
            trait_arguments.extend(outermost(rest.take_types_until(&[","]), &parameters));
            rest.eat(",");
        }
        Self { is_for_trait: true, self_type, trait_path, trait_arguments }
    }
}

/// `header` is all between an alias's name and its `;`.
pub fn alias_target(mut header: TokenCursor) -> Option<Path> {
    let parameters = take_parameters(&mut header);
    header.eat("=").then(|| outermost(header, &parameters))?
}

/// Takes `<T: Bound, const N: usize>`, and returns the names.
fn take_parameters(cursor: &mut TokenCursor) -> Vec<Name> {
    let mut names = Vec::new();
    let mut list = (cursor.peek() == "<").then(|| cursor.eat_angles()).flatten();
    while let Some(rest) = list.as_mut().filter(|rest| !rest.is_empty()) {
        attributes(rest, "#");
        rest.eat("const");
        names.extend(rest.take_types_until(&[","]).first().map(Token::name));
        rest.eat(",");
    }
    names
}

/// The path of `Type` in `&mut dyn Type<..>`.
fn outermost(mut cursor: TokenCursor, parameters: &[Name]) -> Option<Path> {
    while matches!(cursor.peek(), "&" | "&&" | "mut" | "dyn") || cursor.is_at(Kind::Lifetime) {
        cursor.next_token();
    }
    let path = Path::parse(&mut cursor).filter(|path| !parameters.contains(&path.segments[0]))?;
    let is_plain = matches!(cursor.peek(), "" | "<" | "+");
    cursor.take_types_until(&["::"]);
    (is_plain && cursor.is_empty()).then_some(path)
}
