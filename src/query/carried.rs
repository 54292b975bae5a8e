//! The columns that a query writes after its fields, and their cells in the output's own spelling.

use std::borrow::Cow;

use csv::ByteRecord;
use hashbrown::{HashMap, HashSet};
use itertools::{Itertools, izip};

use super::named::word_for;
use crate::error::{Error, quoted};
use crate::expr::Property;
use crate::field::{Boards, Field, FieldType};
use crate::plan::Split;
use crate::read::{Cells, Column, Heading, Role};
use crate::write::cell::{CellType, json_string};
use crate::write::{Columns, Format, Style, parquet};

/// What a column's name gets before it where ours would be meant.
const RENAMED: &[u8] = b"input_";

/// The carried columns of all files so far.
pub(super) struct Carried {
    format: Format,
    /// The fields that are written anyway, if the files' own are to be kept beside them.
    written: Option<Vec<Property>>,
    /// If any are named, the only ones to carry, each with the fields that stand before it.
    chosen: Vec<(String, Vec<Property>)>,
    zero_based: bool,
    /// Whether a split follows them.
    has_split: bool,
    columns: Vec<Output>,
    /// For each column, which of the present file's it is.
    sources: Vec<Option<usize>>,
    /// Of the present file, as it was last seen.
    heading: Heading,
}

struct Output {
    name: Vec<u8>,
    /// A field is computed anew, so that it has our type and the output's base.
    field: Option<Field>,
    cell_type: CellType,
}

