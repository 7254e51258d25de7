//! What people copy from statements, or type as they would in C++ or Python.

use crate::format;
use gridwalk_analysis::from_format_file;
use gridwalk_choices::Random;

/// Checks rows of a line as written and as meant. The written line must be refused, and the error
/// must advise the meant line. Each is tested after a line that declares `n`.
fn check_advice(rows: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (written, meant) in rows {
        let file = |line: &str| from_format_file("f", &format!("n: usize in 1..=9\n{line}"));
        assert!(file(meant).is_ok(), "the advice `{meant}` is itself refused");
        let said =
            file(written).err().map_or("accepted".into(), |syntax_error| syntax_error.to_string());
        if !said.starts_with("f:2:") || !said.contains(&format!("write `{meant}`")) {
            wrong.push(format!("{written}  ->  {said}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn asking_a_list_for_a_member_is_refused_with_the_way_to_a_set() {
    let list = "a: [u8; 3]\nx: u8, where a.contains(x)";
    let said = from_format_file("f", list).err().unwrap().to_string();
    assert!(said.contains("`let held = set()`"), "{said}");
}

#[test]
fn a_number_in_another_notation_is_refused_with_its_spelling() {
    let rows = [
        ("2*10**5", "2e5"),
        ("2 * 10 ** 5", "2e5"),
        ("10**9+7", "1e9+7"),
        ("2**31 - 1", "pow(2, 31) - 1"),
        ("n**2", "pow(n, 2)"),
        ("2*10^5", "2e5"),
        ("2·10^5", "2e5"),
        ("2×10⁵", "2e5"),
        ("2 x 10^5", "2e5"),
        ("2x10^5", "2e5"),
        ("2.5*10^5", "2.5e5"),
        ("10¹⁸", "1e18"),
        ("2 \\cdot 10^{5}", "2e5"),
        ("2^(n - 1)", "pow(2, n - 1)"),
        ("200.000", "200_000"),
        ("1.000.000", "1_000_000"),
        ("200,000", "200_000"),
        ("1,500", "1_500"),
        ("min(n, 200,000)", "min(n, 200_000)"),
        ("200 000", "200_000"),
        ("200\u{202F}000", "200_000"),
        ("200\\,000", "200_000"),
        ("200{,}000", "200_000"),
        ("1'000'000", "1_000_000"),
        ("0777", "777"),
        ("1LL << 60", "1 << 60"),
        ("2n", "2 * n"),
        ("1.5n", "1.5 * n"),
        ("n//2", "n/2"),
        ("n // 2", "n / 2"),
        ("1e6 // n", "1e6 / n"),
        ("n * (n - 1) // 2, y: u8", "n * (n - 1) / 2, y: u8"),
        ("１００", "100"),
        ("n − 1", "n - 1"),
    ];
    let declare = |high| format!("x: i64 in 1..={high}");
    let rows = rows.map(|(written, meant)| (declare(written), declare(meant)));
    let rows = rows.iter().map(|(written, meant)| (written.as_str(), meant.as_str()));
    check_advice(&Vec::from_iter(rows));
    check_advice(&[
        ("where sum(n) <= 200.000", "where sum(n) <= 200_000"),
        ("const MOST: i64 = 200.000", "const MOST: i64 = 200_000"),
        ("p: (f64, i64 in 1..=1.500)", "p: (f64, i64 in 1..=1_500)"),
        ("x: f64 in 10^-6..=1", "x: f64 in 1e-6..=1"),
        ("x: f64 in 0..=1/2", "x: f64 in 0..=1.0/2"),
        ("x: f64 in 0..=1,5", "x: f64 in 0..=1.5"),
    ]);
}

#[test]
fn a_statements_bounds_are_refused_with_their_declaration() {
    check_advice(&[
        ("1 <= m <= 100", "m: i64 in 1..=100"),
        ("1 ≤ m ≤ 2·10^5", "m: i64 in 1..=2e5"),
        ("$-10^9 \\le x \\leq 10^9$", "x: i64 in -1e9..=1e9"),
        ("- 0 <= i < n", "i: i64 in 0..n"),
        ("0 < k <= n", "k: i64 in 1..=n"),
        ("1 <= h, w <= 1,000", "h: i64 in 1..=1_000, w: i64 in 1..=1_000"),
        ("1 <= n <= 5", "where 1 <= n && n <= 5"),
        ("m: usize in [1, 100]", "m: usize in 1..=100"),
        ("m: usize in 1-100", "m: usize in 1..=100"),
        ("m: usize in 1 to 100", "m: usize in 1..=100"),
        ("m: usize in 1...100", "m: usize in 1..=100"),
        ("s: String(1-100)", "s: String(1..=100)"),
    ]);
}

#[test]
fn another_languages_syntax_is_refused_with_the_formats_spelling() {
    check_advice(&[
        ("where 2 < n < 5", "where 2 < n && n < 5"),
        ("if 2 <= n + 1 <= 5 { x: u8 }", "if 2 <= n + 1 && n + 1 <= 5 { x: u8 }"),
        ("where n > 2 and n < 5 or n == 9", "where n > 2 && n < 5 || n == 9"),
        ("where not n == 2", "where !(n == 2)"),
        ("where n = 5", "where n == 5"),
        ("where n =< 5", "where n <= 5"),
        ("where |n - 3| <= 5", "where abs(n - 3) <= 5"),
        ("where n ≠ 5", "where n != 5"),
        ("where n mod 2 == 0", "where n % 2 == 0"),
        ("for _ in range(n) { x: u8 }", "for _ in 0..n { x: u8 }"),
        ("m: usize in range(1, 101)", "m: usize in 1..101"),
        ("s: String, where len(s) < n", "s: String, where s.len() < n"),
        ("x: u8 # it's small", "x: u8 // it's small"),
        ("x: u8 /// small", "x: u8 // small"),
        ("s: String of “a-z”", "s: String of \"a-z\""),
        ("s: String of 'a-z'", "s: String of \"a-z\""),
        ("x: long long", "x: i64"),
    ]);
}

#[test]
fn what_only_looks_like_another_notation_keeps_its_meaning() {
    for (written, read) in [
        ("x: i64 in 1..100", "x: i64 in 1..100"),
        ("x: i64 in 0..=1e9+7", "x: i64 in 0..=1000000007"),
        ("x: i64 in 0..=2.5e5", "x: i64 in 0..=250000.0"),
        ("x: i64 in 0..=2e5 // 200,000", "x: i64 in 0..=200000"),
        ("to: u8 in 0..=9, or: u8 in to..=9", "to: u8 in 0..=9, or: u8 in to..=9"),
        ("x: i64 in 00..=min(5,100)", "x: i64 in 0..=5"),
        ("x: f64 in 0.001..=100.000", "x: f64 in 0.001..=100.0"),
        ("x: i64 in 1..=200000 // 2*10**5", "x: i64 in 1..=200000"),
        ("x: i64 in 1..=9 // 1 <= x <= 9", "x: i64 in 1..=9"),
        ("x: i64 in 1..=9 // 1-indexed, and 0777", "x: i64 in 1..=9"),
        ("x: i64 in 1..=9 //x", "x: i64 in 1..=9"),
        ("/* 200.000\n2**5 */ x: char of \"/*#\"", "x: char of \"/*#\""),
    ] {
        assert_eq!(format(written, &[]).to_string().trim_end(), read);
    }
}

#[test]
fn pythons_division_is_refused_whatever_follows_it() {
    let rows = [
        ("k: usize in 1..=n//2,", "k: usize in 1..=n/2,"),
        ("k: usize in 1..=n//2; j: usize in 1..=5", "k: usize in 1..=n/2; j: usize in 1..=5"),
        ("m: u8, where m <= n//2 and m > 0", "m: u8, where m <= n/2 && m > 0"),
        ("m: u8, k: u32 in 1..=1e6//max(n,m)", "m: u8, k: u32 in 1..=1e6/max(n,m)"),
        ("k: u32 in 1..=1e6//n**2", "k: u32 in 1..=1e6/pow(n, 2)"),
        ("s: String, k: u8 in 1..=100//len(s)", "s: String, k: u8 in 1..=100/s.len()"),
        ("k: u32 in 1..=100000//10", "k: u32 in 1..=100000/10"),
        ("k: u32 in 1..=100000//10**2", "k: u32 in 1..=100000/1e2"),
        ("k: u8 in 1..=min(5, n//2)", "k: u8 in 1..=min(5, n/2)"),
        ("k: u8 in n//2..=n", "k: u8 in n/2..=n"),
        ("a: [u8 in 1..=n//2; n]", "a: [u8 in 1..=n/2; n]"),
        ("where n//2 >= 1", "where n/2 >= 1"),
        ("if n > 9//2 { x: u8 }", "if n > 9/2 { x: u8 }"),
        ("k: u8 in 1..=n//2, where k < n", "k: u8 in 1..=n/2, where k < n"),
    ];
    check_advice(&rows);
    let spaced =
        rows.map(|(written, meant)| (written.replace("//", " // "), meant.replace('/', " / ")));
    check_advice(&Vec::from_iter(spaced.iter().map(|(written, meant)| (&**written, &**meant))));
    // With `//`, these comments would look like divisors.
    check_advice(&[
        ("k: u8 in 1..=n # 2", "k: u8 in 1..=n /* 2 */"),
        ("k: u8 in 1..=n#rows", "k: u8 in 1..=n/* rows */"),
    ]);
}

#[test]
fn pythons_division_is_refused_in_a_chain_of_comparisons() {
    let rows = [
        ("where n <= m // 2 <= k", "where n <= m / 2 && m / 2 <= k"),
        ("where 1 <= m // 2 <= 100", "where 1 <= m / 2 && m / 2 <= 100"),
        ("where n <= m // n <= k", "where n <= m / n && m / n <= k"),
        ("where k <= m // 2 <= m - k", "where k <= m / 2 && m / 2 <= m - k"),
        ("if n < m // k < 9 { x: u8 }", "if n < m / k && m / k < 9 { x: u8 }"),
    ];
    for (written, meant) in rows {
        check_advice(&[(&format!("m: u8, k: u8, {written}"), &format!("m: u8, k: u8, {meant}"))]);
    }
}

#[test]
fn pythons_division_is_refused_between_two_numbers() {
    for bound in [
        "100 // 60",
        "n * 60 // 100",
        "n * 1000 // 1001",
        "100 // 2 - 1",
        "100 // 10 * 20",
        "0xFF // 16",
    ] {
        let written = format!("k: u32 in 0..={bound}");
        check_advice(&[(&written, &written.replace("//", "/"))]);
    }
}

#[test]
fn a_comment_that_cannot_be_a_divisor_is_a_comment() {
    let read = |line: &str| format(&format!("n: u8, m: u8, a: u8, b: u8\n{line}"), &[]).to_string();
    for line in [
        "where n * m <= 1000 // n*m <= 1000",
        "where n <= m // n <= m",
        "where n <= m // m >= n",
        "where n <= m // 1 <= a",
        "where n <= m // 2 <= n <= m",
        "where a < b && b < n // a < b < n",
        "where n <= m // a <= b is promised too",
        "k: u32 in 1..=200005 // 2*10**5",
        "k: u32 in 1..=2 * 100000 // 200000",
        "k: u32 in 1..=1e9 + 7 // 10**9 + 7",
        "k: u32 in 2..=100 // 2-100",
        "k: u32 in 0..=59 // 60",
        "k: u32 in 0..=0xFF // 255",
        "k: u32 in 0..=100 // 60 minutes and more",
        "k: usize in 1..=n // 1..=n",
        "k: usize in 1..=n // 1 <= k <= n",
        "where a + b > 2 // a, b: sides",
        "where a + b > 2 // a and b are sides",
        "where a + b > 2 // a, where a is a side",
        "k: u32 in 1..=1000000007 // 1e9+7",
        "k: u32 in 1..=100 // 1-100",
        "k: u32 in 1..=5 // 5",
        "k: u32 in 1..=100//number of rows",
        "k: u32//rows",
    ] {
        assert_eq!(read(line), read(line.split("//").next().unwrap()));
    }
}

#[test]
fn an_if_in_a_comparison_and_a_float_in_a_tuple_are_valid() {
    for text in [
        "n: u8, m: u8\nwhere n <= if m < 5 { 5 } else { 100 }",
        "n: u8, m: u8\nwhere n <= match m < 5 { true => 5, _ => 100 }",
        "(x, y): (f64 in 0.0..=5.0, f64 in 0.0..=5.0)\nwhere x + y <= 9.999",
        "(n, (m, y)): (u8 in 1..=min(2, 3), (u8, f64))\nwhere y <= 9.999",
        "x: f64\nlet y = x + x\nwhere y <= 9.999",
    ] {
        from_format_file("f", text).unwrap_or_else(|syntax_error| panic!("{syntax_error}"));
    }
    check_advice(&[(
        "(k, x): (u32, f64), where k <= 9.999",
        "(k, x): (u32, f64), where k <= 9_999",
    )]);
}

fn alphabet_doubt(alphabet: &str, sample: &str) -> Option<String> {
    let tree = from_format_file("f", &format!("s: String(1..=9) of {alphabet:?}")).unwrap();
    match tree.infer(&[sample]) {
        Err(gridwalk_format::Mismatch::Alphabet(doubt)) => Some(doubt.message),
        _ => None,
    }
}

/// Returns the alphabets that an error `message` suggests, and asserts that none of them is refused
/// in turn.
fn accepted_suggestions(message: &str, sample: &str) -> Vec<String> {
    let spellings = message.split('`').skip(1).step_by(2);
    let alphabets = spellings.filter_map(|text| syn::parse_str::<syn::LitStr>(text).ok());
    let alphabets = Vec::from_iter(alphabets.map(|text| text.value()));
    for alphabet in &alphabets {
        assert_eq!(alphabet_doubt(alphabet, sample), None, "{message}");
    }
    alphabets
}

#[test]
fn a_slash_or_a_bar_between_signs_is_a_letter() {
    for alphabet in ["./\\", "-|+", "+/-", "1-35"] {
        let sample = if alphabet == "1-35" { "1235" } else { &alphabet[..1] };
        assert_eq!(alphabet_doubt(alphabet, sample), None);
    }
}

#[test]
fn an_alphabet_with_a_statements_punctuation_is_refused() {
    for (written, sample, meant) in [
        ("0, 1 or 2", "012", "012"),
        ("a, b, ..., z", "abz", "a-z"),
        ("a-zA-Z, 0-9", "aZ0", "a-zA-Z0-9"),
        ("0 and 1", "01", "01"),
        ("[a-z]{1,9}", "az", "a-z"),
        ("[a-z]|[A-Z]", "aZ", "a-zA-Z"),
        ("0-10", "01", "0-9"),
        ("a;b;c", "ab", "abc"),
        ("+,-", "+", "+-"),
    ] {
        let said = alphabet_doubt(written, sample).unwrap_or_else(|| panic!("{written} passes"));
        assert_eq!(accepted_suggestions(&said, sample)[0], meant, "{said}");
    }
}

#[test]
fn every_suggested_alphabet_is_accepted() {
    let pieces =
        Vec::from_iter("a_z_0_1_a-z_0-9_-_+_,_, _ _/_|_[_]_{_}_(_)_'_._..._ or _é".split('_'));
    let mut random = Random::new(1);
    for round in 0..20_000 {
        let written = String::from_iter((0..3 + round % 5).map(|_| *random.pick(&pieces)));
        if !written.trim().is_empty()
            && let Some(said) = alphabet_doubt(&written, "Q")
        {
            accepted_suggestions(&said, "Q");
        }
    }
}

#[test]
fn an_item_that_has_no_value_is_refused() {
    for text in ["n: u8\nwhere { n += 1 }", "n: u8 in 1..=*9", "n: u8 in 1..=2.5q5"] {
        assert!(from_format_file("f", text).is_err(), "{text}");
    }
}

#[test]
fn a_doubtful_alphabet_is_refused_with_both_spellings_unless_a_sample_settles_it() {
    let infer = |alphabet: &str, sample: &str| {
        let tree = from_format_file("f", &format!("s: String(1..=9) of {alphabet:?}")).unwrap();
        tree.infer(&[sample]).err().map(|mismatch| format!("{mismatch:?}").replace('\\', ""))
    };
    for (written, sample, meant, literal, settling) in [
        ("a–z", "hello", "a-z", "az–", "a–"),
        ("a..z", "az", "a-z", "az.", "a."),
        ("[a-z]", "hello", "a-z", "a-z[]", "[a"),
        ("[a-z]+", "hello", "a-z", "a-z[]+", "a+"),
        ("0, 1", "0110", "01", "01, ", "0,1"),
        ("{'.', '#'}", ".#", ".#", ".#{', }", "{"),
        ("a-z,A-Z", "aZ", "a-zA-Z", "a-zA-Z,", "a,"),
        ("(0, 1)", "10", "01", "01(, )", "("),
        ("'a'-'z'", "az", "a-z", "az'-", "'"),
        ("L|R", "LR", "LR", "LR|", "|"),
        ("A-z", "Az", "A-Za-z", "Az-", "A-"),
    ] {
        let said = infer(written, sample).unwrap_or_else(|| panic!("{written} is accepted"));
        let has = |spelling: &str| said.contains(&format!("`\"{spelling}\"`"));
        assert!(has(meant) && has(literal), "{said}");
        assert_eq!([infer(meant, sample), infer(literal, settling)], [None, None]);
        assert_eq!(infer(written, settling), None);
    }
    assert!(infer("YES|NO", "NO").is_some_and(|said| said.contains(r#"`["YES", "NO"]`"#)));
    for plain in ["L R", "(?)", "()[]", "[]", "([{}])", "+-*/", ".,", "a-zA-Z0-9 ,-"] {
        assert_eq!(infer(plain, &plain[..1]), None, "{plain}");
    }
}

#[test]
fn no_mix_of_notations_panics() {
    let pieces = Vec::from_iter(
        "1 200 000 1.500 n x: in String( ( ) [ ] { , - ** ^ ⁵ <= < = // ' \" “ \\ not to range( len( int"
            .split(' '),
    );
    let mut random = Random::new(1);
    for _ in 0..5000 {
        let mut piece = || *random.pick(&pieces);
        let line = String::from_iter((0..6).flat_map(|at| [piece(), [" ", ""][at % 2]]));
        if let Err(syntax_error) = from_format_file("f", &format!("n: u8\n{line}")) {
            assert!(syntax_error.place.line <= 2, "{line}: {syntax_error}");
        }
    }
}

#[test]
fn a_long_row_of_signs_is_printed_whole() {
    let text = format!("n: i64 in 1..=9\nwhere {}n > 0", "- ".repeat(60));
    let printed = format(&text, &[]).to_string();
    assert_eq!(printed.matches('-').count(), 60, "{printed}");
}
