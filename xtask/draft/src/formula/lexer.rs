//! Cutting prose and TeX into tokens.

use super::tex::{Command, command, kind_of_sign, raised_digit};
use super::{Gap, Kind, Relation, Token};

/// Subscripts and fractions are read to this depth. Anything deeper becomes a token that no formula can hold.
const MOST_NESTING: usize = 8;
/// Quotation marks around longer text are taken for punctuation.
const LONGEST_QUOTED: usize = 24;

/// A stretch of a sentence that is all of one kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    Prose(String),
    Tex(String),
    /// Text in a typewriter font.
    Code(String),
    Picture,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Prose,
    Tex,
}

pub fn tokenize(spans: &[Span]) -> Vec<Token> {
    let mut lexer = Lexer::at_depth(0);
    for span in spans {
        match span {
            Span::Prose(text) => lexer.read(&Vec::from_iter(text.chars()), Mode::Prose),
            Span::Tex(text) => lexer.read(&Vec::from_iter(text.chars()), Mode::Tex),
            Span::Code(text) => lexer.push(Kind::Literal(unquoted(text).into())),
            Span::Picture => lexer.push(Kind::Picture),
        }
    }
    lexer.tokens
}

/// Authors often put a verb or a noun in the wrong number, so wordings are matched without a final "s".
pub fn stem(word: &str) -> String {
    let mut word = word.to_lowercase();
    if word.len() > 3 && word.ends_with('s') && !word.ends_with("ss") {
        word.pop();
    }
    word
}

fn unquoted(code: &str) -> &str {
    let trimmed = if code.trim().is_empty() { code } else { code.trim() };
    let inner = ['"', '\''].iter().find_map(|&mark| trimmed.strip_prefix(mark)?.strip_suffix(mark));
    inner.filter(|inner| !inner.is_empty()).unwrap_or(trimmed)
}

fn closing_mark(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' => Some('”'),
        '‘' => Some('’'),
        '«' => Some('»'),
        _ => None,
    }
}

/// Whether the character belongs to a script, such as Japanese, that leaves no blank between words.
fn is_a_word_alone(letter: char) -> bool {
    letter >= '\u{3040}' && letter.is_alphabetic()
}

fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() && !is_a_word_alone(letter)
}

fn count_while(text: &[char], test: impl Fn(char) -> bool) -> usize {
    text.iter().take_while(|&&letter| test(letter)).count()
}

fn starts_with(text: &[char], prefix: &str) -> bool {
    text.iter().copied().take(prefix.chars().count()).eq(prefix.chars())
}

/// Splits off the argument of a command or a subscript, which is a group in braces or else one symbol.
fn split_argument(text: &[char]) -> (&[char], &[char]) {
    let text = &text[count_while(text, char::is_whitespace)..];
    let len = match text {
        [] => 0,
        ['{', inner @ ..] => {
            let end = end_of_group(inner);
            return (&inner[..end], inner.get(end + 1..).unwrap_or_default());
        }
        // TeX would take only the first digit of `10^18`, but no author means that.
        [digit, ..] if digit.is_ascii_digit() => count_while(text, |c| c.is_ascii_digit()),
        ['-', digits @ ..] => 1 + count_while(digits, |c| c.is_ascii_digit()),
        ['\\', name @ ..] => {
            let len = 1 + count_while(name, |c| c.is_ascii_alphabetic());
            match &text[len..] {
                ['{', inner @ ..] => text.len().min(len + end_of_group(inner) + 2),
                _ => len,
            }
        }
        _ => 1,
    };
    text.split_at(len)
}

