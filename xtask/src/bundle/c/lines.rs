//! Splitting C and C++ into lines, and telling code from comments and literals. No directive is
//! interpreted here, since that is left to the compiler.

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Code,
    Comment,
    Literal,
    /// A backslash and a line break, which join two lines.
    Splice,
}

/// A line as the preprocessor sees it. A comment, a raw string or a backslash at the end can make
/// it span several lines of the file.
pub struct Line<'a> {
    /// The whole line, with its final line break.
    pub text: &'a str,
    pub pieces: Vec<(Kind, &'a str)>,
}

impl<'a> Line<'a> {
    /// The first line of `text`.
    pub fn first_of(text: &'a str) -> Self {
        let (mut pieces, mut code_start, mut at) = (Vec::new(), 0, 0);
        while at < text.len() {
            let (kind, len) = token(&text[at..]);
            if kind != Kind::Code {
                pieces.extend([(Kind::Code, &text[code_start..at]), (kind, &text[at..at + len])]);
                code_start = at + len;
            }
            at += len;
            if kind == Kind::Code && text.as_bytes()[at - 1] == b'\n' {
                break;
            }
        }
        pieces.push((Kind::Code, &text[code_start..at]));
        Self { text: &text[..at], pieces }
    }

    pub fn all_of(mut text: &'a str) -> Vec<Self> {
        let mut lines = Vec::new();
        while !text.is_empty() {
            let line = Self::first_of(text);
            text = &text[line.text.len()..];
            lines.push(line);
        }
        lines
    }

    /// How many lines of the file this line spans.
    pub fn line_count(&self) -> usize {
        self.text.matches('\n').count()
    }

    /// The line with a space for each comment, and without the backslashes that join its parts.
    pub fn without_comments(&self) -> String {
        let text = |&(kind, text): &(Kind, &'a str)| match kind {
            Kind::Code | Kind::Literal => text,
            Kind::Comment => " ",
            Kind::Splice => "",
        };
        self.pieces.iter().map(text).collect()
    }

    /// If the line is a directive, the text after its `#`, without comments.
    pub fn directive(&self) -> Option<String> {
        Some(self.without_comments().trim().strip_prefix('#')?.trim_start().into())
    }

    /// Whether the line has the type `long`, and not as a part of `long long` or `long double`.
    pub fn has_plain_long(&self) -> bool {
        const IN_A_TYPE: [&str; 7] =
            ["long", "double", "int", "unsigned", "signed", "const", "volatile"];
        if !self.text.contains("long") {
            return false;
        }
        let code =
            self.pieces.iter().filter(|(kind, _)| *kind == Kind::Code).map(|(_, text)| *text);
        let mut between_punctuation =
            code.flat_map(|code| code.split(|c: char| !is_in_word(c) && !c.is_whitespace()));
        between_punctuation.any(|text| {
            let words = Vec::from_iter(text.split_whitespace());
            words.split(|word| !IN_A_TYPE.contains(word)).any(|name| {
                name.iter().filter(|&&word| word == "long").count() == 1
                    && !name.contains(&"double")
            })
        })
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$' || !c.is_ascii()
}

/// The kind and the length of the token that `text` starts with.
fn token(text: &str) -> (Kind, usize) {
    match text.as_bytes() {
        [b'\\', b'\n', ..] => (Kind::Splice, 2),
        [b'/', b'*', ..] => (Kind::Comment, text[2..].find("*/").map_or(text.len(), |end| end + 4)),
        [b'/', b'/', ..] => {
            let mut ends = text.match_indices('\n').map(|(end, _)| end);
            (Kind::Comment, ends.find(|&end| !text[..end].ends_with('\\')).unwrap_or(text.len()))
        }
        [quote @ (b'"' | b'\''), ..] => (Kind::Literal, quoted_len(text.as_bytes(), *quote)),
        // An apostrophe in a number, as in 1'000, starts no literal.
        [b'0'..=b'9', ..] => {
            (Kind::Code, text.find(|c| !is_in_word(c) && c != '\'').unwrap_or(text.len()))
        }
        _ => match text.find(|c| !is_in_word(c)).unwrap_or(text.len()) {
            0 => (Kind::Code, 1),
            word => {
                raw_string_len(text, word).map_or((Kind::Code, word), |len| (Kind::Literal, len))
            }
        },
    }
}

/// A literal that is not closed, such as the apostrophe in `#error don't`, ends with its line.
fn quoted_len(bytes: &[u8], quote: u8) -> usize {
    let mut at = 1;
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += 2,
            b'\n' => return at,
            byte if byte == quote => return at + 1,
            _ => at += 1,
        }
    }
    bytes.len()
}

/// The length of the raw string that `text` starts with, if its first `word` bytes are a prefix
/// such as `R`.
fn raw_string_len(text: &str, word: usize) -> Option<usize> {
    const LONGEST_DELIMITER: usize = 16;
    let rest = text[word..].strip_prefix('"')?;
    if !["R", "LR", "uR", "UR", "u8R"].contains(&&text[..word]) {
        return None;
    }
    let delimiter =
        &rest[..rest.bytes().take(LONGEST_DELIMITER + 1).position(|byte| byte == b'(')?];
    let closing = format!("){delimiter}\"");
    Some(rest.find(&closing).map_or(text.len(), |end| word + 1 + end + closing.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_directive_is_found_only_outside_comments_and_literals() {
        for (source, expected) in [
            ("#a\n/*\n#b\n*/ # c // d\n", "a|c"),
            ("s = R\"x(\n#a\n)\"\n#b\n)x\";\n#c", "c"),
            ("// a \\\n#b\n#c \\\nd", "c d"),
            ("n = 1'000; /* '\n#a\n*/\nc = '\"'; /*\n#b\n*/\n#c", "c"),
            ("#error don't\n#a\ns = \"\\\"/*\"; VAR\"(\";\n#é", "error don't|a|é"),
        ] {
            let found = Vec::from_iter(Line::all_of(source).iter().filter_map(Line::directive));
            assert_eq!(found.join("|"), expected, "{source}");
        }
    }

    #[test]
    fn a_long_is_plain_unless_its_type_has_a_second_long_or_a_double() {
        let has_plain_long = |source| Line::first_of(source).has_plain_long();
        for source in ["long a;", "vector<unsigned long>", "long long f(long int x)"] {
            assert!(has_plain_long(source), "{source}");
        }
        for source in
            ["long long a; // long", "long double along;", "long unsigned long", "\"long\""]
        {
            assert!(!has_plain_long(source), "{source}");
        }
    }
}
