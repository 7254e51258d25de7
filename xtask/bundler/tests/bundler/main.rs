//! Tables of small crates. Each table's bundles are compiled together and run.

mod generated;
mod layers;
mod loading;
mod matching;
mod portability;
mod pruning;
mod support;
