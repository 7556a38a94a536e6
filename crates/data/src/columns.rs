//! Choosing a table's target and inputs.

use std::sync::LazyLock;

use crate::selection::Selection;
use crate::sets::{Answer, DataSet};
use crate::shape::{DataShape, Task};
use crate::spec::DataSpec;
use crate::table::{CachedShape, Heading, Kind, Role, Table};

impl DataSpec {
    /// The table that the run learns from, built in or the user's own.
    pub fn table_in_use(&self) -> Option<&Table> {
        fn built_in(text: &str) -> Table {
            Table::parse(text.into()).unwrap_or_default()
        }
        static IRIS: LazyLock<Table> =
            LazyLock::new(|| built_in(include_str!("../../../www/data/iris.table")));
        static PENGUINS: LazyLock<Table> =
            LazyLock::new(|| built_in(include_str!("../../../www/data/penguins.table")));
        let table = match self.set {
            DataSet::Iris => &IRIS,
            DataSet::Penguins => &PENGUINS,
            DataSet::Table => &self.table,
            _ => return None,
        };
        Some(table).filter(|table| !table.is_empty())
    }

    /// The columns that were chosen, or else guessed. Choices that cannot be met are passed over.
    pub fn selection(&self) -> Option<Selection<'_>> {
        let table = self.table_in_use()?;
        let headings = &table.headings;
        let usable = |number: &u32| {
            (*number as usize).checked_sub(1).filter(|&at| headings.get(at).is_some_and(Heading::is_usable))
        };
        let guessed = |role| {
            (0..headings.len()).filter(move |&at| headings[at].role == role && headings[at].is_usable())
        };
        // A shared table may lack the column that was guessed to be the target.
        let last_usable = || headings.iter().rposition(Heading::is_usable);
        let target = usable(&self.predict).or_else(|| guessed(Role::Target).next()).or_else(last_usable)?;
        let mut inputs: Vec<usize> =
            self.columns.iter().filter_map(usable).filter(|&at| at != target).collect();
        for role in [Role::Input, Role::Target, Role::Giveaway, Role::Spare, Role::Identifier] {
            if inputs.is_empty() {
                inputs.extend(guessed(role).filter(|&at| at != target));
            }
        }
        let heading = &headings[target];
        let has_classes = match self.task {
            _ if heading.kind == Kind::Text => true,
            Answer::Auto => heading.suggests_classes(table.rows),
            Answer::Classes => !heading.levels.is_empty(),
            Answer::Number => false,
        };
        let task = if has_classes { Task::Classes(heading.levels.len()) } else { Task::Regression };
        Some(Selection { table, inputs, target, task })
    }

    /// The selection's shape, cached: one edit asks for it hundreds of times, and a table can be wide.
    pub(crate) fn table_shape(&self) -> Option<DataShape> {
        let mut last = self.table_in_use()?.last_shape.lock().ok()?;
        let is_current = |(predict, task, columns, _): &CachedShape| {
            (*predict, *task, columns) == (self.predict, self.task, &self.columns)
        };
        if !last.as_ref().is_some_and(is_current) {
            *last = Some((self.predict, self.task, self.columns.clone(), self.selection()?.shape()));
        }
        last.as_ref().map(|&(.., shape)| shape)
    }

    /// Resets each impossible choice of columns to the guess. Returns the link key of the first.
    pub fn drop_impossible_columns(&mut self) -> Option<&'static str> {
        let chosen = self.selection()?;
        let is_met = match self.task {
            Answer::Auto => true,
            answer => (answer == Answer::Number) == (chosen.task == Task::Regression),
        };
        let has_target = self.predict == 0 || self.predict as usize == chosen.target + 1;
        let inputs = chosen.inputs.iter().map(|&at| at as u32 + 1);
        let has_inputs = self.columns.is_empty() || self.columns.iter().copied().eq(inputs);
        if !has_target {
            self.predict = 0;
        }
        if !has_inputs {
            self.columns.clear();
        }
        if !is_met {
            self.task = Answer::Auto;
        }
        let checks = [(has_target, "predict"), (has_inputs, "columns"), (is_met, "task")];
        checks.into_iter().find(|(holds, _)| !holds).map(|(_, key)| key)
    }

    /// Resets the choice of target, inputs and task, as a new table requires.
    pub fn forget_columns(&mut self) {
        (self.predict, self.columns, self.task) = Default::default();
    }

    /// Makes a column the target. The old one becomes an input, and an input that gives the new one away does not stay.
    pub fn choose_target(&mut self, column: usize) {
        let Some(Selection { table, inputs, target, .. }) = self.selection() else { return };
        let was_left_out = |at: usize| {
            at == target || (table.headings[at].role == Role::Giveaway && table.gives_away(at, target))
        };
        let candidates = (0..table.headings.len())
            .filter(|&at| at != column && (inputs.contains(&at) || was_left_out(at)));
        let (giveaways, others): (Vec<usize>, Vec<usize>) =
            candidates.partition(|&at| table.gives_away(at, column));
        self.columns =
            if others.is_empty() { giveaways } else { others }.into_iter().map(|at| at as u32 + 1).collect();
        (self.predict, self.task) = (column as u32 + 1, Answer::Auto);
    }

    /// Makes a column an input, or no longer one. The last input stays.
    pub fn toggle_input(&mut self, column: usize) {
        let Some(Selection { mut inputs, .. }) = self.selection() else { return };
        match inputs.iter().position(|&input| input == column) {
            Some(_) if inputs.len() > 1 => inputs.retain(|&input| input != column),
            Some(_) => {}
            None => inputs.insert(inputs.partition_point(|&input| input < column), column),
        }
        self.columns = inputs.into_iter().map(|at| at as u32 + 1).collect();
    }
}
