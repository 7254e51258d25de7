//! Parsing an expression, or a list of them, from the front of some tokens.

use super::{Expr, Function, Gap, Kind, Name, Operator, Token};

/// An expression is cut off after this many operands, which bounds both the time and the depth of recursion.
const MOST_OPERANDS: usize = 64;
const LONGEST_LIST: usize = 32;

/// The longest expression that the tokens start with, and how many tokens it takes.
pub fn parse_expr(tokens: &[Token]) -> Option<(Expr, usize)> {
    let mut parser = Parser::new(tokens);
    Some((parser.sum()?, parser.at))
}

/// One variable with its subscripts, and how many tokens it takes.
pub fn parse_name(tokens: &[Token]) -> Option<(Name, usize)> {
    let mut parser = Parser::new(tokens);
    Some((parser.name()?, parser.at))
}

/// Each list of variables that the tokens start with, shortest first, and how many tokens it takes. Its items are
/// separated by commas, "and" or blanks. An item may also be a tuple, a variable in bars, or dots.
pub fn parse_lists(tokens: &[Token]) -> Vec<(Vec<Expr>, usize)> {
    let (mut lists, mut items, mut at) = (Vec::new(), Vec::new(), 0);
    while items.len() < LONGEST_LIST {
        let mut parser = Parser::new(&tokens[at..]);
        let Some(item) = parser.operand() else { break };
        let is_variable = |item: &Expr| matches!(item, Expr::Variable(_) | Expr::Dots);
        let is_listable = match &item {
            Expr::Tuple(parts) | Expr::Call(Function::Bars, parts) => parts.iter().all(is_variable),
            Expr::Dots => !items.is_empty(),
            _ => is_variable(&item),
        };
        at += parser.at;
        let next = tokens.get(at);
        // The `i` of "the i-th" is an ordinal, and not an item of the list.
        let is_ordinal = next.is_some_and(|next| next.word() == Some("th"));
        if !is_listable || is_ordinal {
            break;
        }
        items.push(item);
        lists.push((items.clone(), at));
        // The list ends after `a_1, …, a_n`, even if another name follows.
        if is_complete_list(&items, &tokens[at..]) {
            break;
        }
        at += usize::from(next.is_some_and(|next| next.is_sign(',')));
        at += usize::from(tokens.get(at).is_some_and(|t| matches!(t.word(), Some("and" | "と"))));
    }
    lists
}

/// Whether the items have come to the end of `a_1, …, a_n`, and no further item of that list is next.
fn is_complete_list(items: &[Expr], after: &[Token]) -> bool {
    let (true, Some(Expr::Variable(last))) = (items.contains(&Expr::Dots), items.last()) else {
        return false;
    };
    let next = after.iter().find(|token| !token.is_sign(',') && token.word() != Some("and"));
    !next.is_some_and(|next| next.kind == Kind::Name(last.letters.clone()))
}

struct Parser<'t> {
    tokens: &'t [Token],
    at: usize,
    operands_left: usize,
}

impl<'t> Parser<'t> {
    fn new(tokens: &'t [Token]) -> Self {
        Self { tokens, at: 0, operands_left: MOST_OPERANDS }
    }

