# Bundles every problem with each reader, and checks what a judge would be sent.
# `.ci/run` sources this once it has set `scratch` and `oldest_rustc`.

fail_bundle() { echo "$1: $2" >&2; exit 1; }

# Every judge takes 64,000 bytes. This project's own problems are held to less.
# Takes a reader and a problem.
most_bytes() {
    local lean=64000 tuned=64000
    case $2 in
        a-plus-b) lean=9216 tuned=36864 ;;
        queen | delta-wave | bee-maja | bee-breeding | soldiers | huarongdao) lean=12288 tuned=36864 ;;
    esac
    echo "${!1}"
}

# Takes a reader and a bundle. `bundle` has already judged it as the stable compiler builds it, so
# stable need only find no warning. The oldest compiler's build is left in "$scratch/solution".
check_bundle() {
    local reader=$1 bundle=$2 most edition
    most=$(most_bytes "$reader" "$(basename "$bundle" .rs)")
    [ "$(wc -c <"$bundle")" -le "$most" ] || fail_bundle "$bundle" "over $most bytes"
    if [ "$reader" = lean ] && grep -qw unsafe "$bundle"; then
        fail_bundle "$bundle" "has \`unsafe\`, so its reader is not the lean one"
    fi
    for edition in 2021 2024; do
        rustc --edition $edition -D warnings --emit metadata "$bundle" --out-dir "$scratch"
    done
    "${oldest_rustc[@]}" --edition 2021 -D warnings "$bundle" -o "$scratch/solution" -O
}

# Takes a name, the body of `solve`, an input and its answer, and checks both bundles of that solution.
check_solution() {
    local name=$1 folder="$scratch/$1" crate="$scratch/$1/crates/$1" repository=$PWD reader
    mkdir -p "$crate/"{src,cases}
    printf '[workspace]\nmembers = ["crates/*"]\nresolver = "3"\n' >"$folder/Cargo.toml"
    cat >"$crate/Cargo.toml" <<TOML
[package]
name = "$name"
edition = "2021"

[package.metadata.judge]

[dependencies]
shared-io = { path = "$repository/shared-io" }
TOML
    cat >"$crate/src/main.rs" <<RUST
use shared_io::{input, Io, Result};

fn solve(io: &mut Io) -> Result {
    $2
}

fn main() {
    shared_io::run(solve);
}
RUST
    echo "$3" >"$crate/cases/sample.in"
    echo "$4" >"$crate/cases/sample.ans"
    for reader in lean tuned; do
        (cd "$crate" && cargo run --quiet --profile runner --manifest-path "$repository/xtask/Cargo.toml" -- bundle --reader $reader --out "$folder")
        check_bundle $reader "$folder/$name.rs"
        [ "$(echo "$3" | "$scratch/solution")" = "$4" ] || fail_bundle "$folder/$name.rs" "wrong answer"
    done
}

# The least that anyone submits, and then the kinds of declaration that this project's problems lack.
check_solution a-plus-b 'input! { io, a: i64, b: i64 }
    io.writeln(a + b)' '20 22' 42
check_solution lists 'use shared_io::Usize1;
    input! { io,
        n: usize in 2..=9, where sum(n) <= 9, a: [i64 in 1..=9; n] as sorted + distinct,
        tree: [(Usize1, Usize1, u32 in 1..=9) as increasing; n - 1] as tree,
    }
    writeln!(io, "{}", a[1] + i64::from(tree[0].2))' '2  3 4  1 2 5' 9
check_solution words 'use shared_io::{Bytes, Fixed};
    input! { io,
        grid: [Bytes(2) of ".S"; 2], where count(&grid, b"S"[0]) == 1,
        op: String of ["push", "pop"], x: f64(2) in 0.0..=1.0,
    }
    io.writeln((op, Fixed(x, 1)))' '.S ..  pop 0.5' 'pop 0.5'

for reader in lean tuned; do
    cargo xtask bundle --reader $reader --out "$scratch/$reader"
    for bundle in "$scratch/$reader"/*.rs; do
        check_bundle $reader "$bundle"
        # `bundle` has run this source on the largest inputs.
        cargo xtask check "$(basename "$bundle" .rs)" --program "$scratch/solution" --try-limits=false
    done
done
