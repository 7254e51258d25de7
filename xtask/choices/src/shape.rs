//! The shapes in which the largest inputs come. A new one is a row in one of [`Shape`]'s lists.

use crate::{GraphShape, Random, TreeShape};

/// How the values of a list lie between their bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Each is left to chance.
    Uniform,
    /// All at the upper bound.
    Greatest,
    /// One below it. As parents, that makes two long arms, and as pairs it joins their tips.
    NearGreatest,
    /// A number in no list is one below its upper bound. A round bound such as 10¹² is often an easy case.
    OneBelow,
    /// It is two below. Under a round bound, that is even but no multiple of four.
    TwoBelow,
    /// It is the greatest prime, on which a search for factors takes longest.
    GreatestPrime,
    /// All at the lower bound.
    Least,
    /// All the same, between the bounds.
    Equal,
    /// From the lower bound to the upper.
    Rising,
    /// From the upper bound to the lower.
    Falling,
    /// All the numbers of an item, and its lengths too, are above those of the item before. That keeps many
    /// promises that a format cannot state, such as that no two segments touch.
    Together,
    /// The lower bound, one more, and so on. Under a bounded total, that gives the most distinct values.
    Consecutive,
    /// From item to item, one number rises by one and the others fall, as in (1, 9), (2, 8), (3, 7). No item
    /// beats another in every number, so a solution that skips beaten items can skip none.
    Opposed,
    /// The first takes all that it can of a bounded total, and the others are at the lower bound.
    Lopsided,
    /// Up to the middle of the list, and then down.
    RiseAndFall,
    /// At the two bounds by turns, so a pair is the widest range.
    Alternating,
    /// Each is one of four values.
    FewDistinct,
    /// One value is half of all, the next a quarter, and so on.
    Skewed,
    /// Runs of equal values.
    Runs,
    /// The first few values, over and over.
    Periodic,
    /// The same from either end.
    Palindrome,
    /// All near zero, or near the bound that is nearest to it.
    Small,
    /// All near one another.
    Clustered,
    /// Of the reads that hold alike values, the first brings new ones, and the others repeat those.
    KnownFromFirst,
    /// The same, but it is the last read that brings them.
    KnownFromLast,
    /// Pairs go `1 2`, `1 3`, `1 4` and so on.
    FromFirst,
    /// Pairs go `2 1`, `3 1`, `4 1` and so on.
    ToFirst,
    /// Pairs are the edges of this graph, and the number beside each is its weight.
    Graph(GraphShape),
    /// Keys that all fall into one bucket of GCC's `unordered_map`.
    Colliding,
    /// Keys that Python's `dict` must all pass to find one.
    Probing,
    /// The first two values, in an order whose halves have equal polynomial hashes modulo 2⁶⁴.
    ThueMorse,
    /// A grid of `.` and `#` is one winding corridor.
    Maze,
}

impl Pattern {
    /// Whether items that follow it differ from one another, as far as their bounds allow.
    pub fn has_distinct_items(self) -> bool {
        use Pattern::*;
        matches!(self, Rising | Falling | Together | Consecutive | Opposed | Colliding | Probing)
    }

    /// Whether only a few different items follow it, however long the list is.
    pub fn has_few_items(self) -> bool {
        use Pattern::*;
        matches!(
            self,
            Greatest | NearGreatest | Least | Equal | Lopsided | Alternating | FewDistinct
        )
    }

    /// Whether the shapes that have it are named after graphs.
    pub fn is_about_graphs(self) -> bool {
        matches!(self, Self::Graph(_) | Self::NearGreatest)
    }

    pub(crate) fn by_chance(random: &mut Random) -> Self {
        use Pattern::*;
        if random.one_in(3) {
            return *random.pick(&[Rising, Falling]);
        }
        *random.pick(&[
            Uniform,
            Uniform,
            Greatest,
            NearGreatest,
            Least,
            Equal,
            RiseAndFall,
            Alternating,
            FewDistinct,
            Skewed,
            Skewed,
            Runs,
            Runs,
            Runs,
            Periodic,
            Periodic,
            Palindrome,
            Clustered,
            Consecutive,
            Small,
            Small,
        ])
    }

    /// What an input must have for the pattern to make a difference.
    pub fn needs(self) -> Option<Content> {
        match self {
            Self::NearGreatest | Self::FromFirst | Self::ToFirst => Some(Content::Pairs),
            Self::Graph(_) => Some(Content::Edges),
            Self::Opposed => Some(Content::Pairs),
            Self::Together => Some(Content::CompoundItems),
            Self::Consecutive | Self::Lopsided => Some(Content::Totals),
            Self::Colliding | Self::Probing => Some(Content::LargeNumbers),
            Self::OneBelow | Self::TwoBelow | Self::GreatestPrime => Some(Content::OnlyLoneNumbers),
            Self::ThueMorse => Some(Content::Letters),
            Self::Maze => Some(Content::Walls),
            Self::KnownFromFirst => Some(Content::AlikeReads),
            Self::KnownFromLast => Some(Content::AlikeReadsByTurns),
            _ => None,
        }
    }
}

