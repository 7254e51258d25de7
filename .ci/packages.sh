# Sourced by .ci/run. Builds each crate that could be published from nothing but its package.

# The steps below build the packages, so Cargo need not do that too.
cargo package --locked --workspace --allow-dirty --no-verify
for package in target/package/*.crate; do tar -xzf "$package" -C "$scratch"; done

# The project's own libraries are in no registry, so their packages stand in for one.
patches=()
for library in shared-io gridwalk-{analysis,bundler,choices,draft,exec,format}; do
    patches+=(--config "patch.crates-io.$library.path='$(echo "$scratch/$library"-*)'")
done
for library in gridwalk-kit lattice; do
    cargo check --manifest-path "$scratch/$library"-*/Cargo.toml --target-dir target "${patches[@]}"
done

# Under the alias's profile, the libraries from the registry are built already.
sed -n '/^\[profile.runner\]/,/^$/p' Cargo.toml >"$scratch/profile.toml"
cargo update --workspace --manifest-path "$scratch"/xtask-*/Cargo.toml "${patches[@]}"
cargo install --locked --path "$scratch"/xtask-* --root "$scratch/installed" --target-dir target \
    --config "$scratch/profile.toml" --profile runner "${patches[@]}"
repository=$PWD
(
    cd "$scratch"
    PATH="$scratch/installed/bin:$PATH"
    xtask init own --source "$repository"
    cd own
    cargo xtask new first
    cargo check
)
