//! `input!` on valid input, which both readers take alike.

use super::outcome;
use crate::{input, Bytes, Chars, Io, Isize1, Readable, Result, Usize1};

#[test]
fn single_values_and_markers_are_read() {
    let read = |io: &mut Io| {
        input! { io, a: i8, x: f64, c: char, s: String, u: Usize1, i: Isize1, b: Bytes, w: Chars }
        Ok((a, x, c, s, u, i, b, w))
    };
    let expected = (-3, 0.5, 'é', "hi".into(), 0, -1, b"#.".to_vec(), vec!['华', 'a']);
    assert_eq!(outcome("-3 0.5 é hi 1 0 #. 华a", read), Ok(expected));
}

#[test]
fn lists_and_tuples_nest() {
    let read = |io: &mut Io| {
        input! { io,
            h: usize, w: i32,
            table: [[i64; w]; h],
            jagged: [[Usize1]; h],
            mixed: [(char, [u8; h - 1], (Usize1,),)],
        }
        Ok((table, jagged, mixed))
    };
    let expected =
        (vec![vec![1, 2], vec![3, 4]], vec![vec![], vec![6, 7]], vec![('x', vec![9], (4,))]);
    assert_eq!(outcome("2 2\n1 2\n3 4\n0\n2 7 8\n1\nx 9 5", read), Ok(expected));
}

#[test]
fn a_name_may_be_mutable_ignored_or_a_pattern() {
    let read = |io: &mut Io| {
        input!(io, _: usize, mut a: [u8; 2], (mut x, y): (u8, u8));
        input!(io);
        a.reverse();
        x += y;
        Ok((a, x))
    };
    assert_eq!(outcome("0 1 2 3 4", read), Ok((vec![2, 1], 7)));
}

#[test]
fn any_readable_type_is_read_by_its_path() {
    #[derive(Debug, PartialEq)]
    struct Modular<const M: u32>(u32);

    impl<const M: u32> Readable for Modular<M> {
        fn read_from(io: &mut Io) -> Result<Self> {
            Ok(Self(io.read::<u32>()? % M))
        }
    }
    let read = |io: &mut Io| {
        input! { io, a: Modular<7>, b: [(Modular<5>, crate::Usize1 in 1..=9); 1], c: [Modular<2>] }
        Ok((a, b, c))
    };
    let expected = (Modular(2), vec![(Modular(4), 8)], vec![Modular(1)]);
    assert_eq!(outcome("9 9 9 1 9", read), Ok(expected));
}

#[test]
fn an_owned_io_and_another_error_type_serve() -> std::result::Result<(), Box<dyn std::error::Error>>
{
    let mut io = Io::new("2 1 2 5".as_bytes(), std::io::sink());
    input! { io, n: usize, edges: [(Usize1, Usize1, u8); n - 1] as tree }
    assert_eq!(edges, [(0, 1, 5)]);
    Ok(())
}

#[test]
fn values_at_their_bounds_are_read() {
    let read = |io: &mut Io| {
        let most = 1 << 40;
        input! { io,
            n: usize in 2..3,
            a: [i64 in -most..=most; n],
            pairs: [(Usize1 in 1..=n, f64 in 0.0..=1.0); n],
        }
        Ok((a, pairs))
    };
    let expected = (vec![-1 << 40, 1 << 40], vec![(0, 0.0), (1, 1.0)]);
    assert_eq!(outcome("2 -1099511627776 1099511627776 1 0 2 1.0", read), Ok(expected));
}

#[test]
fn words_and_grids_are_read() {
    const WALLS: &str = ".#";
    let read = |io: &mut Io| {
        input! { io,
            w: usize,
            grid: [Bytes(w) of WALLS; 2],
            name: String(1..=5) of "a-zé",
            signs: Chars of "+-*/",
            any: String(2),
            turn: char of "LR",
        }
        Ok((grid, name, signs, any, turn))
    };
    let grid = vec![b"#.".to_vec(), b"..".to_vec()];
    let expected = (grid, "azé".into(), vec!['-', '*'], "华容".into(), 'R');
    assert_eq!(outcome("2 #. .. azé -* 华容 R", read), Ok(expected));
}

