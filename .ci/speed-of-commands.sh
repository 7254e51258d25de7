# Sourced by `.ci/speed --commands`. It times each command in each language, on a small problem and a large one. Each
# command runs after an edit to the solution, as it would for a contestant. Both problems ask for a weighted sum.

time_format='%3R 0.000'
export XDG_CACHE_HOME=$scratch/cache
use_real_python
languages=(rust c cpp python java)
commands=(new draft add check run stress generate bundle submit)

in_c() {
    echo "#include <stdio.h>
    int main(void) {
        long long n, x, sum = 0;
        scanf(\"%lld\", &n);
        for (int i = 1; i <= n && scanf(\"%lld\", &x) == 1; i++) sum = (sum + x * i) % $1;
        printf(\"%lld\\n\", sum);
    }"
}
in_python() {
    printf 'input()\nprint(sum(int(x) * i for i, x in enumerate(input().split(), 1)) %% %d)\n' "$1"
}
in_java() {
    echo "public class Main { public static void main(String[] arguments) throws Exception {
        var tokens = new java.io.StreamTokenizer(new java.io.BufferedInputStream(System.in));
        tokens.nextToken();
        long n = (long) tokens.nval, sum = 0;
        for (int i = 1; i <= n; i++) { tokens.nextToken(); sum = (sum + (long) tokens.nval * i) % $1; }
        System.out.println(sum);
    } }"
}
in_rust() {
    echo "fn main() { shared_io::run(|io| {
        shared_io::input! { io, n: usize, a: [i64; n] }
        io.writeln(a.iter().zip(1..).fold(0, |sum, (x, i)| (sum + x * i) % $1))
    }) }"
}

# edit_solution LANGUAGE FOLDER
edit_solution() {
    local -A files=([rust]=src/main.rs [c]=sol.c [cpp]=sol.cpp [python]=sol.py [java]=sol.java)
    "in_$1" $((++edits)) >"$2/${files[$1]}"
}

quietly "$xtask" init commands --source "$repository"
sed -i '/^\[workspace.metadata.judge\]$/a submit = ["true", "{file}"]' commands/Cargo.toml
mkdir cases
printf '3\n1 2 3\n' >cases/1.in
echo 14 >cases/1.ans

# The first round builds the libraries and precompiles the header, so it is never the least.
for ((round = 0; round <= ${2:-1}; round++)); do
    for size in 10 200000; do
        printf '## Input\nThe first line contains an integer $n$ ($1 \\le n \\le %d$).\n' $size >statement.md
        echo 'The second line contains $n$ integers $a_i$ ($1 \le a_i \le 10^9$).' >>statement.md
        for language in "${languages[@]}"; do
            problem=$language-$size-$round
            for command in "${commands[@]}"; do
                case $command in
                    new) words=(new "$problem" --language "$language" --from ../cases) ;;
                    draft) words=(draft "$problem" --statement ../statement.md) ;;
                    add) words=(add brute "$problem") ;;
                    run) words=(run "$problem" --only 1) ;;
                    stress) words=(stress "$problem" --runs 20 --stages small) ;;
                    generate) words=(generate "$problem" --largest --out "made-$problem") ;;
                    *) words=("$command" "$problem") ;;
                esac
                case $command in check | run | stress | bundle | submit)
                    edit_solution "$language" "commands/crates/$problem" ;;
                esac
                measure "$command $language $size" commands "$xtask" "${words[@]}"
            done
        done
    done
done

printf '%-9s' 'ms'
printf '%13s' "${languages[@]}"
for command in "${commands[@]}"; do
    printf '\n%-9s' "$command"
    for language in "${languages[@]}"; do
        printf '%13s' "${least[$command $language 10]}/${least[$command $language 200000]}"
    done
done
printf '\nEach pair is for n up to 10, and for n up to 200,000.\n'
