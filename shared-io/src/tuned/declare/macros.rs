//! How the tuned reader reads what `input!` has parsed. The forms are described in `grammar`.

/// Every read goes through `$io.declared`, so `$io` may be anything that has that method. Lengths
/// and bounds are worked out before the call, since they may use `$io` themselves.
#[doc(hidden)]
#[macro_export]
macro_rules! input_read {
    // `@bounds` gives the bounds of an integer that has a promise. For any other type, it reports
    // an error.
    (@bounds [f32] $bounds:tt) => { $crate::input_read!(@misplaced) };
    (@bounds [f64] $bounds:tt) => { $crate::input_read!(@misplaced) };
    (@bounds [char] $bounds:tt) => { $crate::input_read!(@misplaced) };
    (@bounds [String] $bounds:tt) => { $crate::input_read!(@misplaced) };
    (@bounds [Bytes] $bounds:tt) => { $crate::input_read!(@misplaced) };
    (@bounds [Chars] $bounds:tt) => { $crate::input_read!(@misplaced) };
    (@bounds $T:tt []) => { $crate::input_read!(@bounds $T [..]) };
    (@bounds [$T:ty] [$bounds:expr]) => { <$T as $crate::declare::IntegerKind>::text_bounds(&$bounds) };
    (@misplaced) => {
        compile_error!(concat!(
            "this type takes no such promise. Most are about integers or edges, as in ",
            "`[i64 in 1..=9; n] as sorted`"
        ))
    };

    // `@text` reads an integer as it is written, and `@pair` reads the first two of a tuple. Both
    // check their promises.
    (@text $io:tt $bounds:tt [$($promise:ident)*]) => {{
        let text = $io.scan_integer($bounds)?;
        $($crate::declare::report_violation($io, $crate::input_promise!(integer $promise text))?;)*
        text
    }};
    (@pair $io:tt [$($promise:ident)*] $first:tt $of_first:tt $second:tt $of_second:tt) => {{
        let u = $crate::input_read!(@text $io $first $of_first);
        let v = $crate::input_read!(@text $io $second $of_second);
        $($crate::declare::report_violation($io, $crate::input_promise!(values $promise ([u, v].into_iter()) [$first, $second]))?;)*
        $crate::Result::Ok((u, v))
    }};

    // Checks a list's first promise as it is read, and any others afterwards.
    (@promises $about:ident [$promise:ident] $keys:ident $($more:tt)*) => {
        $crate::input_promise!($about $promise $keys $($more)*)
    };
    (@promises $about:ident [$promise:ident $($others:ident)+] $keys:ident $($more:tt)*) => {{
        let mut all = ::std::vec::Vec::new();
        $crate::input_promise!($about $promise ($keys.inspect(|&key| all.push(key))) $($more)*)?;
        let keys = all.into_iter();
        $crate::input_read!(@promises $about [$($others)+] keys $($more)*)
    }};

    (@decimals $io:tt $name:tt $T:tt $most:expr, $bounds:tt) => {{
        let value = $crate::input_read!($io $name {[$T] [] [] $bounds []});
        let checked = $crate::promises::decimals(value, $most);
        $crate::input_declared!($io $name |io| $crate::declare::report_violation(io, checked));
        value
    }};

    // `distinct` names the value that comes twice if it is an integer. Any other item is compared whole.
    (@distinct [String] $($rest:tt)*) => { $crate::input_read!(@distinct [] $($rest)*) };
    (@distinct [Bytes] $($rest:tt)*) => { $crate::input_read!(@distinct [] $($rest)*) };
    (@distinct [Chars] $($rest:tt)*) => { $crate::input_read!(@distinct [] $($rest)*) };
    (@distinct [char] $($rest:tt)*) => { $crate::input_read!(@distinct [] $($rest)*) };
    (@distinct [$T:ident] $io:tt $name:tt $item:tt $n:tt) => {
        $crate::input_read!($io $name values [distinct] $item $n)
    };
    (@distinct $T:tt $io:tt $name:tt $item:tt $n:tt) => {{
        let count = $crate::declare::count(0..$n);
        $crate::input_declared!($io $name |io| $crate::declare::read_promised(
            io,
            count,
            |io| $crate::Result::Ok($crate::input!(@read io $name $item)),
            |_, item| $crate::Result::Ok(item),
            |items| $crate::promises::distinct_items(items),
        ))
    }};

    ($io:tt $name:tt integer $T:tt []) => { $crate::input_read!($io $name integer $T [..]) };
    ($io:tt $name:tt integer $T:tt [$bounds:expr]) => {{
        let bounds = $crate::declare::bounds_of::<$T>(&$bounds);
        $crate::input_declared!($io $name |io| io.scan_integer(bounds))
    }};

    ($io:tt $name:tt integers $T:tt [] $n:tt) => { $crate::input_read!($io $name integers $T [..] $n) };
    ($io:tt $name:tt integers $T:tt [$bounds:expr] $n:tt) => {{
        let (count, bounds) = ($crate::declare::count(0..$n), &$bounds);
        $crate::input_declared!($io $name |io| io.scan_integers::<$T>(count, bounds))
    }};

    // Lists of integers are read in bulk. The usual integer types are matched by name, so that
    // their bundle needs no other type's reader.
    ($io:tt $name:tt list [] {[i32] [] [] $bounds:tt []} $n:tt) => { $crate::input_read!($io $name integers i32 $bounds $n) };
    ($io:tt $name:tt list [] {[i64] [] [] $bounds:tt []} $n:tt) => { $crate::input_read!($io $name integers i64 $bounds $n) };
    ($io:tt $name:tt list [] {[u32] [] [] $bounds:tt []} $n:tt) => { $crate::input_read!($io $name integers u32 $bounds $n) };
    ($io:tt $name:tt list [] {[u64] [] [] $bounds:tt []} $n:tt) => { $crate::input_read!($io $name integers u64 $bounds $n) };
    ($io:tt $name:tt list [] {[usize] [] [] $bounds:tt []} $n:tt) => { $crate::input_read!($io $name integers usize $bounds $n) };
    ($io:tt $name:tt list [] {[$T:ident] [] [] [] []} $n:tt) => {{
        let count = $crate::declare::count(0..$n);
        $crate::input_declared!($io $name |io| <$T as $crate::declare::Declared>::read_list(io, count))
    }};
    ($io:tt $name:tt list [] {[$T:ident] [] [] [$bounds:expr] []} $n:tt) => {{
        let (count, bounds) = ($crate::declare::count(0..$n), &$bounds);
        $crate::input_declared!($io $name |io| <$T as $crate::declare::Number>::read_list_within(io, count, bounds))
    }};
    ($io:tt $name:tt list [] $item:tt $n:tt) => {{
        let count = $crate::declare::count(0..$n);
        let mut list = ::std::vec::Vec::with_capacity(count.min(1024));
        for _ in 0..count {
            list.push($crate::input!(@read $io $name $item));
        }
        list
    }};
    ($io:tt $name:tt tuple [] $($part:tt)*) => { ($($crate::input!(@read $io $name $part),)*) };

    // Lists and tuples with promises.
    ($io:tt $name:tt list [distinct] {$T:tt $($rules:tt)*} $n:tt) => {
        $crate::input_read!(@distinct $T $io $name {$T $($rules)*} $n)
    };
    ($io:tt $name:tt list $promises:tt {[($($parts:tt)+)] [] [] [] $of_pair:tt} $n:tt) => {
        $crate::input!(@tuple [$io $name edges $promises $of_pair $n] [] $($parts)+)
    };
    ($io:tt $name:tt list $($rest:tt)*) => { $crate::input_read!($io $name values $($rest)*) };
    ($io:tt $name:tt values $promises:tt {[$($T:ident)::+] [] [] $bounds:tt $of_each:tt} $n:tt) => {{
        let count = $crate::declare::count(0..$n);
        let bounds = $crate::input_read!(@bounds [$($T)::+] $bounds);
        $crate::input_declared!($io $name |io| $crate::declare::read_promised(
            io,
            count,
            |io| $crate::Result::Ok($crate::input_read!(@text io bounds $of_each)),
            |_, text| $crate::Result::Ok(<$($T)::+ as $crate::declare::IntegerKind>::value_of(text)),
            |values| $crate::input_read!(@promises values $promises values [bounds]),
        ))
    }};
    ($io:tt $name:tt edges $promises:tt $of_pair:tt $n:tt
        {[$($U:ident)::+] [] [] $first:tt $of_first:tt}
        {[$($V:ident)::+] [] [] $second:tt $of_second:tt} $($part:tt)*
    ) => {{
        let count = $crate::declare::count(0..$n);
        let first = $crate::input_read!(@bounds [$($U)::+] $first);
        let second = $crate::input_read!(@bounds [$($V)::+] $second);
        $crate::input_declared!($io $name |io| $crate::declare::read_promised(
            io,
            count,
            #[inline(always)]
            |io| $crate::input_read!(@pair io $of_pair first $of_first second $of_second),
            |_io, (u, v)| $crate::Result::Ok((
                <$($U)::+ as $crate::declare::IntegerKind>::value_of(u),
                <$($V)::+ as $crate::declare::IntegerKind>::value_of(v),
                $($crate::input!(@read _io $name $part),)*
            )),
            |edges| $crate::input_read!(@promises edges $promises edges [first, second] [$($part)*]),
        ))
    }};
    ($io:tt $name:tt tuple $promises:tt
        {[$($U:ident)::+] [] [] $first:tt $of_first:tt}
        {[$($V:ident)::+] [] [] $second:tt $of_second:tt} $($part:tt)*
    ) => {{
        let first = $crate::input_read!(@bounds [$($U)::+] $first);
        let second = $crate::input_read!(@bounds [$($V)::+] $second);
        let (u, v) = $crate::input_declared!($io $name |io| {
            $crate::input_read!(@pair io $promises first $of_first second $of_second)
        });
        (
            <$($U)::+ as $crate::declare::IntegerKind>::value_of(u),
            <$($V)::+ as $crate::declare::IntegerKind>::value_of(v),
            $($crate::input!(@read $io $name $part),)*
        )
    }};
    ($io:tt $name:tt $list_or_tuple:ident $($rest:tt)*) => { $crate::input_read!(@misplaced) };

    ($io:tt $name:tt {where $found:expr, $op:tt $limit:expr, $text:expr}) => {{
        let found = $found;
        let holds = found $op $limit;
        $crate::input_declared!($io "" |io| $crate::declare::require(io, holds, $text, found))
    }};

    // Single values.
    ($io:tt $name:tt {[char] [] [$set:tt] [] []}) => {{
        let alphabet = $set;
        $crate::input_declared!($io $name |io| $crate::declare::read_char(io, alphabet))
    }};
    ($io:tt $name:tt {[char] [] [] [$bounds:expr] []}) => {
        compile_error!("a character takes an alphabet, as in `char of \"a-z\"`")
    };
    ($io:tt $name:tt {[Vec<$T:tt>] $($rules:tt)*}) => {
        compile_error!(concat!("declare a list as `[", stringify!($T), "; n]`"))
    };
    ($io:tt $name:tt {[f32] [$most:expr] [] $bounds:tt []}) => {
        $crate::input_read!(@decimals $io $name f32 $most, $bounds)
    };
    ($io:tt $name:tt {[f64] [$most:expr] [] $bounds:tt []}) => {
        $crate::input_read!(@decimals $io $name f64 $most, $bounds)
    };
    ($io:tt $name:tt {[$($T:tt)+] [] [] [] []}) => {
        $crate::input_declared!($io $name <$($T)+ as $crate::declare::Declared>::read_one)
    };
    ($io:tt $name:tt {[$($T:ident)::+] [] [] [$bounds:expr] []}) => {{
        let bounds = &$bounds;
        $crate::input_declared!($io $name |io| <$($T)::+ as $crate::declare::Number>::read_within(io, bounds))
    }};
    ($io:tt $name:tt {[$($T:ident)::+] [] [] $bounds:tt [prime]}) => {{
        let bounds = $crate::input_read!(@bounds [$($T)::+] $bounds);
        <$($T)::+ as $crate::declare::IntegerKind>::value_of($crate::input_declared!($io $name |io| {
            $crate::Result::Ok($crate::input_read!(@text io bounds [prime]))
        }))
    }};
    ($io:tt $name:tt {$T:tt $len:tt [[$($word:expr),+ $(,)?]] [] [$($promise:ident)*]}) => {
        $crate::input_read!($io $name {$T $len [] [] [[$($word),+] $($promise)*]})
    };
    ($io:tt $name:tt {[$($T:ident)::+] [$($len:expr)?] [$($set:tt)?] [] [$($($promise:tt)+)?]}) => {{
        let rule = $crate::declare::WordRule::ANY$(.with_length($len))?$(.with_alphabet($set))?;
        $(
            let promise = |word: &str| {
                $crate::promises::Checked::Ok(())$(.and($crate::input_promise!(word $promise word)))+
            };
            let rule = rule.with_promise(&promise);
        )?
        $crate::input_declared!($io $name |io| <$($T)::+ as $crate::declare::Word>::read_word(io, &rule))
    }};
    ($io:tt $name:tt {$T:tt $len:tt $set:tt $bounds:tt [$($promise:ident)+]}) => {
        $crate::input_read!(@misplaced)
    };
    ($io:tt $name:tt $kind:tt) => {
        compile_error!(concat!(
            "expected a number `in` its bounds, or a word such as `Bytes(n) of \"a-z\"`, in `",
            stringify!($name), "`"
        ))
    };
}

