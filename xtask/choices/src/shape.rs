//! The shapes of the largest inputs, such as "all values at their greatest" or "rising values". To add a shape,
//! add a row to one of [`Shape`]'s lists.

use crate::{GraphShape, Random, TreeShape};

/// How the values of a list are arranged between their bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Each value is uniformly random.
    Uniform,
    /// Every value is at its upper bound.
    Greatest,
    /// The first value of each item is one below its upper bound, and the others are at theirs. As the parents of
    /// a tree's nodes, such values make two long arms. As pairs, they are (n - 1, n): the tips of those arms.
    NearGreatest,
    /// A number that is in no list is one below its upper bound. A round bound such as 10¹² is often an easy
    /// case.
    OneBelow,
    /// A number that is in no list is two below its upper bound. If the bound is round, the number is even but
    /// not a multiple of four.
    TwoBelow,
    /// A number that is in no list is the greatest prime within its bounds, on which a search for factors takes
    /// longest.
    GreatestPrime,
    /// Every value is at its lower bound.
    Least,
    /// All the values are the same number, somewhere between the bounds.
    Equal,
    /// The values rise from the lower bound to the upper.
    Rising,
    /// The values fall from the upper bound to the lower.
    Falling,
    /// Every number and every length in an item is greater than in the item before. Such a list obeys many rules
    /// that a format cannot state, such as that no two segments touch.
    Together,
    /// The values are the lower bound, one more than that, and so on. If their sum is bounded, this gives the
    /// most distinct values.
    Consecutive,
    /// From item to item, one number rises by one and the others fall, as in (1, 9), (2, 8), (3, 7). No item
    /// beats another in every number, so a solution that skips beaten items can skip none.
    Opposed,
    /// Where the values' sum is bounded, the first value is as large as it can be, and the others are at the
    /// lower bound.
    Lopsided,
    /// The values rise up to the middle of the list, and then fall.
    RiseAndFall,
    /// The values alternate between the lower and the upper bound, so a pair `(l, r)` is the widest possible
    /// range.
    Alternating,
    /// Only four different values occur.
    FewDistinct,
    /// One value fills half of the list, the next a quarter, and so on.
    Skewed,
    /// Runs of equal values.
    Runs,
    /// The first few values are repeated over and over.
    Periodic,
    /// The list reads the same from either end.
    Palindrome,
    /// All the values are near zero, or near the bound that is nearest to zero.
    Small,
    /// All the values are near one another.
    Clustered,
    /// For a format that reads the same kind of value in several places, such as names and then queries about
    /// names. The first place gets new values, and the other places repeat those values.
    KnownFromFirst,
    /// Like `KnownFromFirst`, but the last place gets the new values, and the earlier places repeat them.
    KnownFromLast,
    /// Pairs go `1 2`, `1 3`, `1 4` and so on.
    FromFirst,
    /// Pairs go `2 1`, `3 1`, `4 1` and so on.
    ToFirst,
    /// Pairs are the edges of this graph, and the number beside each is its weight.
    Graph(GraphShape),
    /// Keys that all fall into one bucket of GCC's `unordered_map`.
    Colliding,
    /// Keys that fill the slots in which Python's `dict` looks for one key, so that each lookup of that key
    /// passes them all.
    Probing,
    /// The two lowest values, in the order of the Thue-Morse sequence. The two halves of a long block of that
    /// sequence have the same polynomial hash modulo 2⁶⁴.
    ThueMorse,
    /// A grid of `.` and `#` is one winding corridor.
    Maze,
}

impl Pattern {
    /// Whether the items of a list with this pattern all differ from one another, as far as their bounds allow.
    pub fn has_distinct_items(self) -> bool {
        use Pattern::*;
        matches!(self, Rising | Falling | Together | Consecutive | Opposed | Colliding | Probing)
    }

    /// Whether only a few different items follow this pattern, however long the list is.
    pub fn has_few_items(self) -> bool {
        use Pattern::*;
        matches!(
            self,
            Greatest | NearGreatest | Least | Equal | Lopsided | Alternating | FewDistinct
        )
    }