/// Something that an input may hold. All but the last are in its lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Two numbers with the same upper bound.
    Pairs,
    /// Pairs that could be the edges of a graph.
    Edges,
    /// Items with several numbers, or with lengths of their own.
    CompoundItems,
    /// Numbers whose total is bounded.
    Totals,
    /// Numbers that could be the keys of a large hash table.
    LargeNumbers,
    /// Characters or words.
    Letters,
    /// Rows of `.` and `#`.
    Walls,
    /// Values of one kind in two places, such as names and the queries about them.
    AlikeReads,
    /// The same, with both places in each item of one list, such as a task's needs and then its name.
    AlikeReadsByTurns,
    /// A few numbers and nothing else, so that a further input costs nothing to make.
    OnlyLoneNumbers,
}

/// Which sizes come first, where not all can be at their greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Balance {
    /// Few tests, each as large as can be. Sizes that multiply are as equal as they can be.
    Even,
    /// As many tests as there may be.
    ManyTests,
    /// As `Even`, but the size that is read first gets all that it can.
    Tall,
    /// As `Even`, but the size that is read last gets all that it can.
    Wide,
    /// As `ManyTests`, and a loop with no bound goes round many times.
    ManyRounds,
}

/// One of the largest inputs.
#[derive(Debug, PartialEq, Eq)]
pub struct Shape {
    /// A word for requests and file names.
    pub name: &'static str,
    /// A few words for a report.
    pub description: &'static str,
    /// For its lists.
    pub pattern: Pattern,
    /// For its trees.
    pub tree: TreeShape,
    /// For its sizes.
    pub balance: Balance,
}

macro_rules! shapes {
    ($($name:literal, $description:literal, $pattern:ident $(($graph:ident))?, $tree:ident, $balance:ident;)*) => {
        &[$(Shape {
            name: $name,
            description: $description,
            pattern: Pattern::$pattern $((GraphShape::$graph))?,
            tree: TreeShape::$tree,
            balance: Balance::$balance,
        }),*]
    };
}

impl Shape {
    /// Those that a judge's tests are likely to have, the likeliest to break a solution first.
    pub const ALL: &[Self] = shapes! {
        "greatest", "greatest values", Greatest, Path, Even;
        "random", "random values", Uniform, Random, Even;
        "rising", "rising values", Rising, Path, Even;
        "falling", "falling values", Falling, Caterpillar, Even;
        "least", "least values", Least, Star, Even;
        "many-small", "random values", Uniform, Random, ManyTests;
        "alternating", "least and greatest values by turns", Alternating, Broom, Even;
        "few-distinct", "few distinct values", FewDistinct, Star, Even;
        "equal", "equal values", Equal, Binary, Even;
        "rise-and-fall", "values that rise and then fall", RiseAndFall, Broom, Even;
        "together", "items that rise in all their parts", Together, Path, Even;
        "opposed", "items whose one number rises as the others fall", Opposed, Path, Even;
        "lopsided", "one term with nearly all of the total", Lopsided, Path, ManyTests;
        "consecutive", "the most distinct terms", Consecutive, Binary, ManyTests;
        "from-first", "pairs 1 2, 1 3, 1 4 and so on", FromFirst, Star, Even;
        "to-first", "pairs 2 1, 3 1, 4 1 and so on", ToFirst, Star, Even;
        "two-arms", "two long arms, and pairs at their tips", NearGreatest, TwoArms, Even;
        "hub", "many edges into a vertex, ever cheaper, and many out", Graph(Hub), Star, Even;
        "known-first", "values that repeat earlier ones", KnownFromFirst, Random, Even;
        "known-last", "values that repeat earlier ones", KnownFromLast, Random, Even;
        "one-below", "one less than the greatest values", OneBelow, Path, Even;
        "two-below", "two less than the greatest values", TwoBelow, Path, Even;
        "prime", "the greatest primes", GreatestPrime, Path, Even;
        "tall", "random values", Uniform, Random, Tall;
        "wide", "random values", Uniform, Random, Wide;
        "many-rounds", "greatest values", Greatest, Path, ManyRounds;
        "many-random-rounds", "random values", Uniform, Random, ManyRounds;
    };

    /// Those that show wrong answers more often than slowness, so they are tried at a reduced size.
    pub const REPETITIVE: &[Self] = shapes! {
        "skewed", "one value in half of all places", Skewed, Random, Even;
        "small", "small values", Small, Random, Even;
        "runs", "runs of equal values", Runs, Caterpillar, Even;
        "periodic", "periodic values", Periodic, Binary, Even;
        "palindrome", "a palindrome", Palindrome, TwoArms, Even;
    };

    /// Those that only someone who means to break a solution would send.
    pub const HOSTILE: &[Self] = shapes! {
        "ladder", "a long grid with cheap rungs", Graph(Ladder), Path, Even;
        "diamonds", "a chain of diamonds", Graph(Diamonds), Path, Even;
        "one-bucket", "keys against GCC's unordered_map", Colliding, Path, Even;
        "one-probe", "keys against Python's dict", Probing, Path, Even;
        "thue-morse", "a Thue-Morse word", ThueMorse, Path, Even;
        "maze", "one winding corridor", Maze, Path, Even;
    };

    /// For the values that an aim leaves to chance.
    pub(crate) const RANDOM: &Self = &Self::ALL[1];

    /// The shape of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        [Self::ALL, Self::REPETITIVE, Self::HOSTILE]
            .into_iter()
            .flatten()
            .find(|shape| shape.name == name)
    }

    /// Whether a kit generator can make it. The others need to know the input's structure.
    pub fn suits_the_kit(&self) -> bool {
        matches!(self.pattern.needs(), None | Some(Content::LargeNumbers | Content::Letters))
            && matches!(self.balance, Balance::Even | Balance::ManyTests)
    }
}
