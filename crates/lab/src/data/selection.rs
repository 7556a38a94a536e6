//! Which columns of a table a run uses, and as what. All of it follows from the table's outline.

use downhill_core::{Position, Shape};

use super::{Heading, Kind, Layout, Role, Table, Task};
use crate::settings::{Amount, Answer, DataSet, Page, Settings};

/// Columns count from 0 here, and from 1 in settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection<'a> {
    pub table: &'a Table,
    pub inputs: Vec<usize>,
    pub target: usize,
    pub task: Task,
}

/// The settings `predict`, `task` and `columns`, and the layout that they gave.
pub(super) type Remembered = (u32, Answer, Vec<u32>, Layout);

impl Heading {
    /// How many inputs it becomes: one for each category, unless there are only two.
    pub fn width(&self) -> usize {
        if self.kind == Kind::Text && self.levels.len() > 2 { self.levels.len() } else { 1 }
    }
}

impl Selection<'_> {
    pub fn heading(&self, column: usize) -> &Heading {
        &self.table.headings[column]
    }

    pub fn layout(&self) -> Layout {
        Layout {
            inputs: Shape::row(self.inputs.iter().map(|&column| self.heading(column).width()).sum()),
            targets: if let Task::Classes(classes @ 3..) = self.task { classes } else { 1 },
            task: self.task,
            rows: self.table.rows - self.heading(self.target).missing,
            is_pattern: false,
            targets_are_probabilities: self.task != Task::Regression,
        }
    }

    /// The name of each of the network's inputs.
    pub fn input_names(&self) -> impl Iterator<Item = String> {
        self.inputs.iter().map(|&column| self.heading(column)).flat_map(|heading| {
            let name = |level: &String| format!("{}: {level}", heading.name);
            match (heading.kind, heading.width()) {
                (Kind::Text, width) => {
                    heading.levels[heading.levels.len() - width..].iter().map(name).collect()
                }
                _ => vec![heading.name.clone()],
            }
        })
    }

    /// Empty for a regression.
    pub fn class_names(&self) -> &[String] {
        if self.task == Task::Regression { &[] } else { &self.heading(self.target).levels }
    }
}

impl Settings {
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
        // The guesses may have been withheld from a table that was shared.
        let last_usable = || headings.iter().rposition(Heading::is_usable);
        let target = usable(&self.predict).or_else(|| guessed(Role::Target).next()).or_else(last_usable)?;
        let mut inputs: Vec<usize> =
            self.columns.iter().filter_map(usable).filter(|&at| at != target).collect();
        for role in [Role::Input, Role::Target, Role::Spare, Role::Identifier] {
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

    /// The selection's layout. One change of a control asks for it hundreds of times, and a table can be wide.
    pub(super) fn table_layout(&self) -> Option<Layout> {
        let mut last = self.table_in_use()?.last_layout.lock().ok()?;
        let is_current = |(predict, task, columns, _): &Remembered| {
            (*predict, *task, columns) == (self.predict, self.task, &self.columns)
        };
        if !last.as_ref().is_some_and(is_current) {
            *last = Some((self.predict, self.task, self.columns.clone(), self.selection()?.layout()));
        }
        last.as_ref().map(|&(.., layout)| layout)
    }

    /// Puts back to the guess whatever choice of columns cannot be met, and names its setting.
    pub(crate) fn drop_impossible_columns(&mut self) -> Option<&'static str> {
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

    /// Choices of columns mean nothing in another table.
    pub(crate) fn forget_columns(&mut self) {
        (self.predict, self.columns, self.task, self.slice) = Default::default();
    }

    /// Starts afresh on a table. A long one gets fewer epochs and larger batches, so that it trains in seconds.
    pub fn with_table(&self, table: Table) -> Self {
        const EXAMPLES_IN_A_RUN: usize = 3_000_000;
        if self.data == DataSet::Table && self.table.id == table.id {
            return Self { table, epoch: 0, update: 0, ..self.clone() };
        }
        let (rows, defaults) = (table.rows, Self::default());
        let mut next = Self { data: DataSet::Table, table, features: defaults.features, ..self.clone() };
        if next.page != Page::Write {
            next.page = Page::Playground;
        }
        next.suit_data(self.data);
        next.forget_columns();
        (next.weights, next.changes, next.pin, next.unit, next.blank, next.tool) = Default::default();
        next.move_to(Position::epoch(0));
        next.epochs = crate::format::significant((EXAMPLES_IN_A_RUN / rows).clamp(10, 200) as f64, 1) as u32;
        if rows > 10_000 && next.batch == defaults.batch {
            next.batch = Amount::Of(50);
        }
        next
    }

    /// Takes another run's choice of columns. Given weights were for the old ones.
    pub fn take_columns(&mut self, other: &Self) {
        if self.selection() != other.selection() {
            (self.predict, self.columns, self.task) = (other.predict, other.columns.clone(), other.task);
            self.forget_weights();
        }
    }

    /// Makes a column the target.
    pub fn choose_target(&mut self, column: usize) {
        (self.predict, self.task) = (column as u32 + 1, Answer::Auto);
        self.columns.retain(|&number| number as usize != column + 1);
    }

    /// Makes a column an input, or no longer one. The last input stays.
    pub fn toggle_input(&mut self, column: usize) {
        let Some(Selection { mut inputs, .. }) = self.selection() else { return };
        match inputs.iter().position(|&input| input == column) {
            Some(at) if inputs.len() > 1 => drop(inputs.remove(at)),
            Some(_) => {}
            None => inputs.insert(inputs.partition_point(|&input| input < column), column),
        }
        self.columns = inputs.into_iter().map(|at| at as u32 + 1).collect();
    }
}
