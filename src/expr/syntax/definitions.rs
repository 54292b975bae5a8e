//! The fields that a user has defined.

use std::sync::Arc;

use super::expression::Expression;
use super::names::{meaning_of, usage_of};
use super::token::{Token, tokens};
use crate::error::{Error, quoted};
use crate::field::usual_spelling;

/// Keeps a header within reason.
const LONGEST_NAME: usize = 100;
/// As many columns as a reader takes beside a board.
const MOST: usize = 1000;

#[derive(Debug)]
pub(in crate::expr) struct Definition {
    /// As it was typed.
    pub(in crate::expr) name: String,
    pub(in crate::expr) expression: Arc<Expression>,
}

/// What words mean in an expression, beyond the language's own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions {
    pub(in crate::expr) fields: Vec<Arc<Definition>>,
    /// Whether any other word names a column of the files that a query reads.
    pub(in crate::expr) has_columns: bool,
}

impl Definitions {
    /// `parse` reads the expression, given the definitions so far.
    pub(in crate::expr) fn add(
        &mut self,
        name: &str,
        parse: impl FnOnce(&Self) -> Result<Expression, Error>,
    ) -> Result<(), Error> {
        let name = name.trim();
        let word = Self::check_name(name)?;
        let uses_itself = |text: &str, span: super::Span| {
            let message = format!(
                "{name} is used in its own definition: use only fields that are defined before it"
            );
            Expression::located(text, span, message)
        };
        let expression = parse(self).map_err(|error| match error.text().zip(error.span()) {
            Some((text, span)) if usual_spelling(&text[span.clone()]) == word => {
                uses_itself(text, span)
            }
            _ => error,
        })?;
        if let Some((_, span)) = expression.cells().find(|(cell, _)| *cell == word) {
            return Err(uses_itself(&expression.text, span.clone()));
        }
        self.add_defined(&Arc::new(Definition {
            name: name.into(),
            expression: Arc::new(expression),
        }))
    }

    pub(in crate::expr) fn add_defined(&mut self, field: &Arc<Definition>) -> Result<(), Error> {
        if self.get(&usual_spelling(&field.name)).is_some() {
            return Err(Error::Invalid(format!(
                "{} is defined twice: give one of the two another name",
                field.name
            )));
        }
        if self.fields.len() == MOST {
            return Err(Error::Invalid(format!(
                "there are more than {MOST} definitions: give fewer"
            )));
        }
        self.fields.push(Arc::clone(field));
        Ok(())
    }

    /// Gives the name's usual spelling.
    pub(in crate::expr) fn check_name(name: &str) -> Result<String, Error> {
        let word = match tokens(name).as_deref() {
            Ok([(Token::Word(word), _), _]) if name.len() <= LONGEST_NAME => word.clone(),
            _ => {
                return Err(Error::Invalid(format!(
                    "{} cannot be a field's name: use up to {LONGEST_NAME} letters, digits and underscores, \
                     with no digit first, and no keyword such as for",
                    quoted(name)
                )));
            }
        };
        // A function is told from a field by its brackets, so `cycles=cycles()` is clear.
        match meaning_of(&word) {
            None => Ok(word),
            Some(meaning) => Err(Error::Invalid(format!(
                "{name} is {meaning} already: choose another name, such as my_{name}"
            ))),
        }
    }

    pub(in crate::expr) fn is_only_a_name(text: &str) -> bool {
        let word = Self::check_name(text);
        text.is_empty()
            || word.is_ok_and(|word| usage_of(&word).is_none())
            || text.starts_with('q') && text[1..].parse::<u64>().is_ok()
    }

    /// By its name in the usual spelling.
    pub(in crate::expr) fn get(&self, word: &str) -> Option<&Arc<Definition>> {
        let mut fields = self.fields.iter();
        fields.find(|field| field.name.len() == word.len() && usual_spelling(&field.name) == word)
    }

    pub(in crate::expr) fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.name.clone()).collect()
    }
}
