//! Guessing from a solution's source, in any language, whether it uses random numbers.

/// A word that holds one of these is a sign of random numbers. They are looked for inside words too, as in `srand`
/// and `urandom`.
const SIGNS: [&str; 6] = ["rand", "rng", "mt19937", "ranlux", "shuffle", "seed"];
/// Ordinary words that hold `rand`. They are recognised only at the start of a word, since `fastrand` and `bigrand`
/// are signs.
const LOOKALIKES: [&str; 8] =
    ["operand", "suboperand", "grand", "greatgrand", "brand", "strand", "errand", "integrand"];

pub fn seems_randomised(source: &str) -> bool {
    let words = lowercase_words(source).replace("random access", "");
    words.split(' ').any(|word| {
        let rest = LOOKALIKES.iter().find_map(|lookalike| word.strip_prefix(lookalike));
        word.contains("random") || SIGNS.iter().any(|sign| rest.unwrap_or(word).contains(sign))
    })
}

/// Splits names into their words, so that no sign is found across two of them: `reverseEdge` becomes
/// `reverse edge`, which does not hold `seed`.
fn lowercase_words(source: &str) -> String {
    let (mut words, mut previous) = (String::new(), ' ');
    for letter in source.chars() {
        if previous.is_ascii_lowercase() && letter.is_ascii_uppercase() {
            words.push(' ');
        }
        words.push(if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
        previous = letter;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::seems_randomised;

    #[test]
    fn random_numbers_are_told_from_names_that_only_look_like_them() {
        let random = "rand() srand(1) drand48() arc4random() getrandom os.urandom(4) _rdrand64_step \
                      randint(1,n) random_device minstd_rand mt19937_64 ranlux48 thread_rng() \
                      fastrand::u8 RandomState ThreadLocalRandom Math.random() XorShiftRNG \
                      myrand() bigrand() grandom random_shuffle Collections.shuffle reseed(1) SEED";
        for source in random.split(' ') {
            assert!(seems_randomised(source), "{source}");
        }
        let ordinary = "operand leftOperand OPERANDS grandparent grand_total greatgrandchild brand \
                        strands errand integrand reverseEdge numberAndSign turnGrid \
                        random_access_iterator_tag RandomAccess";
        for source in ordinary.split(' ') {
            assert!(!seems_randomised(source), "{source}");
        }
    }
}
