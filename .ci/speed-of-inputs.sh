# Sourced by `.ci/speed --inputs`. For each format, it prints the CPU time of the slowest largest input, how many
# times longer that takes at ten times the size, and the peak memory. N stands for the size.

(cd "$repository" && quietly cargo build --profile runner --package gridwalk-format --example time_largest)
wanted=${2:-}

# time_inputs NAME FORMAT [SIZE...]
time_inputs() {
    local sizes=("${@:3}")
    if ((${#sizes[@]} == 0)); then sizes=(2e5 2e6); fi
    if [[ $1 =~ $wanted ]]; then "$repository/target/runner/examples/time_largest" "$1" "$2" "${sizes[@]}"; fi
}

time_inputs million 'a: [u32 in 1..=1e9; N]' 1e6
time_inputs list 'n: usize in 1..=N, a: [i64 in 1..=1e9; n]'
time_inputs list-total 'n: usize in 1..=N, a: [i64 in 1..=1e8; n], where sum(a) == 1e8'
time_inputs distinct 'n: usize in 1..=N, a: [i64 in 1..=1e9; n] as distinct'
time_inputs primes 'n: usize in 1..=N, a: [u64 as prime in 2..=1e9; n]'
time_inputs tree 'n: usize in 2..=N, e: [(Usize1, Usize1, i64 in 1..=1e9); n - 1] as tree'
time_inputs graph 'n: usize in 2..=N, m: usize in 1..=N, e: [(usize in 1..=n, usize in 1..=n); m] as simple_graph'
time_inputs connected 'n: usize in 2..=N, m: usize in 1..=N
    e: [(usize in 1..=n, usize in 1..=n); m] as simple_connected_graph'
time_inputs polygon 'n: usize in 3..=N, p: [(i64 in -1e12..=1e12, i64 in -1e12..=1e12); n] as convex_polygon'
time_inputs loop-total 'n: usize in 1..=N; for _ in 0..n { w: i64 in 1..=1e8, where sum(w) <= 1e8 }'
time_inputs words 'n: usize in 1..=N; for _ in 0..n { s: String(1..=10) of "a-z" }'
time_inputs words-total 'n: usize in 1..=N; for _ in 0..n { s: String(1..=N) of "a-z", where sum(s.len()) <= 5 * N }'
time_inputs ranges 'q: usize in 1..=N; for _ in 0..q { l: i64 in 1..=1e9, r: i64 in l..=1e9, where r - l <= 1e6 }'
time_inputs less 'q: usize in 1..=N; for _ in 0..q { a: i64 in 1..=1e9, b: i64 in 1..=1e9, where a < b }'
time_inputs once 'q: usize in 1..=N; for _ in 0..q { r: i64 in 1..=1e9, c: i64 in 1..=1e9, where once((r, c)) }'
time_inputs neighbours 'n: usize in 1..=N, a: [i64 in 1..=1e9; n]; for i in 1..n { where abs(a[i] - a[i - 1]) <= 99 }'
time_inputs two-lists 'n: usize in 1..=N, a: [i64 in 1..=1e9; n], b: [i64 in 1..=1e9; n]
    for i in 0..n { where a[i] <= b[i] }'
time_inputs set 'q: usize in 1..=N; let held = set(); for _ in 0..q { k: u8 in 1..=2, x: i64 in 1..=1e9
    if k == 1 { held.insert(x) } else { where held.contains(x); held.remove(x) } }'
time_inputs impossible 'n: usize in 9..=N, a: [u8 in 0..9; n]; for i in 0..n { where a[a[i]] > a[i] }'