/// Runs a read, and gives its error the variable's name and line. A `where` has `""` for a name.
#[cfg(not(feature = "bundled"))]
#[doc(hidden)]
#[macro_export]
macro_rules! input_declared {
    (@place "" $name:tt) => { $crate::declare::Origin("", &$crate::declare::Here) };
    // The name is passed twice. The first tells a plain name from a pattern, and the second is
    // matched as a `tt`, since only then does it keep its line in the solution's source.
    (@place $is_name:ident $name:tt) => {{
        let $name = &$crate::declare::Here;
        $crate::declare::Origin(stringify!($name), $name)
    }};
    (@place $copy:tt $pattern:tt) => { $crate::declare::Origin(stringify!($pattern), &$crate::declare::Here) };
    // Without the `let`, an unused variable would get a second warning, of a dead assignment.
    ($io:tt $name:tt $read:expr) => {{
        let value = $io.declared($crate::input_declared!(@place $name $name), $read)?;
        value
    }};
}

/// In a bundle this only runs the read, since nobody sees the error at a judge.
#[cfg(feature = "bundled")]
#[doc(hidden)]
#[macro_export]
macro_rules! input_declared {
    ($io:tt $name:tt $read:expr) => {
        $io.declared($read)?
    };
}

/// The table of promises. Each arm has what the promise applies to, its name, and the call that
/// checks it.
#[doc(hidden)]
#[macro_export]
macro_rules! input_promise {
    (values sorted $values:tt $bounds:tt) => { $crate::promises::sorted($values) };
    (values increasing $values:tt $bounds:tt) => { $crate::promises::increasing($values) };
    (values decreasing $values:tt $bounds:tt) => { $crate::promises::decreasing($values) };
    (values distinct $values:tt $bounds:tt) => { $crate::promises::distinct($values) };
    (values permutation $values:tt $bounds:tt) => { $crate::promises::permutation($values, $crate::declare::covering_range(&$bounds)) };
    (values parents $values:tt $bounds:tt) => { $crate::promises::parents($values, $crate::declare::covering_range(&$bounds)) };
    (edges tree $edges:tt $bounds:tt $weights:tt) => { $crate::promises::tree($edges, $crate::declare::covering_range(&$bounds)) };
    (edges simple_graph $edges:tt $bounds:tt $weights:tt) => { $crate::promises::simple_graph($edges) };
    (edges connected_graph $edges:tt $bounds:tt $weights:tt) => { $crate::promises::connected_graph($edges, $crate::declare::covering_range(&$bounds)) };
    (edges simple_connected_graph $edges:tt $bounds:tt $weights:tt) => { $crate::promises::simple_connected_graph($edges, $crate::declare::covering_range(&$bounds)) };
    (edges simple_digraph $edges:tt $bounds:tt $weights:tt) => { $crate::promises::simple_digraph($edges) };
    (edges dag $edges:tt $bounds:tt $weights:tt) => { $crate::promises::dag($edges) };
    (edges convex_polygon $edges:tt $bounds:tt $weights:tt) => { $crate::promises::convex_polygon($edges) };
    (edges distinct $edges:tt $bounds:tt []) => { $crate::promises::distinct_items($edges) };
    (integer prime $value:tt) => { $crate::promises::prime($crate::declare::widen($value)) };
    (word balanced $word:tt) => { $crate::promises::balanced($word) };
    (word numeral $word:tt) => { $crate::promises::numeral($word) };
    (word [$($words:tt)+] $word:tt) => { $crate::promises::one_of($word, &[$($words)+]) };

    (edges distinct $($rest:tt)*) => {
        compile_error!("with weights, `distinct` stands alone. Did you mean `simple_digraph`?")
    };
    (values $promise:ident $($rest:tt)*) => {
        compile_error!(concat!(
            "`as ", stringify!($promise), "` is no promise about a list or a pair of integers. ",
            "Write one such as `as sorted`, or declare edges, as in `[(Usize1, Usize1); m] as tree`"
        ))
    };
    (edges $promise:ident $($rest:tt)*) => {
        compile_error!(concat!(
            "`as ", stringify!($promise), "` is no promise about a list of edges. Write one such as ",
            "`as tree`, or promise it of each pair, as in `[(u32, u32) as sorted; m]`"
        ))
    };
    ($one:ident $promise:ident $value:tt) => {
        compile_error!(concat!(
            "`as ", stringify!($promise), "` is no promise about one value. An integer can be ",
            "`prime`, and a word `balanced` or a `numeral`"
        ))
    };
}
