//! The bundler's tests. Most are tables of small crates, whose bundles are compiled together and
//! run.

mod generated;
mod layers;
mod loading;
mod matching;
mod portability;
mod pruning;
mod support;
