//! Conditions on items. Features and tests are settled here; the rest is the judge's compiler's affair.

use super::syntax::{Edits, Spot, comma_separated, each_token, is_punct, is_word, string_value};
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::Attribute;

pub struct Conditions<'a> {
    pub features: &'a BTreeSet<String>,
}

impl Conditions<'_> {
    /// `None` where it depends on the judge.
    pub fn evaluate(&self, predicate: &[TokenTree]) -> Option<bool> {
        match predicate {
            [TokenTree::Ident(name)] => {
                ["test", "doc", "doctest", "false"].iter().any(|n| name == n).then_some(false)
            }
            [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
                let values: Vec<_> =
                    comma_separated(operands).iter().map(|p| self.evaluate(p)).collect();
                let decided_by = |value| match values.contains(&Some(value)) {
                    true => Some(value),
                    false => (!values.contains(&None)).then_some(!value),
                };
                match operator.to_string().as_str() {
                    "all" => decided_by(false),
                    "any" => decided_by(true),
                    _ => decided_by(true).map(|value| !value),
                }
            }
            _ => self.feature(predicate),
        }
    }

    fn feature(&self, tokens: &[TokenTree]) -> Option<bool> {
        let is_feature = is_word(tokens.first(), "feature") && is_punct(tokens.get(1), '=');
        Some(self.features.contains(&string_value(tokens.get(2).filter(|_| is_feature)?)?))
    }

    pub fn rule_out(&self, attributes: &[Attribute]) -> bool {
        attributes.iter().any(|attribute| match &tokens_of(attribute)[..] {
            [name] => is_word(Some(name), "test"),
            [name, TokenTree::Group(predicate)] if is_word(Some(name), "cfg") => {
                comma_separated(predicate).first().and_then(|p| self.evaluate(p)) == Some(false)
            }
            _ => false,
        })
    }

    /// In a `cfg`, `cfg!` or `cfg_attr` at this spot, writes each feature as its value.
    pub fn settle_features(&self, spot: Spot, edits: &mut Edits) {
        let is_condition =
            ["cfg", "cfg_attr"].iter().any(|name| is_word(spot.onward.first(), name));
        let arguments = spot.onward.get(1 + usize::from(is_punct(spot.onward.get(1), '!')));
        if let (true, Some(TokenTree::Group(arguments))) = (is_condition, arguments) {
            each_token(arguments.stream(), &mut |Spot { onward, .. }| {
                if let Some(is_on) = self.feature(onward) {
                    let range =
                        onward[0].span().byte_range().start..onward[2].span().byte_range().end;
                    edits.replace(range, if is_on { "all()" } else { "any()" });
                }
            });
        }
    }
}

pub fn tokens_of(attribute: &Attribute) -> Vec<TokenTree> {
    attribute.meta.to_token_stream().into_iter().collect()
}
