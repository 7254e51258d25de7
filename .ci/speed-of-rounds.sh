# Sourced by `.ci/speed --rounds`. Each program prints the median of a list.

time_format='%3R 0.000'
export XDG_CACHE_HOME=$scratch/cache
use_real_python
quietly "$xtask" init rounds --source "$repository"
cd rounds
quietly "$xtask" new median
mkdir -p ../plain/cases
printf '3\n5 1 3\n' | tee ../plain/cases/1.in >crates/median/cases/1.in
echo 3 | tee ../plain/cases/1.ans >crates/median/cases/1.ans
cat >crates/median/src/main.rs <<'END'
fn main() { shared_io::run(|io| {
    shared_io::input! { io, n: usize in 1..=200_000, mut a: [i64 in 1..=1_000_000_000; n] }
    io.writeln(*a.select_nth_unstable(n / 2).1)
}) }
END
quietly "$xtask" add brute median
cat >crates/median/examples/brute.rs <<'END'
fn main() { gridwalk_kit::brute_force(|io| {
    shared_io::input! { io, n: usize, mut a: [i64; n] }
    a.sort();
    io.writeln(a[n / 2])
}) }
END
quietly cargo build --release --bins --examples
cp target/release/median ../plain/in-rust
cp target/release/examples/*brute ../plain/brute-in-rust

cd ../plain
printf 'n: usize in 1..=2e5\na: [i64 in 1..=1e9; n]\n' >format.txt
median_by() {
    echo "#include <bits/stdc++.h>
    int main() {
        int n; std::cin >> n;
        std::vector<long long> a(n);
        for (auto &x : a) std::cin >> x;
        $1;
        std::cout << a[n / 2] << '\n';
    }"
}
median_by 'std::nth_element(a.begin(), a.begin() + n / 2, a.end())' >sol.cpp
median_by 'std::sort(a.begin(), a.end())' >brute.cpp
median_by 'for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) if (a[i] < a[j]) std::swap(a[i], a[j])' >slow.cpp
printf 'n = int(input())\nprint(sorted(map(int, input().split()))[n // 2])\n' >brute.py
cat >generate.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(int count, char **arguments) {
    srand(atoi(arguments[1]));
    int n = 1 + rand() % 20;
    printf("%d\n", n);
    while (n--) printf("%d%c", 1 + rand() % 20, n ? ' ' : '\n');
}
END
gcc -O2 -o generate generate.c
for name in sol brute; do g++ -O2 -std=gnu++20 -o $name $name.cpp; done

# The loop plays 300 rounds, and `stress` twenty times as many.
loop='for seed in $(seq 300); do ./generate $seed >in; $0 <in >out; $1 <in >ans; cmp -s out ans || exit; done'
stress=("$xtask" stress --jobs 1 --stages small --seed 1 --runs 6000)
times_out() { "$xtask" check --time-limit-ms 2000 "$@" | grep '^TLE' || [ "${PIPESTATUS[1]}" = 0 ]; }
for ((round = 0; round <= ${2:-3}; round++)); do
    measure 'C++ loop' plain bash -c "$loop" ./sol ./brute
    measure 'C++ stress' plain "${stress[@]}" --program sol.cpp --brute brute.cpp
    measure 'Python loop' plain bash -c "$loop" ./sol 'python3 brute.py'
    measure 'Python stress' plain "${stress[@]}" --program sol.cpp --brute brute.py
    measure 'Rust loop' plain bash -c "$loop" ./in-rust ./brute-in-rust
    measure 'Rust stress' rounds "${stress[@]}" median
    measure "a quadratic's TLE" plain times_out --program slow.cpp --brute brute.py
done
for language in C++ Python Rust; do
    ours=$((6000 * 1000 / ${least[$language stress]})) theirs=$((300 * 1000 / ${least[$language loop]}))
    printf '%-7s %5d rounds a second, %d.%d times the loop'\''s %d\n' \
        $language $ours $((ours / theirs)) $((10 * ours / theirs % 10)) $theirs
done
least['the time limit']=2000
compare "a quadratic's TLE" 'the time limit'
