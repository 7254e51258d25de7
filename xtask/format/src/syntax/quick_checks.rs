//! Quick ways to see that a long list keeps its promise.
//!
//! The checks in `shared_io::promises` must also say where a promise breaks, and must stay short enough to be
//! submitted with a solution. Nearly every list that is checked here is valid, so these run first.

use super::Promise;
use super::primes::is_prime;

/// Returns true only if the promise is kept. If it returns false, the promise may be kept all the same.
pub fn is_plainly_kept(promise: Promise, numbers: &[i128]) -> bool {
    let edges = numbers.chunks_exact(2).map(|ends| (ends[0], ends[1]));
    let has_no_loop = || edges.clone().all(|(from, to)| from != to);
    let key = |from: i128, to: i128| (from as u64).rotate_left(32) ^ to as u64;
    match promise {
        Promise::Prime => numbers.iter().all(|&number| u64::try_from(number).is_ok_and(is_prime)),
        Promise::Distinct if numbers.len() > 2 => all_differ(numbers.iter().map(|&n| n as u64)),
        Promise::SimpleDigraph => has_no_loop() && all_differ(edges.map(|(u, v)| key(u, v))),
        Promise::SimpleGraph => {
            has_no_loop() && all_differ(edges.map(|(u, v)| key(u.min(v), u.max(v))))
        }
        Promise::Dag => is_plainly_acyclic(numbers),
        _ => false,
    }
}

/// Sorts the keys, which is quicker than a hash table once they no longer fit in the processor's cache.
fn all_differ(keys: impl Iterator<Item = u64>) -> bool {
    let mut keys = Vec::from_iter(keys);
    keys.sort_unstable();
    keys.windows(2).all(|pair| pair[0] != pair[1])
}

/// Removes vertices that no edge enters, for as long as there are any. Only a cycle keeps some edges from being
/// removed. Vertices index tables directly, so this gives up if their numbers are negative or far apart.
fn is_plainly_acyclic(ends: &[i128]) -> bool {
    const NO_EDGE: u32 = u32::MAX;
    let most_vertices = (4 * ends.len()).min(NO_EDGE as usize) as i128;
    if !ends.iter().all(|end| (0..most_vertices).contains(end)) {
        return false;
    }
    let vertices = ends.iter().max().map_or(0, |&last| last as usize + 1);
    // The edges that leave each vertex form a linked list. Each edge holds its target, and the next such edge.
    let mut first_edge = vec![NO_EDGE; vertices];
    let mut edges = Vec::with_capacity(ends.len() / 2);
    let mut entering = vec![0_u32; vertices];
    for edge in ends.chunks_exact(2) {
        let (from, to) = (edge[0] as usize, edge[1] as usize);
        edges.push((to as u32, first_edge[from]));
        first_edge[from] = edges.len() as u32 - 1;
        entering[to] += 1;
    }
    let mut free = Vec::from_iter((0..vertices).filter(|&vertex| entering[vertex] == 0));
    let mut removed = 0;
    while let Some(vertex) = free.pop() {
        let mut edge = first_edge[vertex];
        while let Some(&(to, next)) = edges.get(edge as usize) {
            entering[to as usize] -= 1;
            if entering[to as usize] == 0 {
                free.push(to as usize);
            }
            removed += 1;
            edge = next;
        }
    }
    removed == edges.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridwalk_choices::Random;
    use shared_io::promises;

    #[test]
    fn on_small_numbers_the_quick_checks_agree_with_the_shared_ones() {
        let random = &mut Random::new(1);
        for _ in 0..5000 {
            let len = 2 * (2 + random.up_to(4));
            let numbers = Vec::from_iter((0..len).map(|_| i128::from(random.up_to(7))));
            let edges = numbers.chunks_exact(2).map(|ends| (ends[0], ends[1]));
            for (promise, shared) in [
                (Promise::Distinct, promises::distinct(numbers.iter().copied())),
                (Promise::SimpleGraph, promises::simple_graph(edges.clone())),
                (Promise::SimpleDigraph, promises::simple_digraph(edges.clone())),
                (Promise::Dag, promises::dag(edges.clone())),
            ] {
                assert_eq!(
                    is_plainly_kept(promise, &numbers),
                    shared.is_ok(),
                    "{promise:?} {numbers:?}"
                );
            }
        }
    }
}
