//! Formatting text for messages and reports. Users' text is escaped here, so that a terminal, a
//! shell or a Markdown renderer shows it and never acts on it.

use itertools::Itertools;
use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

/// Whether `c` is a control character, is invisible, or reorders the text around it.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Whether `c` is the zero-width joiner or non-joiner. These are invisible, but some writing
/// systems need them for spelling, so they are kept in a problem's title.
pub fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200C}' | '\u{200D}')
}

fn escape(bytes: &[u8], keeps: impl Fn(char) -> bool) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            let _ = match c {
                _ if keeps(c) => text.write_char(c),
                '\r' | '\n' | '\t' => write!(text, "{}", c.escape_default()),
                _ if c.is_ascii() => write!(text, "\\x{:02x}", c as u8),
                _ => write!(text, "{}", c.escape_unicode()),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Turns bytes into a string with every character unchanged, as JSON reports need. Only bytes that
/// are not valid UTF-8 are escaped.
pub fn verbatim(bytes: &[u8]) -> String {
    escape(bytes, |_| true)
}

/// Makes text safe to print. Line breaks and tabs are kept, and every other character that a
/// terminal would act on or hide is escaped.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    let text = verbatim(bytes.as_ref()).replace("\r\n", "\n");
    escape(text.as_bytes(), |c| !is_hidden(c) || c == '\n' || c == '\t')
}

/// As [`printable`], with line breaks and tabs escaped too.
pub fn one_line(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), |c| !is_hidden(c))
}

/// Escapes `text` into a single line that Markdown shows literally, without formatting any of it.
pub fn markdown(text: &str) -> String {
    let quote = |c| match c {
        '<' => "&lt;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '&' | '|' | '~' | '#' | '$' => format!("\\{c}"),
        _ => c.to_string(),
    };
    escape(text.as_bytes(), |c| !is_hidden(c) || is_joiner(c)).chars().map(quote).collect()
}

/// Formats a path for a message or a command. A path inside the current directory is given relative
/// to that directory.
pub fn short_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(inner) if inner.as_os_str().is_empty() => ".".into(),
        inner => verbatim(inner.unwrap_or(path).as_os_str().as_encoded_bytes()),
    }
}

/// Joins `words` into a command line, quoted so that a POSIX shell splits it into the same words
/// again.
pub fn shell_command(words: &[String]) -> String {
    let quote = |word: &String| match shlex::try_quote(word) {
        Ok(quoted) if !word.contains(is_hidden) => quoted.into_owned(),
        _ => {
            let bytes = word.bytes().map(|byte| format!("\\x{byte:02x}")).join("");
            format!("$'{bytes}'")
        }
    };
    words.iter().map(quote).join(" ")
}

/// The words `--name value` for a command line. If the value starts with `-`, they are joined as
/// `--name=value`, so that the value is not taken for another option.
pub fn option(name: &str, value: impl ToString) -> Vec<String> {
    match value.to_string() {
        value if value.starts_with('-') => vec![format!("--{name}={value}")],
        value => vec![format!("--{name}"), value],
    }
}

/// An endless series of names to try until one is free: `base`, then `base-2`, `base-3` and so on.
pub fn numbered(base: String) -> impl Iterator<Item = String> {
    [base.clone()].into_iter().chain((2..).map(move |number| format!("{base}-{number}")))
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

pub fn rate(runs: u64, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64();
    let speed = runs as f64 / seconds;
    let speed = if speed >= 2.0 { format!(", {speed:.0} a second") } else { String::new() };
    format!("{} in {seconds:.1} s{speed}", count(runs, "run"))
}

/// A duration in milliseconds, cut to whole microseconds. The operating system measures no more
/// finely than that.
pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

pub fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}

/// Formats a size in bytes, or in MiB if the number of bytes would be too long to read easily.
pub fn file_size(bytes: u64) -> String {
    if bytes < 100_000 { count(bytes, "byte") } else { mebibytes(bytes) }
}

/// A hint to append to an error about an unknown name. It suggests the most similar of the `known`
/// names. If none is similar, it lists them all, unless there are too many.
pub fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known = known.into_iter().collect_vec();
    let likeness = |name: &str| strsim::jaro_winkler(&unknown.to_lowercase(), name);
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest {
        Some(name) if likeness(name) > 0.8 => format!("; did you mean `{name}`?"),
        Some(_) if known.len() <= 24 => format!("; there are: {}", known.join(", ")),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_control_characters_but_line_breaks_and_tabs_are_escaped() {
        let text = b"a\tb\r\n\x1b[2J\r\xff\xe2\x80\xae \xc2\x9b\xe5\x8d\x8e";
        assert_eq!(printable(text), "a\tb\n\\x1b[2J\\r\\xff\\u{202e} \\u{9b}华");
        assert_eq!(one_line("a\tb\r\n"), "a\\tb\\r\\n");
    }

    #[test]
    fn a_shell_splits_a_quoted_command_into_the_same_words() {
        let words = ["check", "it's $(here)", "a\n"].map(String::from);
        assert_eq!(shlex::split(&shell_command(&words[..2])).unwrap(), words[..2]);
        assert_eq!(shell_command(&words[2..]), r"$'\x61\x0a'");
    }
}