    fn peek(&self) -> Option<&'t Kind> {
        self.tokens.get(self.at).map(|token| &token.kind)
    }

    fn eat(&mut self, sign: char) -> bool {
        let is_there = self.peek() == Some(&Kind::Sign(sign));
        self.at += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, sign: char) -> Option<()> {
        self.eat(sign).then_some(())
    }

    /// Runs `parse`, and goes back to the starting position if it fails.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let parsed = parse(self);
        if parsed.is_none() {
            self.at = start;
        }
        parsed
    }

    fn sum(&mut self) -> Option<Expr> {
        let mut sum = self.product()?;
        let next_term = |parser: &mut Self| {
            let operator = match parser.peek()? {
                Kind::Sign('+') => Operator::Add,
                Kind::Sign('-') => Operator::Subtract,
                _ => return None,
            };
            parser.at += 1;
            Some((operator, parser.product()?))
        };
        while let Some((operator, term)) = self.attempt(next_term) {
            sum = match (&sum, operator) {
                // `a_1 + a_2 + … + a_n` is the total of a list.
                (Expr::Binary(Operator::Add, before, dots), Operator::Add)
                    if **dots == Expr::Dots =>
                {
                    let last_shown = match &**before {
                        Expr::Binary(Operator::Add, _, last) => last,
                        only => only,
                    };
                    Expr::Call(Function::Sum, vec![last_shown.generalised(&term, &mut Vec::new())?])
                }
                _ => sum.with(operator, term),
            };
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Expr> {
        let is_negative = self.eat('-');
        let mut product = self.power()?;
        let next_factor = |parser: &mut Self| {
            let next = parser.tokens.get(parser.at)?;
            let (operator, signs) = match next.kind {
                Kind::Sign('*') => (Operator::Multiply, 1),
                Kind::Sign('/') => (Operator::Divide, 1),
                Kind::Sign('%') => (Operator::Remainder, 1),
                Kind::Name(_) | Kind::Sign('(') if next.gap < Gap::Wide => (Operator::Multiply, 0),
                _ => return None,
            };
            parser.at += signs;
            let factor = parser.power().filter(|factor| !matches!(factor, Expr::Tuple(_)))?;
            Some((operator, factor))
        };
        while product != Expr::Dots
            && let Some((operator, factor)) = self.attempt(next_factor)
        {
            product = product.with(operator, factor);
        }
        Some(if is_negative { product.negated() } else { product })
    }

    fn power(&mut self) -> Option<Expr> {
        let base = self.operand()?;
        let Some(Kind::Superscript(tokens)) = self.peek() else { return Some(base) };
        self.at += 1;
        let [exponent] = self.items_of(tokens)?.try_into().ok()?;
        Some(base.with(Operator::Power, exponent))
    }

    fn operand(&mut self) -> Option<Expr> {
        self.operands_left = self.operands_left.checked_sub(1)?;
        let kind = self.peek()?;
        if let Kind::Name(letters) = kind
            && !self.is_at_function(letters)
        {
            return self.name().map(Expr::Variable);
        }
        self.at += 1;
        match kind {
            Kind::Number(digits) => Some(match digits.parse() {
                Ok(number) => Expr::Integer(number),
                Err(_) => Expr::Decimal(digits.parse().ok()?),
            }),
            Kind::Literal(text) => Some(Expr::Text(text.clone())),
            Kind::Dots => Some(Expr::Dots),
            Kind::Name(name) | Kind::Word(name) if name == "min" || name == "max" => {
                let function = if name == "min" { Function::Min } else { Function::Max };
                let closing = if self.eat('{') {
                    '}'
                } else {
                    self.expect('(')?;
                    ')'
                };
                let arguments = self.items_before(closing)?;
                (arguments.len() > 1).then_some(Expr::Call(function, arguments))
            }
            Kind::Sign('(') => {
                let mut items = self.items_before(')')?;
                if items.len() == 1 { items.pop() } else { Some(Expr::Tuple(items)) }
            }
            Kind::Sign('{') => Some(Expr::Call(Function::Set, self.items_before('}')?)),
            Kind::Sign('|') => self.bracketed(Function::Bars, '|'),
            Kind::Sign('⌊') => self.bracketed(Function::Floor, '⌋'),
            Kind::Sign('⌈') => self.bracketed(Function::Ceiling, '⌉'),
            Kind::Sign('∑') => self.written_sum(),
            _ => None,
        }
    }

    /// Parses the limits and the summand after a `∑`. Returns `None` unless the sum starts at the index 0 or 1.
    fn written_sum(&mut self) -> Option<Expr> {
        let mut last = None;
        while let Some(kind @ (Kind::Subscript(tokens) | Kind::Superscript(tokens))) = self.peek() {
            self.at += 1;
            match (kind, &tokens[..]) {
                (Kind::Superscript(_), _) => last = self.items_of(tokens)?.pop(),
                (_, [_index]) => {}
                (_, [_index, _equals, Token { kind: Kind::Number(first), .. }])
                    if first == "0" || first == "1" => {}
                _ => return None,
            }
        }
        let mut arguments = vec![self.product()?];
        arguments.extend(last);
        Some(Expr::Call(Function::Sum, arguments))
    }

    /// Whether the name is `min` or `max` and is followed by arguments. Otherwise it is a variable, as in `max_x`.
    fn is_at_function(&self, name: &str) -> bool {
        let has_arguments =
            self.tokens.get(self.at + 1).is_some_and(|next| next.is_sign('(') || next.is_sign('{'));
        (name == "min" || name == "max") && has_arguments
    }

    fn bracketed(&mut self, function: Function, closing: char) -> Option<Expr> {
        let inner = self.sum()?;
        self.expect(closing)?;
        Some(Expr::Call(function, vec![inner]))
    }

    fn items(&mut self) -> Option<Vec<Expr>> {
        let mut items = vec![self.sum()?];
        while self.eat(',') {
            items.push(self.sum()?);
        }
        Some(items)
    }

    fn items_before(&mut self, closing: char) -> Option<Vec<Expr>> {
        let items = self.items()?;
        self.expect(closing)?;
        Some(items)
    }

    /// The expressions that make up a subscript or a superscript.
    fn items_of(&mut self, tokens: &[Token]) -> Option<Vec<Expr>> {
        let mut inner = Parser { tokens, at: 0, operands_left: self.operands_left };
        let items = inner.items();
        self.operands_left = inner.operands_left;
        items.filter(|_| inner.at == tokens.len())
    }

    fn is_at_index_in_brackets(&self) -> bool {
        let [_opening, index, closing, ..] = &self.tokens[self.at..] else { return false };
        index.kind == Kind::Name("i".into()) && closing.is_sign(')')
    }

    fn name(&mut self) -> Option<Name> {
        let Kind::Name(letters) = self.peek()? else { return None };
        let mut name = Name::plain(letters);
        self.at += 1;
        loop {
            match self.tokens.get(self.at) {
                Some(Token { kind: Kind::Sign('\''), .. }) => name.letters.push('\''),
                Some(Token { kind: Kind::Subscript(tokens), .. }) => {
                    name.subscripts.extend(self.items_of(tokens)?);
                }
                Some(Token { kind: Kind::Sign('['), gap: Gap::None }) => {
                    self.at += 1;
                    name.subscripts.extend(self.items_before(']')?);
                    continue;
                }
                // Some authors write `p(i)` for `p_i`.
                Some(Token { kind: Kind::Sign('('), gap: Gap::None })
                    if self.is_at_index_in_brackets() =>
                {
                    name.subscripts.push(Name::any_index());
                    self.at += 2;
                }
                _ => return Some(name),
            }
            self.at += 1;
        }
    }
}
