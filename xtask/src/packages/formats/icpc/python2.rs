//! Recognising Python 2 source code from its text alone. No interpreter is asked, because reading a
//! package must not run anything.

/// Names that Python 2 has and Python 3 lacks. A source that runs under both versions defines such
/// a name before using it, as in `xrange = range`.
const REMOVED_NAMES: [&str; 3] = ["raw_input", "xrange", "maxint"];

pub fn is_python2(source: &str) -> bool {
    let shebang = source.lines().next().filter(|line| line.starts_with("#!")).unwrap_or("");
    if shebang.contains("python3") || shebang.contains("pypy3") {
        return false;
    }
    let code = without_comments_and_strings(source);
    shebang.contains("python2")
        || code.split(['\n', ';', ':']).any(|statement| is_old_statement(statement.trim()))
        || REMOVED_NAMES.iter().any(|name| uses_without_defining(&code, name))
}

/// Whether a statement has a form that only Python 2 accepts: `print x` or `except Error, name`.
fn is_old_statement(statement: &str) -> bool {
    let starts_a_value = |c: char| c.is_alphanumeric() || "\"_>[".contains(c);
    match statement.split_at(statement.find(|c| !is_in_word(c)).unwrap_or(0)) {
        ("print", rest) => rest.trim_start().starts_with(starts_a_value),
        ("except", rest) => rest.rsplit(')').next().is_some_and(|end| end.contains(',')),
        _ => false,
    }
}

fn uses_without_defining(code: &str, name: &str) -> bool {
    let has_name = |text: &str| text.split(|c| !is_in_word(c)).any(|word| word == name);
    let defines_it = |line: &str| {
        let is_declaration = ["def ", "from "].iter().any(|s| line.trim_start().starts_with(s));
        let assigned = line.split_once('=').map_or("", |(left, _)| left);
        is_declaration && has_name(line) || has_name(assigned) && !assigned.contains('(')
    };
    has_name(code) && !code.lines().any(defines_it)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Removes the comments from Python code, and replaces each string literal by `""`.
fn without_comments_and_strings(mut rest: &str) -> String {
    let mut code = String::new();
    while let Some(start) = rest.find(['#', '"', '\'']) {
        code += &rest[..start];
        rest = &rest[start..];
        match ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote)) {
            Some(quote) => {
                code += "\"\"";
                rest = after_string(&rest[quote.len()..], quote);
            }
            None => rest = &rest[rest.find('\n').unwrap_or(rest.len())..],
        }
    }
    code + rest
}

fn after_string<'a>(text: &'a str, quote: &str) -> &'a str {
    let mut places = text.char_indices();
    while let Some((at, c)) = places.next() {
        if let Some(rest) = text[at..].strip_prefix(quote) {
            return rest;
        }
        if c == '\\' {
            places.next();
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::is_python2;

    #[test]
    fn only_what_python_3_cannot_run_counts() {
        for old in [
            "#!/usr/bin/python2.7\nexit(42)",
            "if bad: print 'no'",
            "print >>sys.stderr, n",
            "try: f()\nexcept (A, B), error: pass",
            "for i in xrange(n): a = int(raw_input())",
        ] {
            assert!(is_python2(old), "{old}");
        }
        for new in [
            "#!/usr/bin/env python\nprint ('a')\nprinted = 1",
            "\"\"\"Reads it.\nprint nothing\"\"\" # print this\ns = 'it\\'s; print x'",
            "try: f()\nexcept (A, B) as error: pass",
            "try: xrange\nexcept NameError: xrange = range",
            "maxint = 10**9\nassert n <= maxint",
        ] {
            assert!(!is_python2(new), "{new}");
        }
    }
}
