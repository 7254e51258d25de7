//! Finding the class names that `javac` and `java` need. They are read from the source, because a
//! contestant's file may have any name.

use crate::support::console;
use itertools::Itertools;

#[derive(Debug, Default, PartialEq)]
pub struct Classes {
    /// The file's public class. `javac` requires the file to be named after it.
    pub public: Option<String>,
    /// The classes with a `main` method that a program can start in. Each name includes the
    /// package, as in `a.b.Main`.
    pub mains: Vec<String>,
}

pub fn classes(source: &str) -> Classes {
    let tokens = tokens(source);
    let (mut found, mut unusual) = (Classes::default(), Vec::new());
    let (mut package, mut class, mut is_public, mut depth) = (String::new(), "", false, 0);
    for start in 0..tokens.len() {
        match (depth, &tokens[start..]) {
            (_, ["{", ..]) => depth += 1,
            (_, ["}", ..]) => depth -= 1,
            (0, ["package", rest @ ..]) => {
                package = rest.iter().copied().take_while(|&token| token != ";").collect();
                package.push('.');
            }
            (0, ["public", ..]) => is_public = true,
            (0, ["class" | "interface" | "enum" | "record", name, ..]) if is_word(name) => {
                class = name;
                if is_public {
                    found.public = Some(class.into());
                    is_public = false;
                }
            }
            (1, ["void", "main", "(", rest @ ..]) => {
                let mut modifiers = tokens[..start].iter().rev().take_while(|token| is_word(token));
                let is_usual = modifiers.any(|&word| word == "static")
                    && rest.iter().take_while(|&&token| token != ")").any(|&t| t == "String");
                let list = if is_usual { &mut found.mains } else { &mut unusual };
                list.push(format!("{package}{class}"));
            }
            _ => {}
        }
    }
    // If there is no usual `static void main(String[])`, take any other `main`. Newer versions of
    // Java can also start in a `main` that is not static or has no arguments.
    if found.mains.is_empty() {
        found.mains = unusual;
    }
    found.mains.dedup();
    found
}

/// Chooses the class to run, given each file's name and its classes with a `main` method. A class
/// with the same name as its file is preferred, and after that a class named `Main`. If several
/// classes have a `main`, a warning says which was chosen.
pub fn choose_main(files: &[(String, Vec<String>)]) -> String {
    let mut ranked = Vec::new();
    for (file, mains) in files {
        for class in mains {
            let rank = match class.rsplit('.').next() {
                Some("Main") if file == "Main" => 0,
                Some(name) if name == file => 1,
                Some("Main") => 2,
                _ => 3,
            };
            ranked.push((rank, class));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut classes = ranked.into_iter().map(|(_, class)| class);
    // If no class declares a `main`, one may still inherit it, so fall back on a class that a file
    // is named after.
    let mut file_names = files.iter().map(|(file, _)| file);
    let named = file_names.clone().find(|&file| file == "Main").or(file_names.next());
    let chosen = classes.next().or(named).cloned().unwrap_or_default();
    let others = classes.join("`, `");
    if !others.is_empty() {
        console::warn(format!(
            "several classes have `main`: `{chosen}` is run, and not `{others}`"
        ));
    }
    chosen
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

/// Splits Java source into words and single punctuation characters. Comments, strings and character
/// literals are left out.
fn tokens(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((opening, closing)) = SKIPPED.iter().find(|(start, _)| rest.starts_with(start))
        {
            rest = text_after(&rest[opening.len()..], closing, first != '/');
            continue;
        }
        let word = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(word.max(first.len_utf8()));
        if !first.is_whitespace() {
            tokens.push(token);
        }
    }
    tokens
}

fn text_after<'a>(text: &'a str, closing: &str, has_escapes: bool) -> &'a str {
    let mut chars = text.chars();
    while !chars.as_str().starts_with(closing) {
        match chars.next() {
            Some('\\') if has_escapes => {
                chars.next();
            }
            Some(_) => {}
            None => return "",
        }
    }
    &chars.as_str()[closing.len()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_class_and_the_main_one_are_found_past_comments_and_literals() {
        let main = "static void main(String[] a) {}";
        for (source, public, start) in [
            (format!("class A {{ {main} }}"), None, "A"),
            (format!("package a.b; public final class C {{ {main} }}"), Some("C"), "a.b.C"),
            (format!("class A {{ {main} }} public class B {{ {main} }}"), Some("B"), "A B"),
            (format!("class A {{ void main() {{}} }} class B {{ {main} }}"), None, "B"),
            ("class A { void main() {} }".into(), None, "A"),
            (
                format!("public class A {{ public class I {{}} }} class B {{ {main} }}"),
                Some("A"),
                "B",
            ),
            (format!("// public class X {{\n/* class Y {{ */ class Z {{ {main} }}"), None, "Z"),
            (format!(r#"class A {{ char c = '{{'; String s = "\"{{\\"; {main} }}"#), None, "A"),
        ] {
            let mains = start.split(' ').map(String::from).collect();
            let expected = Classes { public: public.map(String::from), mains };
            assert_eq!(classes(&source), expected, "{source}");
        }
        assert_eq!(classes("public class \"open"), Classes::default());
    }
}
