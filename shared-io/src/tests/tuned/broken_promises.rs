//! The tuned reader enforces what `input!` declares.

use crate::tests::outcome;
use crate::{input, Bytes, Chars, Io, Readable, Result, Usize1};

/// Reads `$text` by the declarations, and expects this error.
macro_rules! refused {
    ({ $($declarations:tt)* } $($text:expr => $message:expr),+ $(,)?) => {{
        #[allow(unused_variables)]
        fn read(io: &mut Io) -> Result {
            input! { io, $($declarations)* }
            Ok(())
        }
        $(assert_eq!(outcome($text, read), Err(format!("line {}", $message)));)+
    }};
}

#[test]
fn a_number_out_of_bounds_is_named() {
    refused!({ n: usize in 1..=3, a: [i64 in -5..=5; n], p: [(u8, Usize1 in 1..=n); 1] }
        "4" => "1, column 1, in `n`: expected an integer from 1 to 3, found \"4\"",
        "2\n5 -6\n" => "2, column 3, in `a`: expected an integer from -5 to 5, found \"-6\"",
        "1 1\n7 2" => "2, column 3, in `p`: expected an integer from 1 to 1, found \"2\"",
        "2 1" => "1, column 4, in `a`: expected an integer from -5 to 5, found the end of the input",
    );
    refused!({ x: f64 in 0.0..1.0 }
        " 1.0" => "1, column 2, in `x`: expected a number from 0 and below 1, found 1",
    );
}

#[test]
fn one_bad_value_deep_in_a_long_list_is_found() {
    refused!({ a: [u32 in 0..=8; 5000] }
        "1 ".repeat(4000) + "9 " + &"1 ".repeat(999)
            => "1, column 8001, in `a`: expected an integer from 0 to 8, found \"9\"",
    );
}

#[test]
fn a_word_must_have_its_length_and_alphabet() {
    refused!({ grid: [Bytes(2) of ".#"; 2], s: Chars(2..=3) of "a-cé", c: char of "+-/" }
        "..\n.x\n" => "2, column 2, in `grid`: expected one of \".#\", found 'x'",
        "..\n...\n" => "2, column 1, in `grid`: expected a word of length 2, found one of length 3",
        ".. .. é" => "1, column 7, in `s`: expected a word of length 2 to 3, found one of length 1",
        ".. .. éd" => "1, column 8, in `s`: expected one of \"a-cé\", found 'd'",
        ".. .. a-" => "1, column 8, in `s`: expected one of \"a-cé\", found '-'",
        ".. .. ab ," => "1, column 10, in `c`: expected one of \"+-/\", found ','",
    );
}

#[test]
fn a_list_must_keep_its_promise() {
    refused!({ a: [i8 in 1..=9; 3] as sorted }
        "2 2 1" => "1, column 5, in `a`: expected at least the 2 before it, found 1",
        "2 2 10" => "1, column 5, in `a`: expected an integer from 1 to 9, found \"10\"",
    );
    refused!({ a: [i8; 3] as decreasing }
        "3 2 2" => "1, column 5, in `a`: expected less than the 2 before it, found 2",
    );
    let bent = "in `p`: expected a convex polygon, anticlockwise and with no three corners in line";
    refused!({ n: usize, p: [(i64, i64); n] as convex_polygon }
        "3 0 0 0 1 1 0" => format!("1, column 13, {bent}, found the corner 1 0"),
        "4 0 0 1 0 1 1 2 2" => format!("1, column 17, {bent}, found the corner 2 2"),
        "5 0 0 5 3 -1 3 4 0 2 5" => format!("1, column 18, {bent}, found the corner 4 0"),
        "2 0 0 1 1" => "1, column 9, in `p`: expected a polygon, which has at least 3 corners (item 1 of 2)",
    );
    refused!({ pair: (u8, u8) as increasing }
        "2 2" => "1, column 3, in `pair`: expected more than the 2 before it, found 2",
    );
    refused!({ a: [i64; 3] as distinct }
        "-7 2 -7" => "1, column 6, in `a`: expected distinct values, found -7 again",
    );
    refused!({ pair: (u8, u8) as distinct }
        "2 2" => "1, column 3, in `pair`: expected distinct values, found 2 again",
    );
    refused!({ p: [usize; 3] as permutation }
        "1 3 1" => "1, column 5, in `p`: expected a permutation, found 1 again",
        "1 0 2" => "1, column 3, in `p`: expected an integer from 1 to 3, found 0",
        "1 4 2" => "1, column 3, in `p`: expected an integer from 1 to 3, found 4",
    );
}