/// The position of the brace that closes the group which `text` is in, or else the length of `text`.
fn end_of_group(text: &[char]) -> usize {
    let mut depth = 0;
    for (at, &sign) in text.iter().enumerate() {
        match sign {
            _ if at > 0 && text[at - 1] == '\\' => {}
            '{' => depth += 1,
            '}' if depth == 0 => return at,
            '}' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

/// Splits off a number, and drops what separates its thousands.
fn split_number(text: &[char]) -> (String, &[char]) {
    let is_digit = |c: char| c.is_ascii_digit();
    let (digits, mut rest) = text.split_at(count_while(text, is_digit));
    let mut number = String::from_iter(digits);
    let separators = ["\\,", "\\ ", "\\;", "{,}", " ", "\u{2009}", "\u{202f}", "\u{a0}", "~", ","];
    while digits.len() <= 3
        && let Some(separator) = separators.iter().find(|separator| starts_with(rest, separator))
    {
        let after = &rest[separator.chars().count()..];
        let after = &after[count_while(after, |c| c == ' ')..];
        // `1,100` may be a list of two numbers, but `1,000` cannot be.
        let may_be_a_list =
            *separator == "," && !starts_with(after, "000") && !starts_with(after, "999");
        if count_while(after, is_digit) != 3 || may_be_a_list {
            break;
        }
        number.extend(&after[..3]);
        rest = &after[3..];
    }
    if let ['.', decimals @ ..] = rest
        && let len @ 1.. = count_while(decimals, is_digit)
    {
        number.extend(&rest[..=len]);
        rest = &decimals[len..];
    }
    (number, rest)
}

struct Lexer {
    tokens: Vec<Token>,
    /// The gap before the next token.
    gap: Gap,
    depth: usize,
}

impl Lexer {
    fn at_depth(depth: usize) -> Self {
        Self { tokens: Vec::new(), gap: Gap::Wide, depth }
    }

    fn push(&mut self, kind: Kind) {
        self.tokens.push(Token { kind, gap: self.gap });
        self.gap = Gap::None;
    }

    fn leave_gap(&mut self, mode: Mode) {
        if mode == Mode::Prose {
            self.gap = Gap::Wide;
        } else if self.gap == Gap::None {
            self.gap = Gap::Thin;
        }
    }

    fn nested(&self, text: &[char], mode: Mode) -> Vec<Token> {
        let mut inner = Self::at_depth(self.depth + 1);
        if inner.depth > MOST_NESTING {
            inner.push(Kind::Picture);
        } else {
            inner.read(text, mode);
        }
        inner.tokens
    }

    /// Adds the tokens of an argument, as if they stood in its place.
    fn splice(&mut self, text: &[char], mode: Mode) {
        let mut tokens = self.nested(text, mode).into_iter();
        if let Some(first) = tokens.next() {
            self.push(first.kind);
        }
        self.tokens.extend(tokens);
    }

    fn read(&mut self, mut text: &[char], mode: Mode) {
        while !text.is_empty() {
            text = self.read_token(text, mode);
        }
    }

    /// Reads at least one character, and returns the rest.
    fn read_token<'t>(&mut self, text: &'t [char], mode: Mode) -> &'t [char] {
        let (first, rest) = (text[0], &text[1..]);
        match first {
            '\u{200b}' | '\u{2060}' | '\u{feff}' => rest,
            _ if first.is_whitespace() || first == '~' => {
                self.leave_gap(mode);
                rest
            }
            '0'..='9' => {
                let (number, rest) = split_number(text);
                match self.tokens.last_mut() {
                    // The thousands may be in a formula of their own, as in `$1$ $000$`.
                    Some(Token { kind: Kind::Number(before), .. }) if number == "000" => {
                        *before += "000"
                    }
                    _ => self.push(Kind::Number(number)),
                }
                rest
            }
            _ if is_a_word_alone(first) => {
                self.push(Kind::Word(first.into()));
                self.gap = Gap::Wide;
                rest
            }
            _ if is_letter(first) && mode == Mode::Prose => self.read_word(text),
            _ if is_letter(first) => {
                let letters = count_while(text, is_letter);
                let len = letters + count_while(&text[letters..], |c| c.is_ascii_digit());
                self.push(Kind::Name(text[..len].iter().collect()));
                &text[len..]
            }
            '\\' => self.read_command(rest),
            '_' | '^' => {
                let (argument, rest) = split_argument(rest);
                let tokens = self.nested(argument, Mode::Tex);
                let script = if first == '_' { Kind::Subscript } else { Kind::Superscript };
                self.push(script(tokens));
                rest
            }
            _ if raised_digit(first).is_some() => {
                let digits = String::from_iter(text.iter().map_while(|&sign| raised_digit(sign)));
                let rest = &text[digits.len()..];
                let exponent = Token { kind: Kind::Number(digits), gap: Gap::None };
                self.push(Kind::Superscript(vec![exponent]));
                rest
            }
            // In TeX, braces only group.
            '{' | '}' if mode == Mode::Tex => rest,
            '.' | '·' | '・' if rest.first() == Some(&first) => {
                self.push(Kind::Dots);
                &text[count_while(text, |sign| sign == first)..]
            }
            '<' | '>' | '!' if rest.first() == Some(&'=') => {
                self.push(Kind::Relation(match first {
                    '<' => Relation::AtMost,
                    '>' => Relation::AtLeast,
                    _ => Relation::Unequal,
                }));
                &rest[1..]
            }
            // The plural of a variable, as in "all a_i-s".
            '-' if mode == Mode::Prose
                && self.gap == Gap::None
                && rest.first() == Some(&'s')
                && count_while(rest, is_letter) == 1 =>
            {
                &rest[1..]
            }
            '-' | '‐' if mode == Mode::Prose && self.is_hyphen(rest) => {
                self.gap = Gap::Wide;
                rest
            }
            '"' | '\'' | '“' | '”' | '‘' | '’' | '«' | '»' if mode == Mode::Prose => {
                self.read_quoted(first, rest)
            }
            _ => {
                self.push(kind_of_sign(first));
                rest
            }
        }
    }

    /// Whether a `-` before `rest` joins two words, as in "non-empty" or "i-th". That of "a-z" does not.
    fn is_hyphen(&self, rest: &[char]) -> bool {
        self.gap == Gap::None && count_while(rest, is_letter) > 1
    }

    fn read_word<'t>(&mut self, text: &'t [char]) -> &'t [char] {
        for (abbreviation, words) in [("i.e.", "that is"), ("i. e.", "that is"), ("e.g.", "say")] {
            if starts_with(text, abbreviation) {
                self.splice(&Vec::from_iter(words.chars()), Mode::Prose);
                return &text[abbreviation.len()..];
            }
        }
        let (letters, rest) = text.split_at(count_while(text, is_letter));
        let word = String::from_iter(letters);
        let after = &rest[count_while(rest, char::is_whitespace)..];
        if let ['\'' | '’', ending @ ..] = rest
            && let len @ 1..=2 = count_while(ending, is_letter)
        {
            self.push_contraction(&word.to_lowercase(), &String::from_iter(&ending[..len]));
            return &ending[len..];
        }
        let is_relation = |kind: &Kind| matches!(kind, Kind::Relation(_));
        let touches_relation = rest.first().is_some_and(|&sign| is_relation(&kind_of_sign(sign)))
            || self.gap == Gap::None && self.tokens.last().is_some_and(|t| is_relation(&t.kind));
        let is_article = match word.to_lowercase().as_str() {
            "the" | "an" => true,
            // "A is an integer" speaks of a variable.
            "a" => {
                let starts_a_phrase = after.first().is_none_or(|&next| {
                    next.is_alphanumeric() && !is_a_word_alone(next) || closing_mark(next).is_some()
                });
                let is_a_subject = ["is ", "and ", "are ", "or "].map(|w| starts_with(after, w));
                after.len() < rest.len() && starts_a_phrase && !is_a_subject.contains(&true)
            }
            _ => false,
        };
        // Articles are left out, since authors often do so too.
        if !is_article {
            let is_name = letters.len() == 1 || touches_relation || rest.first() == Some(&'_');
            self.push(if is_name { Kind::Name(word) } else { Kind::Word(stem(&word)) });
        }
        rest
    }

    /// Spells "doesn't" and "it's" out. The "'s" of a possessive is dropped.
    fn push_contraction(&mut self, word: &str, ending: &str) {
        let (first, second) = match (word, ending) {
            ("won", "t") => ("will", Some("not")),
            ("can", "t") => ("can", Some("not")),
            (_, "t") => (word.strip_suffix('n').unwrap_or(word), Some("not")),
            ("it" | "there" | "that", "s") => (word, Some("is")),
            (_, "re") => (word, Some("are")),
            (_, "ll") => (word, Some("will")),
            _ => (word, None),
        };
        for word in [first].into_iter().chain(second) {
            self.push(Kind::Word(stem(word)));
            self.gap = Gap::Wide;
        }
    }

    /// Short text in quotation marks is a literal. Any other quotation mark is dropped.
    fn read_quoted<'t>(&mut self, mark: char, rest: &'t [char]) -> &'t [char] {
        let follows_a_token = self.gap == Gap::None
            && self.tokens.last().is_some_and(|last| !matches!(last.kind, Kind::Sign(_)));
        if follows_a_token {
            let is_plural = rest.first() == Some(&'s') && count_while(rest, is_letter) == 1;
            return if is_plural { &rest[1..] } else { rest };
        }
        // The quoted text is never empty, so its first character may be a quotation mark itself.
        let mut candidates = rest.iter().enumerate().take(LONGEST_QUOTED).skip(1);
        match candidates.find(|(_, sign)| Some(**sign) == closing_mark(mark)) {
            Some((end, _)) => {
                self.push(Kind::Literal(rest[..end].iter().collect()));
                &rest[end + 1..]
            }
            None => rest,
        }
    }

    /// `text` starts after the backslash.
    fn read_command<'t>(&mut self, text: &'t [char]) -> &'t [char] {
        let len = count_while(text, |c| c.is_ascii_alphabetic()).max(1).min(text.len());
        let (name, rest) = text.split_at(len);
        // Only a command that takes its argument may look for it, since that can take the rest of the text.
        match command(&String::from_iter(name)) {
            Command::Token(kind) => self.push(kind),
            Command::Space => self.leave_gap(Mode::Tex),
            Command::Looks => {}
            Command::LooksWithArgument => return split_argument(rest).1,
            Command::Not => match &rest[count_while(rest, char::is_whitespace)..] {
                ['=', rest @ ..] | ['{', '=', '}', rest @ ..] => {
                    self.push(Kind::Relation(Relation::Unequal));
                    return rest;
                }
                _ => self.push(Kind::Word("not".into())),
            },
            Command::Fraction => {
                let (dividend, rest) = split_argument(rest);
                let (divisor, rest) = split_argument(rest);
                self.push(Kind::Sign('('));
                self.push_bracketed(dividend);
                self.push(Kind::Sign('/'));
                self.push_bracketed(divisor);
                self.push(Kind::Sign(')'));
                return rest;
            }
            Command::Text => {
                let (argument, rest) = split_argument(rest);
                let is_one_word = argument.iter().all(|sign| !sign.is_whitespace());
                let is_prose =
                    !is_one_word || ["and", "or"].contains(&&*String::from_iter(argument));
                self.splice(argument, if is_prose { Mode::Prose } else { Mode::Tex });
                return rest;
            }
            Command::Typewriter => {
                // `{\tt abc}` reaches to the end of its group.
                let is_a_switch = name == ['t', 't'] && rest.first() != Some(&'{');
                let (literal, rest) = if is_a_switch {
                    rest.split_at(end_of_group(rest))
                } else {
                    split_argument(rest)
                };
                let literal = String::from_iter(literal.iter().filter(|&&sign| sign != '\\'));
                self.push(Kind::Literal(unquoted(&literal).into()));
                return rest;
            }
        }
        rest
    }

    fn push_bracketed(&mut self, text: &[char]) {
        self.push(Kind::Sign('('));
        self.splice(text, Mode::Tex);
        self.push(Kind::Sign(')'));
    }
}