    /// Whether the shapes with this pattern are described in terms of graphs. Such a description does not suit an
    /// input that has no graph.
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

    /// What an input must contain for this pattern to make a difference. `None` if the pattern suits every input.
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

/// A kind of data that an input may contain. All but `OnlyLoneNumbers` are about the data in its lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Two numbers with the same upper bound.
    Pairs,
    /// Pairs that could be the edges of a graph.
    Edges,
    /// Items with several numbers, or with lengths of their own.
    CompoundItems,
    /// Numbers whose sum is bounded.
    Totals,
    /// Numbers that could be the keys of a large hash table.
    LargeNumbers,
    /// Characters or words.
    Letters,
    /// Rows of `.` and `#`.
    Walls,
    /// Values of one kind that are read in two places, such as names and then queries about those names.
    AlikeReads,
    /// Like `AlikeReads`, but both places are in each item of one list, such as a task's prerequisites and then
    /// its name.
    AlikeReadsByTurns,
    /// The input is a few numbers and has no list, so a further input costs almost nothing to make.
    OnlyLoneNumbers,
}

/// Which sizes are made large first, where the bounds do not let all of them be at their greatest at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Balance {
    /// The input has few tests, each as large as possible. Sizes whose product is bounded are as equal as
    /// possible.
    Even,
    /// The input has as many tests as its bounds allow.
    ManyTests,
    /// Like `Even`, but the size that is read first is made as large as possible, as for a grid with one column.
    Tall,
    /// Like `Even`, but the size that is read last is made as large as possible, as for a grid with one row.
    Wide,
    /// Like `ManyTests`, and a loop with no declared bound gets many iterations.
    ManyRounds,
}

/// Describes one of the largest inputs: how its lists, trees and sizes are chosen.
#[derive(Debug, PartialEq, Eq)]
pub struct Shape {
    /// A one-word name, used in requests to a generator and in file names.
    pub name: &'static str,
    /// A few words that describe the shape in a report.
    pub description: &'static str,
    /// The pattern of the values in the input's lists.
    pub pattern: Pattern,
    /// The shape of the input's trees.
    pub tree: TreeShape,
    /// Which of the input's sizes are made large first.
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
    /// The shapes that an online judge's tests are likely to have. The shapes most likely to break a solution
    /// come first.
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

    /// Shapes that expose wrong answers more often than slowness. So they are tried at a reduced size.
    pub const REPETITIVE: &[Self] = shapes! {
        "skewed", "one value in half of all places", Skewed, Random, Even;
        "small", "small values", Small, Random, Even;
        "runs", "runs of equal values", Runs, Caterpillar, Even;
        "periodic", "periodic values", Periodic, Binary, Even;
        "palindrome", "a palindrome", Palindrome, TwoArms, Even;
    };

    /// Shapes that only someone who is trying to break a solution would use.
    pub const HOSTILE: &[Self] = shapes! {
        "ladder", "a long grid with cheap rungs", Graph(Ladder), Path, Even;
        "diamonds", "a chain of diamonds", Graph(Diamonds), Path, Even;
        "one-bucket", "keys against GCC's unordered_map", Colliding, Path, Even;
        "one-probe", "keys against Python's dict", Probing, Path, Even;
        "thue-morse", "a Thue-Morse word", ThueMorse, Path, Even;
        "maze", "one winding corridor", Maze, Path, Even;
    };

    /// The shape "random". An input that aims at particular limits uses it for all its other values.
    pub(crate) const RANDOM: &Self = &Self::ALL[1];

    /// The shape of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        [Self::ALL, Self::REPETITIVE, Self::HOSTILE]
            .into_iter()
            .flatten()
            .find(|shape| shape.name == name)
    }

    /// Whether a generator that is written with the kit can make this shape. The other shapes need to know the
    /// input's structure, which only a format does.
    pub fn suits_the_kit(&self) -> bool {
        matches!(self.pattern.needs(), None | Some(Content::LargeNumbers | Content::Letters))
            && matches!(self.balance, Balance::Even | Balance::ManyTests)
    }
}
