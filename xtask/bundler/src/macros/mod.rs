//! Expanding `macro_rules!` macros, mainly to learn what a call defines and uses. The bundle
//! normally keeps the call as it is written.

mod fragment;
mod matcher;
mod transcriber;

use crate::syntax::extent::{CAPTURE_CLOSE, capture_at};
use crate::syntax::{Kind, Token, TokenCursor, link_brackets};
use matcher::Pattern;
use std::ops::Range;

/// The error for a call whose expansion the bundler cannot work out with certainty.
#[derive(Debug, PartialEq)]
pub struct CannotExpand;

pub struct Macro {
    pub rules: Vec<Rule>,
}

pub struct Rule {
    /// The rule's tokens in the macro's definition, with the `;` after them.
    pub range: Range<usize>,
    pattern: Pattern,
    body: Vec<Token>,
}

pub struct Expansion {
    /// The index of the rule that matched.
    pub rule: usize,
    pub tokens: Vec<Token>,
}

impl Macro {
    /// `rules` is what is inside the definition's brackets.
    pub fn parse(mut rules: TokenCursor) -> Option<Self> {
        let mut parsed = Vec::new();
        while !rules.is_empty() {
            let start = rules.index();
            let pattern = Pattern::parse(rules.eat_any_group()?)?;
            rules.require("=>")?;
            let body = rules.eat_any_group()?.tokens().to_vec();
            rules.eat(";");
            parsed.push(Rule { range: start..rules.index(), pattern, body });
        }
        Some(Self { rules: parsed })
    }

    /// Expands one call. Returns `None` if it is certain that no rule matches. An expansion of more
    /// than `limit` tokens is an error.
    pub fn expand(
        &self,
        arguments: &[Token],
        limit: usize,
    ) -> Result<Option<Expansion>, CannotExpand> {
        for (index, rule) in self.rules.iter().enumerate() {
            if let Some(bindings) = rule.pattern.matches(arguments)? {
                let tokens = transcriber::transcribe(&rule.body, &bindings, limit)?;
                return Ok(Some(Expansion { rule: index, tokens }));
            }
        }
        Ok(None)
    }
}

/// Removes the invisible brackets around captured fragments. They are kept inside macro calls and
/// definitions, where they affect which rule matches.
pub fn as_plain_code(tokens: &[Token]) -> Vec<Token> {
    let (mut cursor, mut plain) = (TokenCursor::new(tokens), Vec::new());
    while let Some(token) = cursor.first() {
        let is_for_macro = token.kind == Kind::Open
            && capture_at(&cursor).is_none()
            && match &plain[..] {
                [.., name, bang] if is_call(name, bang) => true,
                [.., keyword, _, _] => keyword.text == "macro_rules",
                _ => false,
            };
        if is_for_macro {
            plain.extend(cursor.next_tree().iter().flat_map(TokenCursor::tokens));
            continue;
        }
        if capture_at(&cursor).is_none() && token.text != CAPTURE_CLOSE {
            plain.push(*token);
        }
        cursor.next_token();
    }
    link_brackets(&mut plain);
    plain
}

fn is_call(name: &Token, bang: &Token) -> bool {
    bang.text == "!" && name.is_segment()
}
