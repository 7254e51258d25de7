//! With no argument, lists each workload and its task. With a workload's name, prints its input.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{RngCore, SeedableRng};
use std::io::{BufWriter, Result, Write, stdout};

struct Random(Pcg64Mcg);

impl Random {
    fn below(&mut self, end: u64) -> u64 {
        self.0.next_u64() % end
    }

    fn with_digits(&mut self, digits: u64) -> u64 {
        let least = 10u64.pow(digits as u32 - 1);
        least + self.below(9 * least)
    }

    fn signed(&mut self) -> i64 {
        let digits = 1 + self.below(9);
        self.with_digits(digits) as i64 * [1, -1][self.below(2) as usize]
    }

    fn text(&mut self, len: u64, alphabet: &[u8]) -> String {
        let letter = |_| char::from(alphabet[self.below(alphabet.len() as u64) as usize]);
        (0..len).map(letter).collect()
    }
}

struct Workload {
    name: &'static str,
    task: &'static str,
    lines: usize,
    line: fn(&mut Random) -> String,
}

const WORKLOADS: [Workload; 10] = [
    Workload {
        name: "one-digit",
        task: "pairs",
        lines: 12_500_000,
        line: |r| format!("{} {}", r.below(10), r.below(10)),
    },
    Workload {
        name: "mixed",
        task: "pairs",
        lines: 5_000_000,
        line: |r| format!("{} {}", r.signed(), r.signed()),
    },
    Workload {
        name: "18-digit",
        task: "pairs",
        lines: 2_000_000,
        line: |r| format!("{} {}", r.with_digits(18), r.with_digits(18)),
    },
    Workload { name: "vector", task: "vector", lines: 5_000_000, line: |r| r.signed().to_string() },
    Workload {
        name: "list",
        task: "list",
        lines: 5_000_000,
        line: |r| (1 + r.below(1_000_000_000)).to_string(),
    },
    Workload {
        name: "queries",
        task: "words",
        lines: 3_000_000,
        line: |r| {
            let operation = ["add", "remove", "count", "get"][r.below(4) as usize];
            format!("{operation} {}", 1 + r.below(1_000_000_000))
        },
    },
    Workload {
        name: "words",
        task: "words",
        lines: 3_000_000,
        line: |r| {
            let len = 1 + r.below(10);
            format!("{} {}", r.text(len, b"abcdefghijklm"), r.signed())
        },
    },
    Workload {
        name: "floats",
        task: "floats",
        lines: 3_000_000,
        line: |r| format!("{:.6}", r.signed() as f64 / 1e6),
    },
    Workload {
        name: "decimals",
        task: "floats",
        lines: 3_000_000,
        line: |r| {
            let places = [3, 7][r.below(2) as usize];
            format!("{:.places$}", r.below(2 * 10u64.pow(13)) as f64 / 1e7 - 1e6)
        },
    },
    Workload { name: "grid", task: "grid", lines: 50_000, line: |r| r.text(1000, b"..#") },
];

fn main() -> Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    let asked = std::env::args().nth(1);
    for workload in WORKLOADS {
        let endings = [("", "\n"), ("-crlf", "\r\n")];
        for (suffix, ending) in &endings[..if workload.task == "pairs" { 2 } else { 1 }] {
            let name = format!("{}{suffix}", workload.name);
            if asked.is_none() {
                writeln!(out, "{name} {}", workload.task)?;
            } else if asked == Some(name) {
                let mut random = Random(Pcg64Mcg::seed_from_u64(1));
                write!(out, "{}{ending}", workload.lines)?;
                for _ in 0..workload.lines {
                    write!(out, "{}{ending}", (workload.line)(&mut random))?;
                }
            }
        }
    }
    out.flush()
}
