//! Finding a route to draw.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// A shortest list of states from `start` to a goal, both included, or `None` if there is none.
///
/// It is a breadth-first search, so it visits every state that is nearer than the goal. `moves`
/// gives the states one move away, and must keep to a finite set if the goal can be out of reach.
///
/// ```
/// use gridwalk_kit::canvas::{shortest_route, Grid};
///
/// let route = shortest_route((0, 0), |cell| cell == (2, 0), |cell| Grid::Squares.neighbours(cell));
/// assert_eq!(route, Some(vec![(0, 0), (1, 0), (2, 0)]));
/// ```
pub fn shortest_route<State, Moves>(
    start: State,
    is_goal: impl Fn(State) -> bool,
    moves: impl Fn(State) -> Moves,
) -> Option<Vec<State>>
where
    State: Copy + Eq + Hash,
    Moves: IntoIterator<Item = State>,
{
    let mut came_from = HashMap::from([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(state) = queue.pop_front() {
        if is_goal(state) {
            let backwards = std::iter::successors(Some(state), |later| came_from[later]);
            let mut route: Vec<State> = backwards.collect();
            route.reverse();
            return Some(route);
        }
        for next in moves(state) {
            if let Entry::Vacant(entry) = came_from.entry(next) {
                entry.insert(Some(state));
                queue.push_back(next);
            }
        }
    }
    None
}