#[test]
fn lists_that_keep_their_promises_are_read() {
    let read = |io: &mut Io| {
        input! { io,
            sorted: [i64 in -5..=5; 3] as sorted,
            rising: [u8] as increasing,
            distinct: [i64; 2] as distinct,
            from_one: [Usize1; 3] as permutation,
            from_zero: [u32 in 0..2; 2] as permutation,
            ranges: [(Usize1 in 1..=4, usize in 1..=4) as sorted; 2],
        }
        Ok((sorted, rising, distinct, from_one, from_zero, ranges))
    };
    let ranges = vec![(0, 4), (1, 2)];
    let expected = (vec![-5, 0, 0], vec![1, 2], vec![9, -9], vec![1, 2, 0], vec![1, 0], ranges);
    assert_eq!(outcome("-5 0 0  2 1 2  9 -9  2 3 1  1 0  1 4 2 2", read), Ok(expected));
}

#[test]
fn graphs_that_keep_their_promises_are_read() {
    let read = |io: &mut Io| {
        input! { io,
            n: usize,
            tree: [(Usize1, Usize1, i64 in 1..=9, char); n - 1] as tree,
            lone: [(usize, usize); n - 3] as tree,
            simple: [(usize in 0..n, usize in 0..n); 1] as simple_graph,
            connected: [(Usize1 in 1..=2, Usize1 in 1..=2); 2] as connected_graph,
            both: [(u32 in 1..=2, u32 in 1..=2)] as simple_connected_graph,
        }
        Ok((tree, lone, simple, connected, both))
    };
    let tree = vec![(0, 1, 9, 'a'), (2, 1, 1, 'b')];
    let expected = (tree, vec![], vec![(2, 0)], vec![(0, 0), (1, 0)], vec![(2, 1)]);
    assert_eq!(outcome("3  1 2 9 a 3 2 1 b  2 0  1 1 2 1  1 2 1", read), Ok(expected));
}

#[test]
fn rooted_trees_and_directed_graphs_are_read() {
    let read = |io: &mut Io| {
        input! { io,
            from_one: [Usize1; 3] as parents,
            from_zero: [usize in 0..2; 1] as parents,
            repeats: [(u8, u8); 3] as dag,
            both_ways: [(Usize1, Usize1, char); 2] as simple_digraph,
        }
        Ok((from_one, from_zero, repeats, both_ways))
    };
    let both_ways = vec![(0, 1, 'a'), (1, 0, 'b')];
    let expected = (vec![3, 0, 2], vec![0], vec![(9, 2), (2, 5), (9, 2)], both_ways);
    assert_eq!(outcome("4 1 3  0  9 2 2 5 9 2  1 2 a 2 1 b", read), Ok(expected));
}

#[test]
fn distinct_points_and_words_are_read() {
    let read = |io: &mut Io| {
        input! { io,
            points: [(i8 in -1..=1, i8, Usize1); 2] as distinct,
            names: [String(1..=2) of "ab"; 2] as distinct,
            rows: [crate::marker::Bytes] as distinct,
        }
        Ok((points, names, rows))
    };
    let expected = (vec![(-1, 0, 0), (-1, 0, 1)], vec!["a".into(), "ab".into()], vec![vec![b'x']]);
    assert_eq!(outcome("-1 0 1 -1 0 2  a ab  1 x", read), Ok(expected));
}

#[test]
fn single_values_that_keep_their_promises_are_read() {
    let read = |io: &mut Io| {
        input! { io,
            op: String of ["push", "pop"], ops: [Chars of ["x", "yz",]; 1],
            brackets: Bytes(2..=6) of "()[]x" as balanced, long: String(1..=30) as numeral,
            p: u64 as prime in 2..=1_000_000_007, primes: [u8 as prime; 2],
            x: f64(2) in 0.0..=1.0, y: [f32(1); 1],
        }
        Ok((op, ops, brackets, long, p, primes, x, y))
    };
    let (op, ops, long) = ("pop".into(), vec![vec!['x']], "9".repeat(30));
    let text = format!("pop x ([x]) {long} 1000000007 2 61 0.290 -0.1");
    let expected = (op, ops, b"([x])".to_vec(), long, 1_000_000_007, vec![2, 61], 0.29, vec![-0.1]);
    assert_eq!(outcome(text, read), Ok(expected));
}

