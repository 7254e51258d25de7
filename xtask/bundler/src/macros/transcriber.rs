//! Producing a call's expansion, by substituting the captured fragments into the rule's body.

use super::matcher::{Bindings, Capture, Repetition, take_operator, variables_in};
use super::{CannotExpand, fragment};
use crate::syntax::extent::CAPTURE_CLOSE;
use crate::syntax::{Kind, Name, Token, TokenCursor, link_brackets};

pub fn transcribe(
    body: &[Token],
    bindings: &Bindings,
    limit: usize,
) -> Result<Vec<Token>, CannotExpand> {
    let mut transcriber = Transcriber { iterations: vec![bindings], tokens: Vec::new(), limit };
    transcriber.write(TokenCursor::new(body))?;
    link_brackets(&mut transcriber.tokens);
    Ok(transcriber.tokens)
}

struct Transcriber<'a> {
    /// The whole match, and then the current iteration of each repetition that is being written.
    iterations: Vec<&'a Bindings<'a>>,
    tokens: Vec<Token>,
    limit: usize,
}

enum Variable<'a> {
    Captured(&'a Capture<'a>),
    Repeating(&'a Repetition<'a>),
}

impl<'a> Transcriber<'a> {
    fn variable(&self, name: Name) -> Option<Variable<'a>> {
        self.iterations.iter().rev().find_map(|iteration| {
            let capture = iteration.captures.iter().find(|capture| capture.name == name);
            let repetition = || iteration.repetitions.iter().find(|r| r.names.contains(&name));
            capture.map(Variable::Captured).or_else(|| repetition().map(Variable::Repeating))
        })
    }

    fn write(&mut self, mut body: TokenCursor) -> Result<(), CannotExpand> {
        while let Some(token) = body.next_token() {
            if token.text != "$" {
                self.tokens.push(*token);
            } else if let Some(inside) = body.eat_group("(") {
                let (separator, _) = take_operator(&mut body).ok_or(CannotExpand)?;
                self.write_repetition(inside, separator)?;
            } else {
                match body.first().and_then(|name| self.variable(name.name())) {
                    Some(Variable::Captured(capture)) => {
                        self.write_capture(capture, token);
                        body.next_token();
                    }
                    Some(Variable::Repeating(_)) => return Err(CannotExpand),
                    // The bundle is one crate, so `$crate` becomes `crate`.
                    None if body.peek() == "crate" => {}
                    // An unknown metavariable belongs to a macro that this macro defines.
                    None => self.tokens.push(*token),
                }
            }
            if self.tokens.len() > self.limit {
                return Err(CannotExpand);
            }
        }
        Ok(())
    }

    fn write_capture(&mut self, capture: &Capture, dollar: &Token) {
        // A fragment that an outer macro captured and passed on has its brackets already.
        let is_enclosed = |bracket: &str| {
            let first = capture.tokens.first();
            first.is_some_and(|t| t.text == bracket && t.tree_len as usize == capture.tokens.len())
        };
        match fragment::bracket_for(capture.specifier) {
            Some(bracket) if !is_enclosed(bracket) => {
                self.tokens.push(Token { kind: Kind::Open, text: bracket, ..*dollar });
                self.tokens.extend_from_slice(capture.tokens);
                self.tokens.push(Token { kind: Kind::Close, text: CAPTURE_CLOSE, ..*dollar });
            }
            _ => self.tokens.extend_from_slice(capture.tokens),
        }
    }

    fn write_repetition(
        &mut self,
        inside: TokenCursor,
        separator: Option<&Token>,
    ) -> Result<(), CannotExpand> {
        let mut repetitions: Vec<&Repetition> = Vec::new();
        for name in variables_in(inside) {
            if let Some(Variable::Repeating(repetition)) = self.variable(name)
                && !repetitions.iter().any(|known| std::ptr::eq(*known, repetition))
            {
                repetitions.push(repetition);
            }
        }
        let count = repetitions.first().ok_or(CannotExpand)?.iterations.len();
        let outer = self.iterations.len();
        for iteration in 0..count {
            if iteration > 0 {
                self.tokens.extend(separator);
            }
            for repetition in &repetitions {
                self.iterations.push(repetition.iterations.get(iteration).ok_or(CannotExpand)?);
            }
            self.write(inside)?;
            self.iterations.truncate(outer);
        }
        Ok(())
    }
}
