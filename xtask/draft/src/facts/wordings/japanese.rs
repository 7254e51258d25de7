//! The wordings of AtCoder's constraints in Japanese, where the description comes before its noun.

use super::claims::{conditional, has_query, in_query, same_length};
use super::formulas::{about_indices, either};
use super::letters::{put_letters, range};
use super::properties::{between, consists_of, decimals, is_one_of, of_length, permutation};
use super::remarks::no_meaning;
use super::subjects::{named_subject, subjects_have, total, with_aspect};
use crate::facts::fact::Fact::Graph;
use crate::facts::fact::GraphProperty::*;
use crate::facts::fact::Property::*;
use crate::facts::fact::ValueKind::*;
use crate::facts::fact::{Aspect, Referent, Subject, Total};
use crate::facts::grammar::{Parts, Table, plain, row};
use crate::formula::Expr;
use crate::formula::Relation::{self, *};

#[rustfmt::skip]
pub static SENTENCE: Table = Table { name: "japanese sentence", rows: &[
    plain("[ただし|また|ここで] [,] <japanese claim> {[,|かつ|であり|で] [,] <japanese claim>} [である|です|だ|となる|を満たす|が成り立つ|とする] [ことが保証され (る|ている|ます)]", "$N$ は偶数である"),
    row("{<anything>} (形式|形|とおり|通り) {<anything>}", "入力は以下の形式で標準入力から与えられる", no_meaning),
    row("{<anything>} (を表す|を表します|を意味する|を意味します)", "$q_i$ は $i$ 番目のクエリを表す", no_meaning),
    row("{<anything>} とは限 (らない|りません)", "グラフは連結とは限らない", no_meaning),
]};

#[rustfmt::skip]
pub static CLAIM: Table = Table { name: "japanese claim", rows: &[
    row("<japanese subject> は [,] [すべて|全て|それぞれ|いずれも|ともに|共に] [,] <japanese description> {[,|の|な|で|であり|かつ] [,] <japanese description>} [<for all>]", "$S$ は英小文字からなる長さ $N$ の文字列", subjects_have),
    plain("<formula> {[,] <for all>}", "$1 \\le A_i \\le N$ $(1 \\le i \\le N)$"),
    row("<chain> {(,|かつ) <chain>} (ならば|なら|のとき|であれば|の場合) [,] <japanese claim>", "$i \\ne j$ ならば $A_i \\ne A_j$", conditional),
    row("<chain> (または|もしくは|あるいは) <chain>", "$a = 0$ または $a = 9$", either),
    row("[すべての|全ての|各|任意の] (<chain>|<names> [<for all>]) (について|に対して|に対し|において) [,]", "各 $i$ について", about_indices),
    row("<literal> (種類目|番目) の [形式の] クエリ (において|について|では) [,] <japanese claim>", "$1$ 種類目のクエリにおいて、$x \\le N$", in_query),
    row("<literal> (種類目|番目) の [形式の] クエリ (が|は) (少なくとも 1 (つ|個)|1 (つ|個) 以上) (存在する|含まれる|ある)", "$2$ 種類目のクエリが $1$ つ以上存在する", has_query),
    row("<names> の長さ [と <names> の長さ] は等しい", "$S$ の長さと $T$ の長さは等しい", same_length),
    plain("[与えられる|与えられた|入力される|入力で与えられる] (グラフ|<word>) は <japanese graph> {[な|で|かつ|であり|,] <japanese graph>} [[な] グラフ|をなす]", "与えられるグラフは単純かつ連結"),
]};

#[rustfmt::skip]
pub static SUBJECT: Table = Table { name: "japanese subject", rows: &[
    row("[各|すべての|全ての|文字列|整数|数列] <names> [の (各要素|要素|値)|たち]", "$A$ と $B$", named_subject),
    row("[すべての|全ての|与えられる] (入力 [される|で与えられる|に含まれる|中の|の] [すべての|全ての] [値|数|数値]|値|数値|数)", "入力される値", |p| p.put(Subject::of(Referent::Everything))),
    row("[文字列] <names> の長さ", "$S$ の長さ", |p| { named_subject(p)?; with_aspect(p, Aspect::Length) }),
    row("[文字列] <names> (の各文字|の文字|に含まれる文字)", "$S$ の各文字", |p| { named_subject(p)?; with_aspect(p, Aspect::Letters) }),
    row("[1 つの入力 (に含まれる|の中の|における)] [すべての|全ての] テストケース (における|について|に対する|の|にわたる|での) [,] <expr> の (総和|合計|和)", "全てのテストケースにおける $N$ の総和", |p| { expression(p)?; total(p, Total::OfAllTests) }),
    row("<expr> の (総和|合計|和)", "$A_i$ の総和", |p| { expression(p)?; total(p, Total::OfList) }),
    row("<names> の長さの (総和|合計|和)", "$S_i$ の長さの総和", total_length),
]};

