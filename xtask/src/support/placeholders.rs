//! Finding and filling placeholders such as `{name}` and `{{name}}`.

#[derive(Clone, Copy)]
pub enum Braces {
    /// `{name}`, made of lower-case letters, as used in commands and in patterns for names. A
    /// shell's `${name}` is not a placeholder.
    Single,
    /// `{{name}}`, as used in the contents of files, where single braces are common.
    Double,
}

pub enum Piece<'a> {
    Text(&'a str),
    Placeholder(&'a str),
}

impl Braces {
    fn marks(self) -> [&'static str; 2] {
        match self {
            Self::Single => ["{", "}"],
            Self::Double => ["{{", "}}"],
        }
    }

    /// The name of the placeholder that starts at `text[start]`, if one does.
    fn name_at(self, text: &str, start: usize) -> Option<&str> {
        let [open, close] = self.marks();
        let rest = text[start..].strip_prefix(open)?;
        let len = match self {
            Self::Single if text[..start].ends_with('$') => return None,
            Self::Single => rest.find(|c: char| !c.is_ascii_lowercase())?,
            Self::Double => {
                rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c))?
            }
        };
        (len > 0 && rest[len..].starts_with(close)).then(|| &rest[..len])
    }

    pub fn split(self, text: &str) -> Vec<Piece<'_>> {
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (start, _) in text.match_indices('{') {
            if let Some(name) = self.name_at(text, start) {
                pieces.extend([Piece::Text(&text[done..start]), Piece::Placeholder(name)]);
                done = start + name.len() + 2 * self.marks()[0].len();
            }
        }
        pieces.push(Piece::Text(&text[done..]));
        pieces
    }

    /// Replaces each placeholder in `text` by its value. The result is returned in parts, so that a
    /// caller can check the total size before joining them.
    ///
    /// A placeholder with no value stays as it is. Placeholders inside a value are not replaced.
    pub fn fill<'a>(
        self,
        text: &'a str,
        mut value_of: impl FnMut(&str) -> Option<&'a str>,
    ) -> Vec<&'a str> {
        let ([open, close], mut parts) = (self.marks(), Vec::new());
        for piece in self.split(text) {
            match piece {
                Piece::Text(text) => parts.push(text),
                Piece::Placeholder(name) => match value_of(name) {
                    Some(value) => parts.push(value),
                    None => parts.extend([open, name, close]),
                },
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::Braces::{Double, Single};

    #[test]
    fn only_known_placeholders_are_filled_and_only_once() {
        let value_of = |name: &str| (name == "a").then_some("{{a}}");
        assert_eq!(Single.fill("{a} ${a} {b} {} {a", value_of).concat(), "{{a}} ${a} {b} {} {a");
        assert_eq!(Double.fill("{{{a}}, 1} {a} {{b}}", value_of).concat(), "{{{a}}, 1} {a} {{b}}");
        assert_eq!(Double.fill("x[] = {{{a}}};", |_| Some("7")).concat(), "x[] = {7};");
    }
}