impl Carried {
    pub(super) fn new(style: &Style, keeps_fields: bool, chosen: Vec<(String, usize)>) -> Self {
        let chosen = chosen
            .into_iter()
            .map(|(word, place)| (word, style.fields[..place].to_vec()));
        Self {
            format: style.format,
            written: keeps_fields.then(|| style.fields.clone()),
            chosen: chosen.collect(),
            zero_based: style.zero_based,
            has_split: style.split.is_some(),
            columns: Vec::new(),
            sources: Vec::new(),
            heading: Heading::default(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    /// Makes room for a file's columns, and takes rows from it until the next call. If a header would
    /// now be another, it gives the name of the first column that is the cause.
    pub(super) fn follow(&mut self, heading: &Heading) -> Option<String> {
        let mut cause = None;
        self.heading = heading.clone();
        self.sources = vec![None; self.columns.len()];
        // Of two columns with one name, the second is the second of every file.
        let mut free: HashMap<_, Vec<_>> = HashMap::new();
        for (at, own) in self.columns.iter().enumerate().rev() {
            free.entry((own.name.clone(), own.field))
                .or_default()
                .push(at);
        }
        let mut fields = HashSet::new();
        for (source, column) in heading.columns.iter().enumerate() {
            for wanted in self.outputs_for(column) {
                if wanted.field.is_some_and(|field| !fields.insert(field)) {
                    continue;
                }
                let name = || String::from_utf8_lossy(&wanted.name).into_owned();
                match free
                    .get_mut(&(wanted.name.clone(), wanted.field))
                    .and_then(Vec::pop)
                {
                    Some(at) => {
                        let own = &mut self.columns[at].cell_type;
                        let wider = own.join(&wanted.cell_type);
                        if wider != *own && self.format == Format::Parquet {
                            cause.get_or_insert_with(name);
                        }
                        (*own, self.sources[at]) = (wider, Some(source));
                    }
                    None => {
                        cause.get_or_insert_with(name);
                        self.columns.push(wanted);
                        self.sources.push(Some(source));
                    }
                }
            }
        }
        if !self.chosen.is_empty() {
            let columns = izip!(
                std::mem::take(&mut self.columns),
                std::mem::take(&mut self.sources)
            );
            (self.columns, self.sources) = columns
                .sorted_by_key(|(own, _)| self.choice_of(&own.name))
                .unzip();
        }
        cause
    }

    /// A column's place among those that were named.
    fn choice_of(&self, name: &[u8]) -> Option<usize> {
        self.chosen
            .iter()
            .position(|(word, _)| *word == word_for(name))
    }

    fn outputs_for(&self, column: &Column) -> Vec<Output> {
        let as_it_is = || Output {
            name: match &column.name[..] {
                [] => format!("column_{}", column.place + 1).into(),
                name => name.into(),
            },
            field: None,
            cell_type: column.cell_type.clone(),
        };
        let computed = |field: Field| Output {
            name: field.to_string().into(),
            field: Some(field),
            cell_type: match field.field_type() {
                FieldType::Boolean => CellType::Flag,
                _ => CellType::Small,
            },
        };
        match (column.role, &self.written) {
            _ if !self.chosen.is_empty() => {
                Vec::from_iter(self.choice_of(&column.name).map(|_| as_it_is()))
            }
            (Role::Claim(_) | Role::OfLostMember, None) => Vec::new(),
            // Under its own name it would be taken for a field of the canonical form.
            (Role::OfLostMember, _) => vec![Output {
                name: [RENAMED, &column.name].concat(),
                ..as_it_is()
            }],
            (Role::Claim(field), _) if field.is_rank() => vec![as_it_is()],
            (Role::Claim(field), Some(written)) => {
                let kept = (!written.contains(&field.into())).then(|| computed(field));
                let own = column.has_own_convention.then(as_it_is);
                kept.into_iter().chain(own).collect()
            }
            _ if column.is_stray() => Vec::new(),
            _ => vec![as_it_is()],
        }
    }

    /// The columns of the output, each with a name that no other has. Some programs ignore letter case.
    pub(super) fn after(&self, fields: Vec<Property>) -> Result<Columns, Error> {
        let key = |name: &[u8]| name.to_ascii_lowercase();
        let computed = self.columns.iter().filter_map(|own| own.field);
        let ours = fields.iter().cloned().chain(computed.map_into());
        let ours: HashSet<_> = ours
            .map(|field| key(field.to_string().as_bytes()))
            .chain(self.has_split.then(|| Split::COLUMN.into()))
            .collect();
        let given: HashSet<_> = self.columns.iter().map(|own| key(&own.name)).collect();
        let (mut taken, mut numbers) = (ours.clone(), HashMap::new());
        let mut free_name = |own: &Output| {
            if own.field.is_some() {
                return own.name.clone();
            }
            let stem = match ours.contains(&key(&own.name)) {
                true => [RENAMED, &own.name].concat(),
                false => own.name.clone(),
            };
            let (mut name, number) = (stem.clone(), numbers.entry(key(&stem)).or_insert(1));
            while taken.contains(&key(&name)) || name != own.name && given.contains(&key(&name)) {
                *number += 1;
                name = [&stem, format!("_{number}").as_bytes()].concat();
            }
            taken.insert(key(&name));
            name
        };
        let (texts, mut columns) = (
            self.columns.iter().map(&mut free_name),
            Columns::new(fields),
        );
        columns.texts = texts
            .chain(self.has_split.then(|| Split::COLUMN.into()))
            .collect();
        columns.are_of_files = true;
        let place = |own: &Output| {
            let before = &self.chosen[self.choice_of(&own.name)?].1;
            let is_row =
                |field: &Property| field.field().is_some_and(|field| field.row().is_some());
            let is_before = |field: &&Property| {
                before.contains(field) || is_row(field) && before.contains(&Field::Q.into())
            };
            Some(columns.fields.iter().take_while(is_before).count())
        };
        columns.places = self.columns.iter().filter_map(place).collect();
        if self.format != Format::Csv {
            let names = columns
                .texts
                .iter()
                .map(|name| utf8(name).map(String::from));
            let names: Vec<_> = names.try_collect()?;
            if self.format == Format::Parquet {
                columns.texts.clear();
                let types = self.columns.iter().map(|own| own.cell_type.clone());
                columns.typed = izip!(names, types.chain([CellType::Text])).collect();
            }
        }
        Ok(columns)
    }

    /// For CSV or JSON Lines, a record for each board. With a split, each has the name of a part.
    pub(super) fn texts(
        &self,
        boards: &Boards,
        rows: &[Cells],
        parts: &[&str],
    ) -> Result<Vec<ByteRecord>, Error> {
        if self.format == Format::Parquet || self.is_empty() && !self.has_split {
            return Ok(Vec::new());
        }
        let as_json = self.format == Format::Jsonl;
        let mut columns: Vec<_> = (0..self.columns.len())
            .map(|at| self.values(at, boards, rows, as_json))
            .try_collect()?;
        let spelt = parts.iter().map(|name| match as_json {
            true => json_string(name).into(),
            false => name.as_bytes().into(),
        });
        columns.extend(self.has_split.then(|| spelt.collect()));
        let record = |row: usize| columns.iter().map(|values| &values[row]).collect();
        Ok((0..boards.solutions.len()).map(record).collect())
    }

    pub(super) fn add_typed(
        &self,
        boards: &Boards,
        rows: &[Cells],
        parts: &[&str],
        into: &mut parquet::Cells,
    ) -> Result<(), Error> {
        for (at, (Output { cell_type, .. }, source)) in
            izip!(&self.columns, &self.sources).enumerate()
        {
            if let (CellType::Stored(_), &Some(source)) = (cell_type, source)
                && self.heading.columns[source].cell_type == *cell_type
                && let Some(stored) = rows
                    .iter()
                    .map(|row| row.stored.as_ref())
                    .collect::<Option<Vec<_>>>()
            {
                into.push_stored(&stored, self.heading.columns[source].place)?;
                continue;
            }
            let is_null = |row: &Cells, value: &[u8]| match (source, self.columns[at].field) {
                (&Some(source), None) => {
                    self.heading.is_json && matches!(row.get(source), b"" | b"null")
                }
                _ => value.is_empty(),
            };
            let values = self.values(at, boards, rows, *cell_type == CellType::Json)?;
            let values = izip!(rows, &values).map(|(row, value)| {
                let text = (!is_null(row, value)).then(|| utf8(value).map(String::from));
                text.transpose()
            });
            into.push_printed(cell_type, &values.collect::<Result<Vec<_>, _>>()?);
        }
        if self.has_split {
            let names = parts.iter().map(|&name| Some(name.to_owned()));
            into.push_printed(&CellType::Text, &names.collect_vec());
        }
        Ok(())
    }

    /// One column's cells, as JSON values or as bare text. The cells are empty where the file lacks the column.
    fn values<'a>(
        &self,
        at: usize,
        boards: &Boards,
        rows: &'a [Cells],
        as_json: bool,
    ) -> Result<Vec<Cow<'a, [u8]>>, Error> {
        let size = boards.solutions[0].size();
        match (self.columns[at].field, self.sources[at]) {
            (Some(field), _) if field.check_row(size).is_ok() => {
                let shift = u8::from(self.zero_based && field.row().is_some());
                let print = |code: u8| match field.field_type() {
                    FieldType::Boolean => {
                        Cow::from(["false", "true"][usize::from(code)].as_bytes())
                    }
                    _ => (code - shift).to_string().into_bytes().into(),
                };
                Ok(field.codes(boards).into_iter().map(print).collect())
            }
            (None, Some(source)) => {
                let spell = |row: &'a Cells| match (row.get(source), self.heading.is_json) {
                    (value, true) if as_json => Ok(value.into()),
                    (text, false) if as_json => Ok(json_string(utf8(text)?).into()),
                    (value, _) => Ok(self.heading.bare(value)),
                };
                rows.iter().map(spell).collect()
            }
            _ => Ok(vec![Cow::default(); rows.len()]),
        }
    }
}

fn utf8(text: &[u8]) -> Result<&str, Error> {
    str::from_utf8(text).map_err(|_| {
        Error::Invalid(format!(
            "the input has text that is not UTF-8, which only CSV can keep: {}; save the file as UTF-8, or write csv",
            quoted(&String::from_utf8_lossy(text))
        ))
    })
}