#[rustfmt::skip]
pub static DESCRIPTION: Table = Table { name: "japanese description", rows: &[
    row("整数 [値]", "整数", |p| p.put(Is(Integer))),
    row("正 [の] 整数|自然数", "正整数", |p| p.put_all([Is(Integer), Compares(AtLeast, Expr::Integer(1))])),
    row("非負 [の] 整数", "非負整数", |p| p.put_all([Is(Integer), Compares(AtLeast, Expr::Integer(0))])),
    row("実数", "実数", |p| p.put(Is(Real))),
    row("文字列", "文字列", |p| p.put(Is(Word))),
    row("素数", "素数", |p| p.put(Prime)),
    row("偶数", "偶数", |p| p.put(HasRemainder(Expr::Integer(2), 0))),
    row("奇数", "奇数", |p| p.put(HasRemainder(Expr::Integer(2), 1))),
    row("<expr> の倍数", "$5$ の倍数", |p| { let divisor = p.take()?; p.put(HasRemainder(divisor, 0)) }),
    row("[互いに|すべて|全て] [相] 異な (る|ります)", "相異なる", |p| p.put(Distinct)),
    row("空 (でない|ではない)", "空でない", |p| p.put(HasLength(AtLeast, Expr::Integer(1)))),
    plain("<japanese range>", "$1$ 以上 $N$ 以下"),
    plain("<chain> を満たす", "$1 \\le p \\le 9$ を満たす"),
    row("長さ [が|は] (<japanese range>|<expr>)|(<japanese range>|<expr>) 文字", "長さ $N$", of_length),
    row("<japanese option> {[,|と|および|及び|または|や|・] <japanese option>} [のみ|だけ] (から|で) (なる|成る|なり|なります|構成される|構成されている|構成され)", "`o` と `x` のみからなる", consists_of),
    row("<japanese option> {[,|か|または|もしくは|あるいは|と] <japanese option>} [の] [いずれか|どちらか|どれか] [1 文字|の文字]", "`L` か `R` のいずれか", is_one_of),
    row("['('|'{'] <expr> {[,] <expr>} [')'|'}'] (の順列|の並 (べ|び) 替え|を並 (べ|び) 替え (た|て得られる) (もの|列|数列|順列))", "$(1, 2, \\ldots, N)$ の順列", permutation),
    row("小数 [点以下] 第 <expr> 位まで [与えられる]", "小数第 $2$ 位まで与えられる", decimals),
]};

#[rustfmt::skip]
pub static RANGE: Table = Table { name: "japanese range", rows: &[
    row("<expr> [文字] 以上 [,] <expr> [文字] 以下", "$1$ 以上 $9$ 以下", between),
    row("<expr> 以上 [,] <expr> 未満", "$0$ 以上 $N$ 未満", |p| { compares_by(p, AtLeast)?; compares_by(p, Less) }),
    row("<expr> (以下|を超えない)", "$9$ 以下", |p| compares_by(p, AtMost)),
    row("<expr> 以上", "$1$ 以上", |p| compares_by(p, AtLeast)),
]};

#[rustfmt::skip]
pub static OPTION: Table = Table { name: "japanese option", rows: &[
    row("<literal> (から|-|〜) <literal> [まで] [の (数字|文字)]", "`1` から `9` までの数字", range),
    plain("<literal>", "`#`"),
    row("[半角] [の] (英小文字|小文字 [の] アルファベット|小文字)", "英小文字", |p| put_letters(p, 'a'..='z')),
    row("[半角] [の] (英大文字|大文字 [の] アルファベット|大文字)", "英大文字", |p| put_letters(p, 'A'..='Z')),
    row("数字", "数字", |p| put_letters(p, '0'..='9')),
]};

#[rustfmt::skip]
pub static GRAPH: Table = Table { name: "japanese graph", rows: &[
    row("木", "木", |p| p.put(Graph(Tree))),
    row("単純", "単純", |p| p.put_all([Graph(NoLoops), Graph(NoRepeatedEdges)])),
    row("連結", "連結", |p| p.put(Graph(Connected))),
    row("(自己ループ (や|と|および|,) 多重辺|多重辺 (や|と|および|,) 自己ループ) を (含まない|持たない)", "自己ループや多重辺を持たない", |p| p.put_all([Graph(NoLoops), Graph(NoRepeatedEdges)])),
    plain("無向|有向|重み付き", "無向"),
]};

fn compares_by(parts: &mut Parts, relation: Relation) -> Option<()> {
    let bound = parts.take()?;
    parts.put(Compares(relation, bound))
}

fn expression(parts: &mut Parts) -> Option<()> {
    let expr: Expr = parts.take()?;
    parts.put(Subject::of(Referent::Named(vec![expr])))
}

fn total_length(parts: &mut Parts) -> Option<()> {
    named_subject(parts)?;
    with_aspect(parts, Aspect::Length)?;
    total(parts, Total::OfList)
}
