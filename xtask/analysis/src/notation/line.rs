//! Splits a format file's lines into tokens. Rust's own lexer cannot be used, since it drops
//! comments and stops at `≤` or `\le`.

use gridwalk_format::IntegerType;
use std::collections::HashSet;
use std::ops::Range;

/// No search goes further than this many tokens, so that a very long line takes linear time.
const LONGEST_SEARCH: usize = 200;
/// The operators of several characters. Longer ones come first, since the first match is taken.
const SIGNS: &str =
    r"..= ... === {,} .. =< =! ** <= >= == != <> && || => << >> += -= *= /= %= :: \,";
const KEYWORDS: &str = "in of as where if else while loop for match let const mut break return";
pub const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    Word,
    Quoted,
    /// From `//` or `#` to the end of the line.
    Comment,
    Sign,
}

pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The token's byte offset in the text.
    pub start: usize,
    /// The token's line, counted from 1.
    pub line: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// Splits `text` into tokens. Whitespace and `/* .. */` comments are left out.
pub fn lex(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start, mut line) = (Vec::new(), 0, 1);
    while start < text.len() {
        let (kind, len) = first_token(&text[start..]);
        let text = &text[start..start + len];
        tokens.extend(kind.map(|kind| Token { kind, text, start, line }));
        line += text.matches('\n').count();
        start += len;
    }
    tokens
}

/// The kind and the byte length of the token that `text` starts with. Whitespace and `/* .. */`
/// comments have no kind.
fn first_token(text: &str) -> (Option<Kind>, usize) {
    let first = text.chars().next().unwrap_or_default();
    let run = |from: usize, is_part: fn(char) -> bool| {
        text[from..].find(|c| !is_part(c)).map_or(text.len(), |len| from + len)
    };
    let (kind, len) = match first {
        _ if first.is_whitespace() => return (None, first.len_utf8()),
        _ if text.starts_with("/*") => {
            return (None, text[2..].find("*/").map_or(text.len(), |len| len + 4));
        }
        _ if first == '#' || text.starts_with("//") => (Kind::Comment, run(0, |c| c != '\n')),
        '0'..='9' => (Kind::Number, number_len(text)),
        _ if first == '_' || first.is_alphabetic() => {
            (Kind::Word, run(0, |c| c == '_' || c.is_ascii_digit() || c.is_alphabetic()))
        }
        _ if SUPERSCRIPTS.contains(first) => (Kind::Sign, run(0, |c| SUPERSCRIPTS.contains(c))),
        _ => match (quoted_len(text), SIGNS.split(' ').find(|sign| text.starts_with(sign))) {
            (Some(len), _) => (Kind::Quoted, len),
            (_, Some(sign)) => (Kind::Sign, sign.len()),
            _ if first == '\\' => (Kind::Sign, run(1, |c| c.is_ascii_alphabetic())),
            _ => (Kind::Sign, first.len_utf8()),
        },
    };
    (Some(kind), len)
}

/// The byte length of the number that `text` starts with. It includes every `.` that is followed by
/// a digit, as in `1.000.000`, but no suffix such as `LL`.
fn number_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    if let [b'0', b'x' | b'o' | b'b', ..] = bytes {
        return bytes
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_')
            .count();
    }
    let mut len = 0;
    loop {
        len += match bytes[len..] {
            [b'0'..=b'9' | b'_', ..] | [b'.' | b'e' | b'E', b'0'..=b'9', ..] => 1,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
            _ => return len,
        };
    }
}

fn quoted_len(text: &str) -> Option<usize> {
    let mut chars = text.char_indices();
    let (closing, is_single) = match chars.next()?.1 {
        '"' => ("\"", false),
        '“' | '”' | '„' => ("”“\"", false),
        '\'' | '‘' => ("'’", true),
        _ => return None,
    };
    let mut count = 0;
    while let Some((at, c)) = chars.next() {
        if closing.contains(c) {
            // Single quotes between digits, as in `1'000'000`, separate groups of digits and
            // enclose no text.
            let len = at + c.len_utf8();
            return (!is_single || !text[len..].starts_with(|c: char| c.is_ascii_digit()))
                .then_some(len);
        }
        // A single quote also starts a loop's label, as in `'outer: loop`.
        if count > 0 && is_single && (c == ':' || c.is_whitespace()) {
            return None;
        }
        if c == '\\' {
            chars.next();
        }
        count += 1;
    }
    None
}

/// The words that the file has used so far, apart from its keywords and types.
#[derive(Default)]
pub struct Names {
    pub all: HashSet<String>,
    /// The names that are declared with a type, as in `n: u8` or `(x, y): (u8, u8)`.
    pub declared: HashSet<String>,
    floats: HashSet<String>,
}

impl Names {
    pub fn add(&mut self, tokens: &[Token]) {
        for (index, token) in tokens.iter().enumerate() {
            if is_name(token) {
                self.all.insert(token.text.into());
            }
            let (before, after) =
                (&tokens[index.saturating_sub(LONGEST_SEARCH)..index], &tokens[index + 1..]);
            let after = &after[..after.len().min(LONGEST_SEARCH)];
            match (before, token.text) {
                (_, ":") => self.declare(last_pattern(before), after),
                ([.., keyword, name], "=") if matches!(keyword.text, "let" | "mut") => {
                    let mut value =
                        after.iter().take_while(|token| !matches!(token.text, "," | ";"));
                    if value.any(|token| self.floats.contains(token.text)) {
                        self.floats.insert(name.text.into());
                    }
                }
                _ => {}
            }
        }
    }

