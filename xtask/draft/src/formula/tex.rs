//! What the commands of TeX, and the signs of Unicode, stand for.

use super::{Kind, Relation};

/// What a command such as `\le` does.
pub enum Command {
    Token(Kind),
    /// A command that leaves a blank, such as `\quad`.
    Space,
    /// A command that only changes how the following text looks, such as `\left`.
    Style,
    /// A change of style that takes an argument, such as `\color{red}`.
    StyleWithArgument,
    Fraction,
    /// A command whose argument is a name or some words, such as `\text{query}`.
    Text,
    /// A command whose argument is literal text, such as `\texttt{YES}`.
    Typewriter,
    Not,
}

/// The token for an unknown command. The parser rejects it, so a formula that has one is not understood.
const UNKNOWN: Kind = Kind::Sign(char::REPLACEMENT_CHARACTER);

pub fn command(name: &str) -> Command {
    let sign = match name {
        "," | ";" | ":" | " " | "\\" | "quad" | "qquad" | "enspace" | "space" => {
            return Command::Space;
        }
        "!" | "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "Bigl" | "Bigr" | "bigg"
        | "Bigg" | "nolimits" | "textstyle" | "limits" | "displaystyle" | "rm" | "it" | "bf"
        | "mathbf" | "boldsymbol" | "pmb" | "bm" => return Command::Style,
        "hspace" | "color" | "phantom" => return Command::StyleWithArgument,
        "frac" | "dfrac" | "cfrac" | "tfrac" => return Command::Fraction,
        "text" | "textrm" | "textit" | "textbf" | "mathrm" | "mathit" | "operatorname" => {
            return Command::Text;
        }
        "texttt" | "mathtt" | "tt" => return Command::Typewriter,
        "not" => return Command::Not,
        "min" | "max" | "alpha" | "beta" | "gamma" | "delta" | "theta" | "lambda" => {
            return Command::Token(Kind::Name(name.into()));
        }
        "ell" => return Command::Token(Kind::Name("l".into())),
        "le" | "leq" | "leqq" | "leqslant" => '≤',
        "ge" | "geq" | "geqq" | "geqslant" => '≥',
        "lt" => '<',
        "gt" => '>',
        "ne" | "neq" => '≠',
        "dots" | "ldots" | "cdots" | "vdots" | "ddots" | "dotsb" | "dotsc" => '…',
        "cdot" | "times" | "ast" => '*',
        "bmod" | "mod" => '%',
        "sum" | "Sigma" => '∑',
        "in" => '∈',
        "implies" | "Rightarrow" | "Longrightarrow" => '⇒',
        "land" | "wedge" => ',',
        "lfloor" => '⌊',
        "rfloor" => '⌋',
        "lceil" => '⌈',
        "rceil" => '⌉',
        "{" | "lbrace" => '{',
        "}" | "rbrace" => '}',
        "lbrack" => '[',
        "rbrack" => ']',
        "|" | "vert" | "lvert" | "rvert" | "mid" => '|',
        "prime" => '\'',
        _ => return Command::Token(UNKNOWN),
    };
    Command::Token(kind_of_sign(sign))
}

/// The token for a character that is no letter, digit or blank.
pub fn kind_of_sign(sign: char) -> Kind {
    match sign {
        '<' | '＜' => Kind::Relation(Relation::Less),
        '≤' | '≦' | '⩽' => Kind::Relation(Relation::AtMost),
        '=' | '＝' => Kind::Relation(Relation::Equal),
        '≠' => Kind::Relation(Relation::Unequal),
        '≥' | '≧' | '⩾' => Kind::Relation(Relation::AtLeast),
        '>' | '＞' => Kind::Relation(Relation::Greater),
        '…' | '⋯' | '⋮' | '︙' | '⋱' => Kind::Dots,
        '·' | '⋅' | '×' | '∗' | '•' => Kind::Sign('*'),
        '−' => Kind::Sign('-'),
        '–' | '―' => Kind::Sign('—'),
        '∣' | '｜' => Kind::Sign('|'),
        '′' => Kind::Sign('\''),
        '，' | '、' | '､' => Kind::Sign(','),
        '。' | '．' => Kind::Sign('.'),
        '（' => Kind::Sign('('),
        '）' => Kind::Sign(')'),
        '：' => Kind::Sign(':'),
        _ => Kind::Sign(sign),
    }
}

/// The ordinary digit for a superscript digit, such as `5` for `⁵`.
pub fn superscript_digit(sign: char) -> Option<char> {
    let value = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == sign)?;
    char::from_digit(value as u32, 10)
}
