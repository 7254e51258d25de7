# Sourced by `.ci/speed --inputs`. Times the slowest largest input of each format, with 200,000 items and with
# ten times as many. N stands for that number.

(cd "$repository" && quietly cargo build --profile runner --package gridwalk-format --example time_largest)
declare -A formats=(
    [list]='n: usize in 1..=N, a: [i64 in 1..=1e9; n]'
    [distinct]='n: usize in 1..=N, a: [i64 in 1..=1e9; n] as distinct'
    [tree]='n: usize in 2..=N, e: [(Usize1, Usize1, i64 in 1..=1e9); n - 1] as tree'
    [graph]='n: usize in 2..=N, m: usize in 1..=N, e: [(usize in 1..=n, usize in 1..=n); m] as simple_graph'
    [polygon]='n: usize in 3..=N, p: [(i64 in -1e9..=1e9, i64 in -1e9..=1e9); n] as convex_polygon'
    [list-total]='n: usize in 1..=N, a: [i64 in 1..=1e8; n], where sum(a) == 1e8'
    [loop-total]='n: usize in 1..=N; for _ in 0..n { w: i64 in 1..=1e8, where sum(w) <= 1e8 }'
    [ranges]='q: usize in 1..=N; for _ in 0..q { l: i64 in 1..=1e9, r: i64 in l..=1e9, where r - l <= 1e6 }'
    [cells]='n: usize in 1..=N, a: [i64 in 1..=1e9; n]; for i in 1..n { where abs(a[i] - a[i - 1]) <= 99 }'
    [set]='q: usize in 1..=N; let held = set(); for _ in 0..q { k: u8 in 1..=2, x: i64 in 1..=1e9
           if k == 1 { held.insert(x) } else { where held.contains(x); held.remove(x) } }'
    [impossible]='n: usize in 9..=N, a: [u8 in 0..9; n]; for i in 0..n { where a[a[i]] > a[i] }'
)
for name in $(printf '%s\n' "${!formats[@]}" | sort); do
    for size in ${2:-2e5 2e6}; do
        echo "${formats[$name]//N/$size}" >"$name-$size"
        "$repository/target/runner/examples/time_largest" "$name-$size"
    done
done