    /// Records the names in `pattern` as declared, and notes which are floats. `kind` holds the
    /// tokens after the colon, which start with the pattern's type.
    fn declare(&mut self, pattern: &[Token], kind: &[Token]) {
        match pattern {
            [opening, ..] if opening.text == "(" => {
                let kinds = parts_of_tuple(kind);
                for (index, part) in parts_of_tuple(pattern).into_iter().enumerate() {
                    self.declare(part, kinds.get(index).copied().unwrap_or_default());
                }
            }
            [.., name] if is_name(name) => {
                self.declared.insert(name.text.into());
                let first = kind.iter().find(|token| !matches!(token.text, "[" | "("));
                if first.is_some_and(|token| is_float_type(token.text)) {
                    self.floats.insert(name.text.into());
                }
            }
            _ => {}
        }
    }
}

fn is_name(token: &Token) -> bool {
    token.kind == Kind::Word && !is_number_type(token.text) && !is_keyword(token.text)
}

fn depth_change(token: &Token) -> i32 {
    i32::from(matches!(token.text, "(" | "[")) - i32::from(matches!(token.text, ")" | "]"))
}

/// The name or the tuple that the tokens end with.
fn last_pattern<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut depth = 0;
    for (start, token) in tokens.iter().enumerate().rev() {
        depth += depth_change(token);
        if depth >= 0 {
            return &tokens[start..];
        }
    }
    &[]
}

/// If `tokens` start with a tuple, returns the tokens of each of its parts.
fn parts_of_tuple<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 1, 1);
    if tokens.first().is_none_or(|first| first.text != "(") {
        return parts;
    }
    for (index, token) in tokens.iter().enumerate().skip(1) {
        depth += depth_change(token);
        if depth == 0 || depth == 1 && token.text == "," {
            parts.push(&tokens[start..index]);
            start = index + 1;
        }
        if depth == 0 {
            break;
        }
    }
    parts
}

pub fn is_type(word: &str) -> bool {
    is_number_type(word) || word == "char" || word.starts_with(char::is_uppercase)
}

fn is_number_type(word: &str) -> bool {
    IntegerType::named(word).is_some() || is_float_type(word)
}

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

fn is_float_type(word: &str) -> bool {
    matches!(word, "f32" | "f64")
}

/// The tokens of one line. Methods take the index of a token.
pub struct Line<'a> {
    /// The text that the tokens' positions are in.
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
    pub names: &'a Names,
}

impl<'a> Line<'a> {
    /// The text of the token at `index`, or an empty string past the end of the line.
    pub fn at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The text of the token before `index`, or an empty string at the start of the line.
    pub fn before(&self, index: usize) -> &'a str {
        index.checked_sub(1).map_or("", |index| self.at(index))
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    /// Whether the token at `index` follows the previous token with no whitespace between them.
    pub fn is_joined(&self, index: usize) -> bool {
        let start = self.tokens.get(index).map(|token| token.start);
        index > 0 && start.is_some_and(|start| start == self.tokens[index - 1].end())
    }

    pub fn source(&self, tokens: Range<usize>) -> &'a str {
        match tokens.is_empty() {
            true => "",
            false => &self.text[self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()],
        }
    }

    /// Whether the token at `index` is a number or a name.
    pub fn is_value(&self, index: usize) -> bool {
        self.is(index, Kind::Number) || self.is(index, Kind::Word) && !is_keyword(self.at(index))
    }

    pub fn starts_operand(&self, index: usize) -> bool {
        self.is_value(index) || self.at(index) == "("
    }

    pub fn follows_operand(&self, index: usize) -> bool {
        index > 0 && self.is_value(index - 1) || matches!(self.before(index), ")" | "]")
    }

    /// Searches forward from `start` for one of the tokens `ends`, outside brackets, and returns
    /// its index. The search also stops where the expression ends: at a separator, a comment or an
    /// unmatched closing bracket.
    pub fn end_from(&self, start: usize, ends: &[&str]) -> usize {
        let (mut depth, limit) = (0, self.tokens.len().min(start + LONGEST_SEARCH));
        for index in start..limit {
            let text = self.at(index);
            let is_stop = ends.contains(&text) || matches!(text, "," | ";" | "{" | "}" | "=>");
            if depth == 0 && is_stop || self.is(index, Kind::Comment) {
                return index;
            }
            depth += depth_change(&self.tokens[index]);
            if depth < 0 {
                return index;
            }
        }
        limit
    }

    /// Searches backward from `end` for one of the tokens `wanted`, outside brackets, and returns
    /// its index. If an unmatched opening bracket comes first, returns the index of that bracket.
    pub fn last_before(&self, end: usize, wanted: &[&str]) -> Option<usize> {
        let mut depth = 0;
        for index in (0..end.min(self.tokens.len())).rev().take(LONGEST_SEARCH) {
            if depth == 0 && wanted.contains(&self.at(index)) {
                return Some(index);
            }
            depth -= depth_change(&self.tokens[index]);
            if depth < 0 {
                return Some(index);
            }
        }
        None
    }

    /// Whether the comma-separated item around the token at `index` mentions a float type or a
    /// float variable.
    pub fn is_about_floats(&self, index: usize) -> bool {
        let is_within = |token: &&Token| !matches!(token.text, "," | ";");
        let earlier = self.tokens[..index].iter().rev().take(LONGEST_SEARCH).take_while(is_within);
        let later = self.tokens[index..].iter().take(LONGEST_SEARCH).take_while(is_within);
        let mut words = earlier.chain(later).map(|token| token.text);
        words.any(|word| is_float_type(word) || self.names.floats.contains(word))
    }
}
