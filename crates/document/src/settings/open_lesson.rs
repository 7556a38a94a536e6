//! Which lesson is open, and the tables that its steps refer to.

use downhill_data::Table;

use super::choice::find_name;
use super::{Document, Images, Problem, Range, Value};
use crate::catalogue::CATALOGUE;
use crate::markdown::MOST_STEPS;

#[derive(Clone, Debug, PartialEq)]
pub struct OpenLesson {
    pub built_in: BuiltIn,
    pub notes: String,
    pub tables: LessonTables,
    pub images: Images,
    /// The name of the file beside the site that the notes, tables and images come from, which a link gives in their place.
    pub published: String,
    pub step: u32,
}

impl Default for OpenLesson {
    fn default() -> Self {
        let (built_in, notes, tables, images, published) = Default::default();
        Self { built_in, notes, tables, images, published, step: 1 }
    }
}

/// A built-in lesson, by its place in the catalogue, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BuiltIn(pub Option<usize>);

impl Value for BuiltIn {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        if text.is_empty() {
            self.0 = None;
            return Ok(());
        }
        let (index, reading) =
            find_name(&CATALOGUE.iter().map(|entry| entry.name).collect::<Vec<_>>(), text)?;
        self.0 = Some(index);
        reading
    }

    fn write(&self) -> String {
        self.0.map_or("", |index| CATALOGUE[index].name).into()
    }
}

/// Each table under its name: the id that it had when a step first used it. Steps that name none share the one
/// whose name is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LessonTables(pub Vec<(String, Table)>);

/// No table's text has a control character other than a tab or a line break.
const BETWEEN_TABLES: &str = "\u{1e}";

impl LessonTables {
    pub fn get(&self, name: &str) -> Option<&Table> {
        self.0.iter().find(|(other, _)| other == name).map(|(_, table)| table)
    }

    /// Adds a table unless it is there, and gives its name.
    pub(crate) fn name_of(&mut self, table: &Table) -> String {
        if let Some((name, _)) = self.0.iter().find(|(_, other)| other == table) {
            return name.clone();
        }
        self.0.retain(|(name, _)| *name != table.id);
        self.0.push((table.id.clone(), table.clone()));
        table.id.clone()
    }
}

impl Value for LessonTables {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let named = |entry: &str| {
            let (name, table) = entry.split_once('\n').unwrap_or_default();
            Ok((name.to_owned(), Table::parse(table.into()).map_err(Problem::Refused)?))
        };
        let entries = text.split_terminator(BETWEEN_TABLES);
        if entries.clone().count() > MOST_STEPS {
            return Err(Problem::Refused(format!("the limit is {MOST_STEPS} tables")));
        }
        self.0 = entries.map(named).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn write(&self) -> String {
        let entries: Vec<String> =
            self.0.iter().map(|(name, table)| format!("{name}\n{}", table.text())).collect();
        entries.join(BETWEEN_TABLES)
    }
}

impl Document {
    pub fn has_lesson(&self) -> bool {
        self.lesson.built_in.0.is_some() || !self.lesson.notes.is_empty()
    }
}
