//! Columns with a field's name and type state something of each board, which may be false.

use std::borrow::Cow;

use itertools::{Itertools, izip};

use super::found::{Found, Reading, TELLING};
use super::heading::{Cells, Heading, Role};
use super::line;
use super::options::InputFormat;
use super::table::{in_cell, number};
use crate::board::{Size, Solution, Symmetry};
use crate::error::quoted;
use crate::expr::{flag_in_words, is_missing};
use crate::field::{Boards, Field, FieldType, Value};

/// The text of a cell, unless it claims nothing.
pub(super) fn filled(cell: &[u8]) -> Option<Cow<'_, str>> {
    let text = match line::plain(cell) {
        Cow::Borrowed(text) => Cow::from(text.trim()),
        Cow::Owned(text) => text.trim().to_owned().into(),
    };
    (!is_missing(&text)).then_some(text)
}

/// Whether the text could be a value of the field, if perhaps a wrong one, beside this board.
pub(super) fn has_type(field: Field, text: &str, board: &Found) -> bool {
    match field.field_type() {
        FieldType::Boolean => flag(text).is_some(),
        FieldType::Integer => number(text.as_bytes()).is_some(),
        FieldType::Symmetry => text.parse::<Symmetry>().is_ok(),
        FieldType::Board => in_cell(text.as_bytes()).iter().any(|found| {
            found.is_convincing()
                || found.shape.len() == board.shape.len()
                || found.shape.len() >= TELLING && found.format != InputFormat::Digits
        }),
    }
}

/// Whether a field depends on which member of a class is called canonical.
pub(super) fn goes_by_convention(field: Field) -> bool {
    [Field::CANONICAL, Field::IS_CANONICAL, Field::FROM_CANONICAL].contains(&field)
}

fn flag(text: &str) -> Option<bool> {
    let value = flag_in_words(text)
        .map(i64::from)
        .or_else(|| number(text.as_bytes()))?;
    (0..2).contains(&value).then_some(value == 1)
}

fn solution(text: &str, base: i64) -> Option<Solution> {
    line::quick(text.as_bytes(), base).or_else(|| {
        let shape = in_cell(text.as_bytes())
            .into_iter()
            .exactly_one()
            .ok()?
            .shape;
        let size = Size::new(shape.own_size()).ok()?;
        shape.on(size, base, false).into_solution().ok()
    })
}

fn stated(field: Field, text: &str, base: i64) -> Option<Value> {
    match field.field_type() {
        FieldType::Boolean => flag(text).map(Value::Boolean),
        FieldType::Symmetry => text.parse().ok().map(Value::Symmetry),
        FieldType::Board => solution(text, base).map(Value::Board),
        FieldType::Integer => {
            let shift = field.row().map_or(0, |_| 1 - base);
            number(text.as_bytes())?
                .checked_add(shift)
                .map(Value::Integer)
        }
    }
}

/// The usual case at speed: the cell has the value just as we would write it.
#[inline]
fn is_spelt(real: &Value, cell: &[u8], field: Field, base: i64) -> bool {
    match real {
        &Value::Boolean(real) => cell == if real { &b"true"[..] } else { b"false" },
        Value::Symmetry(real) => cell == real.name().as_bytes(),
        Value::Board(real) => line::quick(cell, base) == Some(*real),
        &Value::Integer(real) => {
            let real = real - field.row().map_or(0, |_| 1 - base);
            cell == itoa::Buffer::new().format(real).as_bytes()
        }
    }
}

fn in_base(field: Field, value: &Value, base: i64) -> String {
    let shifted = |column: i64| column + base - 1;
    match value {
        Value::Board(board) => board
            .columns()
            .iter()
            .map(|&own| shifted(own.into()))
            .join(" "),
        &Value::Integer(column) if field.row().is_some() => shifted(column).to_string(),
        other => other.to_string(),
    }
}

pub(super) fn correction(name: &str, stated: &str, real: &str) -> String {
    let name = name.escape_debug();
    format!(
        "{name} is {} and should be {}",
        quoted(stated),
        quoted(real)
    )
}

impl Heading {
    /// What a row claims for the wanted fields.
    pub(super) fn claims<'a>(
        &'a self,
        cells: &'a Cells,
        is_wanted: impl Fn(Field) -> bool,
    ) -> impl Iterator<Item = (Field, Cow<'a, str>)> {
        izip!(&self.columns, &cells.values).filter_map(move |(column, value)| {
            let field = match column.role {
                Role::Claim(field) if is_wanted(field) => field,
                _ => return None,
            };
            let text = match self.bare(value) {
                Cow::Borrowed(bare) => filled(bare)?,
                Cow::Owned(bare) => filled(&bare)?.into_owned().into(),
            };
            Some((field, text))
        })
    }

    pub(super) fn stated_size(&self, cells: &Cells) -> Option<Size> {
        let (_, text) = self.claims(cells, |field| field == Field::N).next()?;
        Size::new(number(text.as_bytes())?.try_into().ok()?).ok()
    }

    /// What a row says of its solution that is false. The ranks are left to `RankClaims`.
    pub(super) fn untruths(
        &mut self,
        cells: &Cells,
        board: &Solution,
        base: i64,
    ) -> Option<String> {
        let boards = Boards::new(std::slice::from_ref(board));
        let (mut untruths, mut by_convention) = (Vec::new(), Vec::new());
        for (at, column, value) in izip!(0.., &self.columns, &cells.values) {
            let field = match column.role {
                Role::Claim(field) if self.is_survey && !goes_by_convention(field) => continue,
                Role::Claim(field) if !field.is_rank() => field,
                _ => continue,
            };
            let (real, bare) = (field.value_of_first(&boards), self.bare(value));
            if real
                .as_ref()
                .is_some_and(|real| is_spelt(real, &bare, field, base))
            {
                continue;
            }
            let Some(text) = filled(&bare) else {
                continue;
            };
            let name = || column.text_name();
            match (real, stated(field, &text, base)) {
                (Some(real), Some(stated)) if real == stated => {}
                (_, Some(stated))
                    if !column.is_ours && self.follows(cells, board, base, field, &stated) =>
                {
                    by_convention.push(at)
                }
                (Some(real), _) => {
                    untruths.push(correction(&name(), &text, &in_base(field, &real, base)))
                }
                (None, _) => untruths.push(format!(
                    "{} is {}, and the board has only {} rows",
                    name().escape_debug(),
                    quoted(&text),
                    board.size()
                )),
            }
        }
        for at in by_convention {
            let was_known = std::mem::replace(&mut self.columns[at].has_own_convention, true);
            self.revision += u64::from(!was_known);
        }
        (!untruths.is_empty()).then(|| Reading::in_words(untruths.iter()))
    }

    /// Whether a value follows from the user's own choice of a canonical form, which may be any member of the class.
    fn follows(
        &self,
        cells: &Cells,
        board: &Solution,
        base: i64,
        field: Field,
        stated: &Value,
    ) -> bool {
        let form = self.claims(cells, |field| field == Field::CANONICAL).next();
        let form = form.and_then(|(_, text)| solution(&text, base));
        match (field, stated) {
            (Field::CANONICAL, Value::Board(form)) => form.canonical() == board.canonical(),
            (Field::IS_CANONICAL, &Value::Boolean(is)) => {
                form.is_some_and(|form| is == (form == *board))
            }
            (Field::FROM_CANONICAL, &Value::Symmetry(symmetry)) => {
                form.unwrap_or(board.canonical()).apply(symmetry) == *board
            }
            _ => false,
        }
    }
}
