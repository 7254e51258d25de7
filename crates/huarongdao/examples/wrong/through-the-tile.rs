//! Wrong: lets the blank walk through the tile on its way to the front.

fn main() {
    shared_io::run(|io| {
        while io.has_more()? {
            let [_, blank, tile, goal]: [[i64; 2]; 4] = io.read()?;
            let axes = [(0, 1), (1, 0)].into_iter().filter(|&(a, _)| tile[a] != goal[a]);
            let costs = axes.map(|(a, b)| {
                let front = tile[a] + (goal[a] - tile[a]).signum();
                let walk = (blank[a] - front).abs() + (blank[b] - tile[b]).abs();
                let (ahead, aside) = ((goal[a] - tile[a]).abs(), (goal[b] - tile[b]).abs());
                walk + 5 * (ahead + aside) - 4 - 2 * (2 * ahead - 1).min(2 * aside)
            });
            io.writeln(costs.min().unwrap_or(0))?;
        }
        Ok(())
    });
}