#[test]
fn a_graph_must_keep_its_promise() {
    refused!({ e: [(Usize1, Usize1, u8 in 1..=5); 3] as tree }
        "1 2 1\n2 3 1\n3 1 1" => "3, column 3, in `e`: expected a tree, but the edge 3 1 closes a cycle",
        "1 5 1" => "1, column 3, in `e`: expected vertices from 1 to 4, found the edge 1 5",
        "1 2 6" => "1, column 5, in `e`: expected an integer from 1 to 5, found \"6\"",
    );
    refused!({ e: [(u8 in 1..=3, u8 in 1..=3); 2] as simple_graph }
        "2 2" => "1, column 3, in `e`: expected a simple graph, but the edge 2 2 is a loop",
        "1 2\n2 1" => "2, column 3, in `e`: expected a simple graph, but the edge 2 1 comes twice",
    );
    refused!({ e: [(u8 in 0..4, u8 in 0..4); 3] as connected_graph }
        "0 1\n1 0\n2 3" => "3, column 3, in `e`: expected a connected graph, found 2 components",
    );
    refused!({ e: [(u8 in 0..3, u8 in 0..3)] as simple_connected_graph }
        "1 0 1" => "1, column 5, in `e`: expected a connected graph, found 2 components",
        "2 0 1 0 1" => "1, column 9, in `e`: expected a simple graph, but the edge 0 1 comes twice",
    );
}

#[test]
fn a_rooted_tree_or_a_directed_graph_must_keep_its_promise() {
    refused!({ p: [Usize1; 3] as parents }
        "3 2 1" => "1, column 3, in `p`: expected a tree, but the edge 3 2 closes a cycle",
        "1 1 5" => "1, column 5, in `p`: expected vertices from 1 to 4, found the edge 4 5",
    );
    refused!({ e: [(u8, u8); 3] as dag }
        "1 2\n2 3\n3 1" => "3, column 3, in `e`: expected no directed cycle, but the edge 3 1 closes one",
        "1 1\n2 3\n3 2" => "3, column 3, in `e`: expected no directed cycle, but the edge 1 1 closes one (item 1 of 3)",
    );
    refused!({ e: [(u8, u8); 3] as simple_digraph }
        "1 2\n2 1\n1 2" => "3, column 3, in `e`: expected a simple digraph, but the edge 1 2 comes twice",
    );
}

#[test]
fn no_point_or_word_may_come_twice() {
    refused!({ p: [(u8, u8, u8); 3] as distinct }
        "1 2 3\n1 2 4\n1 2 3" => "3, column 5, in `p`: expected distinct items, found item 1 again",
    );
    refused!({ s: [Chars; 3] as distinct }
        "a bc bc" => "1, column 6, in `s`: expected distinct items, found item 2 again",
    );
}

#[test]
fn a_single_value_must_keep_its_promise() {
    refused!({ op: Bytes of ["in", "out"], s: String as balanced, x: Chars(1..=3) as numeral }
        "int" => r#"1, column 1, in `op`: expected one of ["in", "out"], found "int""#,
        "in é(<)>" => "1, column 7, in `s`: expected balanced brackets, found a stray ')'",
        "in {()" => "1, column 6, in `s`: expected balanced brackets, found 1 left open",
        "in x 07" => "1, column 6, in `x`: expected a numeral, found a leading zero",
        "in x 7e1" => "1, column 7, in `x`: expected a digit, found 'e'",
    );
    refused!({ p: [i8 as prime in -9..=9; 2], x: f64(2) in 0.0..1.0 }
        "2 -3" => "1, column 3, in `p`: expected a prime, found -3",
        "11" => "1, column 1, in `p`: expected an integer from -9 to 9, found \"11\"",
        "2 3 0.125" => "1, column 5, in `x`: expected at most 2 decimals, found 0.125",
        "2 3 1e-3" => "1, column 5, in `x`: expected at most 2 decimals, found 0.001",
    );
}

