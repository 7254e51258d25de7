//! Finding syntax that is newer than Rust 1.63 in functions, traits and bounds.

use super::Feature;
use crate::syntax::{Item, ItemKind, Kind, Token, TokenCursor};

const ARITHMETIC: [&str; 11] = ["+", "*", "/", "%", "-", "<", "<=", ">", ">=", "==", "!="];

/// The newer features that the item or the bound at the cursor uses.
pub fn features_at(cursor: TokenCursor) -> Vec<Feature> {
    let item = || Item::parse(&mut cursor.clone());
    let found = match [cursor.peek(), cursor.peek_at(1), cursor.peek_at(2)] {
        ["trait" | "impl", ..] => item().map(|item| member_features(&item)),
        ["const", "fn", _] | ["const", "unsafe", "fn"] => {
            item().map(|item| const_fn_features(&item))
        }
        ["#", "[", "target_feature"] => item().map(|item| features_of_simd_function(&item)),
        ["<", ..] if has_associated_bound(cursor) => {
            Some(vec![(79, "a bound on an associated type")])
        }
        _ => None,
    };
    found.unwrap_or_default()
}

/// Whether the crate's root takes its `main` from another module.
pub fn imports_main(root: TokenCursor) -> bool {
    let is_main =
        |pair: &[Token]| pair[0].text == "main" && matches!(pair[1].text, ";" | "," | "}");
    let mut imports = Item::parse_all(root).into_iter().filter(|item| item.kind == ItemKind::Use);
    imports.any(|import| import.whole.tokens().windows(2).any(is_main))
}

fn has_word(cursor: TokenCursor, word: &str) -> bool {
    cursor.tokens().iter().any(|token| token.text == word)
}

/// The newer features in the members of a trait, or of an `impl` of a trait.
fn member_features(item: &Item) -> Vec<Feature> {
    let mut header = item.header;
    header.take_types_until(&["for", "where"]);
    let is_of_trait = item.kind == ItemKind::Trait || header.peek() == "for";
    if !is_of_trait {
        return Vec::new();
    }
    let members = item.body.map(Item::parse_all).unwrap_or_default();
    let feature = |member: &Item| {
        let mut returned = member.header;
        returned.take_types_until(&["->"]);
        match member.kind {
            ItemKind::Alias if member.header.peek() == "<" => {
                Some((65, "a generic associated type"))
            }
            ItemKind::Function if has_word(returned, "use") => Some((87, "`use<..>` in a trait")),
            ItemKind::Function if has_word(returned, "impl") => Some((75, "`-> impl` in a trait")),
            ItemKind::Function if has_word(member.whole.until(&member.header), "async") => {
                Some((75, "`async fn` in a trait"))
            }
            _ => None,
        }
    };
    members.iter().filter_map(feature).collect()
}

fn const_fn_features(function: &Item) -> Vec<Feature> {
    let all = function.whole.tokens();
    let is_float_parameter = |name: &str| {
        let mut declarations = function.header.tokens().windows(3);
        declarations.any(|three| {
            three[0].text == name && three[1].text == ":" && matches!(three[2].text, "f32" | "f64")
        })
    };
    let is_float = |token: &Token| match token.kind {
        Kind::Literal => {
            token.text.contains('.') && token.text.replace('_', "").parse::<f64>().is_ok()
        }
        _ => is_float_parameter(token.text),
    };
    let is_float_arithmetic = |four: &[Token]| {
        let is_binary =
            four[0].is_segment() || four[0].kind == Kind::Literal || four[0].text == ")";
        // In `n + x as u32` and `n + x.to_bits()`, the right operand is not a float although `x`
        // is.
        let is_right_float = is_float(&four[2]) && !matches!(four[3].text, "as" | ".");
        ARITHMETIC.contains(&four[1].text) && is_binary && (is_float(&four[0]) || is_right_float)
    };
    let is_mutable = |pair: &[Token]| pair[0].text == "&" && pair[1].text == "mut";
    // Older versions already allow `&mut` within the type of a function pointer.
    let has_pointer = all.iter().filter(|token| token.text == "fn").count() > 1;
    let mut features = Vec::new();
    if all.windows(4).any(is_float_arithmetic) {
        features.push((82, "arithmetic on floats in a `const fn`"));
    }
    if !has_pointer && all.windows(2).any(is_mutable) {
        features.push((83, "`&mut` in a `const fn`"));
    }
    features
}

fn features_of_simd_function(function: &Item) -> Vec<Feature> {
    let enabled = function.attribute("target_feature").map_or(&[][..], |list| list.tokens());
    let is_avx512 = enabled.iter().any(|token| token.text.contains("avx512"));
    let is_safe = !has_word(function.whole.until(&function.header), "unsafe");
    let mut features = Vec::new();
    if is_safe {
        features.push((86, "`#[target_feature]` on a safe function"));
    }
    if is_avx512 {
        features.push((89, "AVX-512"));
    }
    features
}

/// Whether the `<` at the cursor opens a trait's arguments that hold a bound on an associated type,
/// as in `impl Iterator<Item: Copy>`.
fn has_associated_bound(mut cursor: TokenCursor) -> bool {
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let mut back = 1;
    while cursor.text_behind(back + 1) == "::" {
        back += 2;
    }
    let is_trait = is_capitalised(cursor.text_behind(1))
        && matches!(cursor.text_behind(back + 1), "impl" | ":" | "+");
    if !is_trait {
        return false;
    }
    let Some(mut arguments) = cursor.eat_angles() else { return false };
    while !arguments.is_empty() {
        if is_capitalised(arguments.peek()) && arguments.peek_at(1) == ":" {
            return true;
        }
        arguments.take_types_until(&[","]);
        arguments.eat(",");
    }
    false
}
