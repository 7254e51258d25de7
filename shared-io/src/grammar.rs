//! The parser of `input!`, which both readers share. It expands to calls of the reader's own
//! `input_read!`, whose arguments are the `Io`, the variable's name, and one of these:
//!
//! - a *kind*, `{[TYPE] [LENGTH] [ALPHABET] [BOUNDS] [PROMISES]}`, with empty brackets for what
//!   is not declared. For a float, `LENGTH` is the number of decimals;
//! - `integer TYPE [BOUNDS]`, for the kinds that are most often declared;
//! - `list [PROMISES] KIND COUNT`, or `tuple [PROMISES] KIND KIND ..`;
//! - `{where VALUE, OPERATOR LIMIT, TEXT}`, where the text names the comparison in an error.
//!
//! A bundle keeps only the arms that its solution uses, so the arms that report syntax errors do
//! not make it longer.

/// Declares variables and reads them. An error leaves the function by `?`.
///
/// ```
/// use shared_io::{input, Bytes, Usize1};
///
/// let text = "3  30 10 20  abc  1 2 7  1 3 9";
/// let output = shared_io::run_str(text, |io| {
///     input! { io,
///         n: usize in 1..=200_000,
///         mut a: [i64 in 1..=1_000_000_000; n] as distinct,
///         labels: Bytes(n) of "a-z",
///         edges: [(Usize1, Usize1, u32 in 1..=100); n - 1] as tree,
///     }
///     a.sort();
///     io.write((a, labels.len(), edges[1]))
/// });
/// assert_eq!(output.unwrap(), "10 20 30 3 0 2 9");
/// ```
///
/// | After the colon | Reads |
/// |---|---|
/// | `i64`, `f64`, `char`, `String` | Any [`Readable`](crate::Readable) type |
/// | [`Usize1`](crate::Usize1), [`Isize1`](crate::Isize1) | An integer, less 1 |
/// | [`Bytes`](crate::Bytes), [`Chars`](crate::Chars) | A word as a vector |
/// | `(A, B)`, `[A; n]`, `[A]` | A tuple; a `Vec` of `n`; a `Vec` with its length in front |
/// | `i64 in 1..=n` | A number whose text is within the bounds |
/// | `f64(2) in 0.0..=1.0`, `u64 as prime in 2..=n` | A float with at most two decimals; a prime |
/// | `Bytes(1..=n) of "a-z"`, `char of "LR"` | A word of that length and alphabet; a character |
/// | `String of ["push", "pop"]` | One of these words |
/// | `Bytes of "()" as balanced`, `String as numeral` | Balanced brackets; a number of any length |
/// | `[i64; n] as sorted` | Also `increasing`, `decreasing`, `distinct`, `permutation` and `parents` |
/// | `[(i64, i64); n] as distinct`, `[String; n] as distinct` | No point or word twice |
/// | `(usize in 1..=n, usize in 1..=n) as sorted` | A promise about a tuple's first two parts |
/// | `[(Usize1, Usize1); n - 1] as tree` | Edges. More may follow the two ends, such as a weight |
/// | `[(Usize1 in 1..=n, Usize1 in 1..=n); m] as simple_graph` | Also `connected_graph`, `simple_connected_graph`, `dag` and `simple_digraph` |
/// | `[(i64, i64); n] as convex_polygon` | Corners, anticlockwise, and no three in line |
/// | `[i64; n] as sorted + distinct` | Both promises |
///
/// | Between commas | Promises |
/// |---|---|
/// | `where h * w <= 200_000` | Any condition on what has been read |
/// | `where sum(n) <= 200_000` | The total, over all the times that this place is reached |
/// | `where sum(a) <= 1_000_000`, or `==` | For a list `a`, the total of its values |
/// | `where once(x)` | No two rounds of the loop around it have the same `x`. Only the runner checks this |
/// | `where count(&grid, 'S') == 1` | How often a value occurs in a list, a word or a grid |
///
/// Bounds, promises and conditions are checked here, but not in a bundle that has the lean reader.
#[macro_export]
macro_rules! input {
    // The arms that start with `@` are steps of the parser. Each carries what is parsed so far in
    // brackets, and the tokens that are left after them.

    // The input declared a float such as `2e5` as an integer's bound, which `@float` reports. The
    // variables are still declared, or rustc would add a "cannot find value" error for each use of
    // them.
    (@items [float] [$([$($mut:tt)?] $name:tt $kind:tt)*]) => {
        let error = $crate::input!(@float);
        $(let $($mut)? $name = error;)*
    };

    // `@items` parses the declarations and conditions one by one. When none is left, it expands
    // them all.
    (@items $io:tt [$([$($mut:tt)?] $name:tt $kind:tt)*]) => {
        $(let $($mut)? $name = $crate::input!(@read $io $name $kind);)*
    };
    (@items $io:tt $done:tt where sum($term:expr) <= $most:expr $(, $($rest:tt)*)?) => {
        $crate::input!(@sum $io $done $term <= $most $($($rest)*)?);
    };
    (@items $io:tt $done:tt where sum($term:expr) < $end:expr $(, $($rest:tt)*)?) => {
        $crate::input!(@sum $io $done $term < $end $($($rest)*)?);
    };
    (@items $io:tt $done:tt where sum($list:expr) == $total:expr $(, $($rest:tt)*)?) => {
        $crate::input!(@sum $io $done $list == $total $($($rest)*)?);
    };
    (@items $io:tt $done:tt where sum($list:expr) >= $least:expr $(, $($rest:tt)*)?) => {
        $crate::input!(@sum $io $done $list >= $least $($($rest)*)?);
    };
    // Only the runner checks `once`. This arm just has rustc check the names in the value.
    (@items $io:tt [$($done:tt)*] where once($value:expr) $(, $($rest:tt)*)?) => {
        $crate::input!(@items $io [$($done)* [] _ { where { let _ = &$value; true }, == true, "" }] $($($rest)*)?);
    };
    (@items $io:tt [$($done:tt)*]
        where count($list:expr, $value:expr) $op:tt $limit:expr $(, $($rest:tt)*)?
    ) => {
        $crate::input!(@items $io [$($done)* [] _ {
            where $crate::count::Count::count_in(&$list, $value), $op $limit,
            concat!(
                "`count(", stringify!($list), ", ", stringify!($value), ") ", stringify!($op), " ",
                stringify!($limit), "`, but the count"
            )
        }] $($($rest)*)?);
    };
    (@items $io:tt [$($done:tt)*] where $condition:expr $(, $($rest:tt)*)?) => {
        $crate::input!(@items $io [$($done)* [] _ {
            where $condition, == true, concat!("`", stringify!($condition), "`, but it")
        }] $($($rest)*)?);
    };
    (@items $io:tt [$($done:tt)*] mut $name:tt: $($rest:tt)*) => {
        $crate::input!(@kind [@items $io] [$($done)* [mut] $name] $($rest)*);
    };
    (@items $io:tt [$($done:tt)*] $name:tt: $($rest:tt)*) => {
        $crate::input!(@kind [@items $io] [$($done)* [] $name] $($rest)*);
    };
    (@items $io:tt $done:tt $($rest:tt)*) => {
        compile_error!(concat!(
            "expected `name: Type`, `name: Type in BOUNDS` or `where CONDITION`, ",
            "and a comma before the next, at `", stringify!($($rest)*), "`"
        ));
    };
    (@sum $io:tt [$($done:tt)*] $term:tt $op:tt $limit:tt $($rest:tt)*) => {
        $crate::input!(@items $io [$($done)* [] _ {
            where $crate::sum::Sum::total_of(&$term), $op $limit,
            $crate::sum::message(
                &$term,
                concat!("`sum(", stringify!($term), ") ", stringify!($op), " ", stringify!($limit), "`, but one term"),
                concat!("`sum(", stringify!($term), ") ", stringify!($op), " ", stringify!($limit), "`, but the total"),
            )
        }] $($rest)*);
    };

    // `2e5` is a float, and rustc would give a long error for each use of it as an integer. A macro
    // cannot ask whether a literal is a float, so the usual ones are listed. A run of `$(..)?`
    // patterns matches any one of its alternatives.
    (@kind $then:tt $done:tt
        $(usize)? $(Usize1)? $(u32)? $(u64)? $(u128)? $(isize)? $(i32)? $(i64)? $(i128)? in $low:tt ..=
        $(1e2)? $(1e3)? $(1e4)? $(1e5)? $(1e6)? $(1e7)? $(1e8)? $(1e9)? $(1e10)? $(1e11)? $(1e12)?
        $(1e13)? $(1e14)? $(1e15)? $(1e16)? $(1e17)? $(1e18)? $(2e3)? $(2e4)? $(2e5)? $(2e6)? $(2e9)?
        $(3e3)? $(3e4)? $(3e5)? $(4e5)? $(5e3)? $(5e4)? $(5e5)? $(5e6)?
        $(+ $more:tt)? $(; $n:expr)? $(, $($rest:tt)*)?
    ) => {
        $crate::input! { @float $then $done $($($rest)*)? }
    };
    (@kind $then:tt $done:tt $(isize)? $(i32)? $(i64)? $(i128)? in - $low:tt ..=
        $(1e3)? $(1e4)? $(1e5)? $(1e6)? $(1e7)? $(1e8)? $(1e9)? $(1e12)? $(1e15)? $(1e18)? $(2e5)? $(2e9)?
        $(; $n:expr)? $(, $($rest:tt)*)?
    ) => {
        $crate::input! { @float $then $done $($($rest)*)? }
    };
    // `[float]` takes the place of the `Io`, and the parser goes on to find the other variables.
    (@float [@items $io:tt] [$($done:tt)*] $($rest:tt)*) => {
        $crate::input! { @items [float] [$($done)* {}] $($rest)* }
    };
    (@float $($rest:tt)*) => {
        compile_error!("a number such as `2e5` is a float in Rust; write an integer as `200_000`")
    };

    // `@kind` parses one kind: what follows a colon, or an item of a list or a tuple. It appends
    // the kind to `$done`, and continues with the step `$then`. `macro_rules` does not allow `in`
    // after a `ty` fragment, so the type is matched as tokens: a path and its generic arguments, or
    // one bracketed group.
    (@kind [$($then:tt)*] [$($done:tt)*] $($T:tt)::+ $(<$($($G:tt)::+),+>)? $(($len:expr))?
        $(of $set:tt)? $(as $promise:ident $(+ $more:ident)*)? $(in $bounds:expr)? $(; $n:expr)?
        $(, $($rest:tt)*)?
    ) => {
        $crate::input! { $($then)* [$($done)* {
            [$($T)::+ $(<$($($G)::+),+>)?] [$($len)?] [$($set)?] [$($bounds)?] [$($promise $($more)*)?]
        } $(; $n)?] $($($rest)*)? }
    };
    (@kind [@items $io:tt] $done:tt $($rest:tt)*) => { $crate::input!(@items $io [] : $($rest)*); };
    (@kind [@list $io:tt $name:tt $promise:tt] $($rest:tt)*) => {
        $crate::input!(@list $io $name $promise [])
    };
    (@kind [@tuple $then:tt] $done:tt $($rest:tt)*) => {
        compile_error!(concat!(
            "expected types with commas between them, at `", stringify!($($rest)*), "`"
        ))
    };

    // `@read` parses the inside of a list or a tuple, and passes any other kind to `input_read!`.
    (@read $io:tt $name:tt {[[$($item:tt)*]] [] [] [] $promise:tt}) => {
        $crate::input!(@kind [@list $io $name $promise] [] $($item)*)
    };
    (@read $io:tt $name:tt {[[$($item:tt)*]] $($rules:tt)*}) => {
        compile_error!("alphabets and bounds go inside the brackets, as in `[i64 in 1..=9; n]`")
    };
    (@read $io:tt $name:tt {[($($parts:tt)+)] [] [] [] $promise:tt}) => {
        $crate::input!(@tuple [$io $name tuple $promise] [] $($parts)+)
    };
    // The usual integers are matched by name, so that their bundle needs no other type's reader.
    (@read $io:tt $name:tt {[i32] [] [] $bounds:tt []}) => { $crate::input_read!($io $name integer i32 $bounds) };
    (@read $io:tt $name:tt {[i64] [] [] $bounds:tt []}) => { $crate::input_read!($io $name integer i64 $bounds) };
    (@read $io:tt $name:tt {[u32] [] [] $bounds:tt []}) => { $crate::input_read!($io $name integer u32 $bounds) };
    (@read $io:tt $name:tt {[u64] [] [] $bounds:tt []}) => { $crate::input_read!($io $name integer u64 $bounds) };
    (@read $io:tt $name:tt {[usize] [] [] $bounds:tt []}) => { $crate::input_read!($io $name integer usize $bounds) };
    (@read $($rest:tt)*) => { $crate::input_read!($($rest)*) };

    (@list $io:tt $name:tt $promise:tt [$item:tt; $n:expr]) => {
        $crate::input_read!($io $name list $promise $item $n)
    };
    (@list $io:tt $name:tt $promise:tt [$item:tt]) => {{
        let count = $crate::input_read!($io $name integer usize []);
        $crate::input_read!($io $name list $promise $item count)
    }};
    (@list $io:tt $name:tt $($rest:tt)*) => {
        compile_error!(concat!("expected a list such as `[i64; n]` in `", stringify!($name), "`"))
    };

    (@tuple [$($then:tt)*] [$($parts:tt)*]) => { $crate::input_read!($($then)* $($parts)*) };
    (@tuple $then:tt $done:tt $($rest:tt)*) => { $crate::input!(@kind [@tuple $then] $done $($rest)*) };

    // These arms match the calls that a solution makes.
    ($(mut)? $(,)?) => {
        compile_error!("`input!` starts with the `Io`, as in `input! { io, n: usize }`");
    };
    (mut $($rest:tt)*) => { $crate::input!(); };
    ($name:tt: $($rest:tt)*) => { $crate::input!(); };
    ($io:expr) => {};
    ($io:expr, $($rest:tt)*) => { $crate::input!(@items $io [] $($rest)*); };
    ($($rest:tt)*) => { $crate::input!(); };
}

/// Reads one value, which is declared as it is after a colon in [`input!`].
///
/// ```
/// let output = shared_io::run_str("2 10 20", |io| {
///     let values = shared_io::read_value!(io, [u32 in 1..=100]);
///     io.write(values[1])
/// });
/// assert_eq!(output.unwrap(), "20");
/// ```
#[macro_export]
macro_rules! read_value {
    ($io:expr, $($kind:tt)+) => {{
        $crate::input! { $io, value: $($kind)+ }
        value
    }};
}
