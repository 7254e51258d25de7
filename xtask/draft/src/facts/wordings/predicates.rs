//! What a claim says about its subject, such as "does not exceed 9".

use super::properties::{
    between, compares, consists_of, counts_letters, decimals, is_one_of, of_absolute_value,
    of_length,
};
use crate::facts::fact::Property::*;
use crate::facts::grammar::{Table, plain, row};
use crate::formula::Relation::*;

#[rustfmt::skip]
pub static PREDICATE: Table = Table { name: "predicate", rows: &[
    plain("[each|all|both] (is|are|will be|must be|should be|(is|are) guaranteed to be|[will] lie|range|(can|could|may) (be either|either be)|is equal to|can range|either equal [to]) [all|each|both|also|always|given as] <description>", "is an integer between 1 and 9"),
    plain("[both|each] [is guaranteed] (do|does|will|would|must|should|can|to) <range>", "does not exceed $10^5$"),
    row("((do|does|will) <range>|(is|are) <range>) (in|by) [their|its] (absolute value|modulus)", "do not exceed 9 by absolute value", of_absolute_value),
    row("not exceed <count>", "not exceed 9", |p| { let bound = p.take()?; p.put(Compares(AtMost, bound)) }),
    row("strictly increase", "strictly increase", |p| p.put(Ordered(Less))),
    plain("(follow|go|come) <qualifier>", "follow in ascending order"),
    plain("(form|represent) <description>", "form a permutation"),
    row("[will|may|also|(is|are) guaranteed to] [only] ((consist|consisit|constist) [only|entirely|solely] of|contain|(is|are) (composed|made|made up) [only] of|can (only contain|contain only|have)|contain no other character (besides|except|than|but)) [only] [following] [character|letter|symbol] [:] <options> [only|character] [[,|—] <explains> {<word>|,}|'(' {<text>|not} ')']", "consists of `o` and `x`", consists_of),
    row("[will] (consist [only] of|contain|has|have) (<range>|<count>) (character|letter|symbol|digit) [[,] inclusive]", "consists of at most 9 characters", of_length),
    row("[will] (consist [only] of|contain) (<range>|<count>) [character] <options> [[,] inclusive]", "consists of $n$ lowercase letters", |p| { of_length(p)?; consists_of(p) }),
    row("(has|have|possess) length [of|that equal to] (<range>|<count>) [character|letter|symbol|command|digit] [[,] inclusive]", "has a length between 1 and 9", of_length),
    row("(contain|has|have) <comparison> <count> [character|letter|symbol|occurrence of] <literal> [character|letter|symbol]", "contains at least one `#`", counts_letters),
    row("(has no|have no|(do|does|will) not (have|contain|start with|begin with)|contain no) [any|extra] leading (zero|zeroe)|does not (start|begin) with <zero>", "has no leading zeros", |p| p.put(NoLeadingZero)),
    row("[will] (has|have) (at most|no more than|exactly) <count> (digit after [decimal] point|decimal place)", "has at most 3 decimal places", decimals),
    row("((is|are) (divisor|factor) of|divide) <expr>", "is a divisor of $n$", |p| { let multiple = p.take()?; p.put(Divides(multiple)) }),
    row("can be <literal> {, <literal>} [,] or <literal>", "can be `U`, `D` or `L`", is_one_of),
    row("(is|are) <range> (character|letter|symbol) long [[,] inclusive]", "is at most 9 letters long", of_length),
    row("equal <literal> , <literal> {, <literal>} [,] or <literal>", "equals 25, 50 or 100", is_one_of),
    row("(belong|belonging) to (segment|interval) '[' <expr> (,|;) <expr> ']'", "belongs to the segment $[2, 9]$", between),
    row("equal <count>", "equals $n$", |p| { let value = p.take()?; p.put(Compares(Equal, value)) }),
    row("(is|are) <relation> <expr>", "is $\\le 10^5$", compares),
    row("(have|has|are of) (same|equal) length [[,] [which is] <range>]", "have the same length", |p| { of_length(p)?; p.put(SameLength) }),
    row("(has|have|consist of) [exactly] <expr> digit", "has exactly $n$ digits", of_length),
    row("belong to range [from] <count> to <count>|can vary from <count> to <count>", "belong to the range from 1 to 9", between),
    row("((do|does|will) not contain [any]|contain no) (other character|character other) (than|besides) <options>", "does not contain other characters than `.` and `*`", consists_of),
    row("(has|have) absolute value [that|which] [does|is] <range>", "has an absolute value that does not exceed 9", of_absolute_value),
]};
