//! `queens fields`

use itertools::Itertools;

use super::output::print;
use crate::{Error, Field};

const EXPRESSIONS: &str = "\
Besides these, an expression for --where, --by, --fields or --define can have:
  numbers      + - * // % **, abs(x), min(x, y), max(x, y), gcd(x, y), x if CONDITION else y
  conditions   = != < <= > >=, x in 2..5, and, or, not; true counts as 1
  the board    q[i], row[j], queen(d5), queen(i, j), center(4), queens_in(b2,d4), cycles(), cycle(i)
  ranges       sum, count, all, any, min, max and distinct, as in count(q[i] > i for i in 1..n if i != 2)
";

pub(super) fn run() -> Result<(), Error> {
    let width = Field::all()
        .map(|field| field.to_string().len())
        .max()
        .unwrap_or(0);
    let line = |name: &str, kind: &str, default: &str, shared: &str, meaning: &str| {
        format!("{name:width$}  {kind:8}  {default:7}  {shared:6}  {meaning}\n")
    };
    let yes_or_no = |yes| if yes { "yes" } else { "no" };
    let rows = Field::all().map(|field| {
        let (default, shared) = (
            yes_or_no(Field::defaults().contains(&field)),
            yes_or_no(field.is_shared_by_class()),
        );
        line(
            &field.to_string(),
            &field.field_type().to_string(),
            default,
            shared,
            field.meaning(),
        )
    });
    print(format!(
        "{}{}\ndefault: `queens list` prints it unless --fields is given\n\
         shared:  all solutions of a class have the same value\n\n{EXPRESSIONS}",
        line("field", "type", "default", "shared", "meaning"),
        rows.format("")
    ))
}