#[test]
fn each_of_several_promises_must_be_kept() {
    refused!({ a: [u8 as prime; 3] as sorted + distinct }
        "3 2 5" => "1, column 3, in `a`: expected at least the 3 before it, found 2",
        "3 3 5" => "1, column 5, in `a`: expected distinct values, found 3 again (item 2 of 3)",
        "3 4 5" => "1, column 3, in `a`: expected a prime, found 4",
    );
    refused!({ e: [(u8, u8, u8) as increasing; 2] as simple_graph }
        "2 1 5" => "1, column 3, in `e`: expected more than the 2 before it, found 1",
        "1 2 0\n1 2 1" => "2, column 3, in `e`: expected a simple graph, but the edge 1 2 comes twice",
    );
}

#[test]
fn each_end_keeps_its_own_bounds() {
    refused!({ pair: (Usize1 in 2..=4, Usize1 in 1..=3) as distinct }
        "1 2" => "1, column 1, in `pair`: expected an integer from 2 to 4, found \"1\"",
        "4 4" => "1, column 3, in `pair`: expected an integer from 1 to 3, found \"4\"",
    );
    refused!({ e: [(u8 in 1..3, u8 in 2..=3); 2] as tree }
        "1 2\n3 2" => "2, column 1, in `e`: expected an integer from 1 and below 3, found \"3\"",
        "1 3\n2 1" => "2, column 3, in `e`: expected an integer from 2 to 3, found \"1\"",
    );
}

#[test]
fn a_condition_must_hold() {
    refused!({ a: [u8; 3], where sum(a) == 600, g: [[i32; 1]; 2], where sum(&g) <= 4_000_000_000 }
        "200 200 201" => "1, column 9: expected `sum(a) == 600`, but the total is 601",
        "200 200 200 2000000000 2000000001" => "1, column 24: expected `sum(&g) <= 4_000_000_000`, but the total is 4000000001",
    );
    refused!({ n: usize, where n % 2 == 1, m: usize, where sum(n * m) <= 9, where sum(m) < 5 }
        "\n 2 1" => "2, column 2: expected `n % 2 == 1`, but it is false",
        "5 2" => "1, column 3: expected `sum(n * m) <= 9`, but one term is 10",
        "1 5" => "1, column 3: expected `sum(m) < 5`, but one term is 5",
    );
    refused!({ grid: [Bytes; 2], where count(&grid, 'S') == 1, a: [i8; 3], where count(&a, 0) > 1 }
        "S.\n.S" => "2, column 1: expected `count(&grid, 'S') == 1`, but the count is 2",
        "S.\n..\n1 0 1" => "3, column 5: expected `count(&a, 0) > 1`, but the count is 1",
    );
}

#[test]
fn a_declaration_that_cannot_hold_is_an_error() {
    refused!({ n: usize, e: [(u8 in 1..=3, u8 in 1..=3); n] as tree }
        "3" => "1, column 1, in `e`: the bounds hold 3 vertices, but there must be 4",
    );
    refused!({ e: [(Usize1, Usize1); 1] as connected_graph }
        "" => "1, column 1, in `e`: declare the vertices' bounds, as in `Usize1 in 1..=n`",
    );
    refused!({ p: [u64] as permutation }
        "9000000000" => "1, column 1, in `p`: a size of 9000000000 is over the most, 200000000",
    );
}

#[test]
fn the_innermost_variable_is_named() {
    struct Digit;

    impl Readable for Digit {
        fn read_from(io: &mut Io) -> Result<Self> {
            input! { io, _digit: u8 in 0..=9 }
            Ok(Self)
        }
    }
    refused!({ digits: [Digit; 2] }
        "1 10" => "1, column 3, in `_digit`: expected an integer from 0 to 9, found \"10\"",
    );
}