#[test]
fn promises_combine() {
    let read = |io: &mut Io| {
        input! { io,
            a: [u8 as prime in 2..=9; 2] as sorted + distinct,
            arcs: [(u8, u8); 2] as dag + simple_digraph + distinct,
            roads: [(Usize1 in 1..=3, Usize1 in 1..=3, i8) as increasing; 2] as simple_graph,
            query: (u8, u8, char) as sorted + distinct,
        }
        Ok((a, arcs, roads, query))
    };
    let expected = (vec![2, 7], vec![(2, 1), (1, 3)], vec![(0, 2, -1), (1, 2, 0)], (1, 2, 'x'));
    assert_eq!(outcome("2 7  2 1 1 3  1 3 -1 2 3 0  1 2 x", read), Ok(expected));
}

#[test]
fn the_other_forms_of_proconio_are_read() {
    use crate::{marker, read_value, Parsed};

    let read = |io: &mut Io| {
        input! { io, flags: [bool; 2], i: marker::Usize1, n: Parsed<std::num::NonZeroU8> }
        Ok((flags, i, n.get(), read_value!(io, [(u8, Usize1); i])))
    };
    assert_eq!(outcome("true false 2 7 5 6", read), Ok((vec![true, false], 1, 7, vec![(5, 5)])));
    assert!(outcome("true 0 2 7 5 6", read).is_err());
    assert!(outcome("true false 2 0 5 6", read).is_err());
}

#[test]
fn two_ends_may_have_different_bounds() {
    let read = |io: &mut Io| {
        input! { io,
            pair: (Usize1 in 2..=3, Usize1 in 1..=3) as distinct,
            tree: [(usize in 0..2, usize in 1..=2); 2] as tree,
        }
        Ok((pair, tree))
    };
    assert_eq!(outcome("2 1  0 2 1 2", read), Ok(((1, 0), vec![(0, 2), (1, 2)])));
}

#[test]
fn conditions_that_hold_are_passed() {
    // Only a condition uses these, which must not make the lean reader's build warn.
    const MOST: i64 = 1 << 40;
    fn is_odd(n: usize) -> bool {
        n % 2 == 1
    }
    let read = |io: &mut Io| {
        input! { io,
            n: usize, where is_odd(n), where sum(n * n) <= 9,
            a: [i64; n], where count(&a, 10_000_000_000) == 0, where count(a, 0) >= n - 1,
            x: i64, where sum(x) < MOST, where a[0] != x, where once((x, &a)),
            bytes: [Bytes; 2], where count(&bytes, 'é') == 2, where count(&bytes[0], b'S') < 2,
            chars: [Chars; 2], where count(&chars, 'S') > 2,
            rows: [String; 2], where count(&rows, 'S') != 0, where count(&rows[1], 'S') <= 0,
        }
        Ok(a)
    };
    assert_eq!(outcome("3  0 7 0  5  Sé é.  SS .S  S. ..", read), Ok(vec![0, 7, 0]));
}

#[test]
fn a_list_has_a_total_and_points_may_be_a_polygon() {
    let read = |io: &mut Io| {
        input! { io,
            n: usize, a: [usize; n] as decreasing, where sum(a) == 2 * n, where sum(a) >= n,
            p: [(i64, i64); n] as convex_polygon, x: [f64; 2], where sum(x) <= 1.0,
        }
        Ok((a, p.len()))
    };
    let far = i64::MAX;
    let text = format!("3  3 2 1  -{far} -{far}  {far} -{far}  {far} {far}  0.5 0.25");
    assert_eq!(outcome(&text, read), Ok((vec![3, 2, 1], 3)));
}

#[test]
fn variables_may_be_named_sum_and_count() {
    let read = |io: &mut Io| {
        input! { io,
            sum: usize, count: usize, a: [u8; count],
            where sum <= 9, where count < sum, where sum(sum) <= 9, where count(&a, 1) == count
        }
        Ok((sum, count))
    };
    assert_eq!(outcome("3 2 1 1", read), Ok((3, 2)));
}

#[test]
fn a_number_with_no_value_is_an_error() {
    let read = |io: &mut Io| {
        input! { io, u: Usize1 in 0..=9, i: Isize1 }
        Ok((u, i))
    };
    assert!(outcome("0 1", read).is_err());
    assert!(outcome(format!("1 {}", isize::MIN), read).is_err());
}

#[test]
fn a_false_length_allocates_nothing() {
    let read = |io: &mut Io| {
        input! { io, pairs: [(u8, u8)] }
        Ok(pairs)
    };
    assert!(outcome(format!("{} 1 2", usize::MAX), read).is_err());
}
