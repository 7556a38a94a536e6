//! Taking up the user's own data: a table, typed rows or a drawing.

use downhill_common::{excerpt, format};
use downhill_core::Position;
use downhill_data::{Amount, DataSet, DataSpec, Drawing, Table, TypedTable};
use downhill_run::Config;
use downhill_views::prediction::Points;

use crate::settings::{Blank, Document, Page, Range, read_typed};

impl Document {
    /// Choices of columns mean nothing in another table.
    pub(super) fn forget_columns(&mut self) {
        self.run.data.forget_columns();
        self.view.options.result.slice.clear();
    }

    /// Starts afresh on a table. A long one gets fewer epochs and larger batches, so that it trains in seconds.
    pub fn with_table(&self, table: Table) -> Self {
        const EXAMPLES_IN_A_RUN: usize = 3_000_000;
        let (mut next, rows, defaults) = (self.clone(), table.rows, Config::default());
        let is_open = self.run.data.set == DataSet::Table && self.run.data.table.id == table.id;
        (next.run.data.set, next.run.data.table) = (DataSet::Table, table);
        if !is_open {
            next.suit_data(self.run.data.set);
            next.forget_columns();
            (next.run.features, next.run.weights, next.run.changes) =
                (defaults.features, defaults.weights, defaults.changes);
            (next.compared.pin, next.view.selected.unit, next.screen.blank, next.screen.tool) =
                Default::default();
            next.run.epochs = format::significant((EXAMPLES_IN_A_RUN / rows).clamp(10, 200) as f64, 1) as u32;
            if rows > 10_000 && next.run.batch == defaults.batch {
                next.run.batch = Amount::Of(50);
            }
        }
        if next.screen.page != Page::Write {
            next.screen.page = Page::Playground;
        }
        next.move_to(Position::epoch(0));
        next
    }

    /// Takes another choice of columns. Given weights were for the old ones.
    pub fn take_columns(&mut self, other: &DataSpec) {
        let data = &mut self.run.data;
        if data.selection() != other.selection() {
            (data.predict, data.columns, data.task) = (other.predict, other.columns.clone(), other.task);
            self.run.forget_weights();
        }
    }

    /// What there is to draw on. A built-in set's drawing starts from the training examples that are `shown`.
    pub fn drawing(&self, shown: Option<&Points>) -> Option<Drawing> {
        let data = &self.run.data;
        match self.screen.blank {
            Blank::Classes => Some(Drawing::blank(false)),
            Blank::Curve => Some(Drawing::blank(true)),
            Blank::None if !data.can_be_drawn_on() => None,
            Blank::None if data.set == DataSet::Own => Some(Drawing::of(data)),
            Blank::None => {
                shown.map(|shown| Drawing::traced(shown.bounds, data.shape().inputs.len() == 1, &shown.train))
            }
        }
    }

    /// Makes a drawing's points the data. With none, the drawing is blank and the run stays as it was.
    pub fn take_drawing(&mut self, drawing: &Drawing) {
        self.screen.blank = match (drawing.points.is_empty(), drawing.is_curve) {
            (true, true) => Blank::Curve,
            (true, false) => Blank::Classes,
            (false, _) => {
                drawing.apply(&mut self.run.data);
                Blank::None
            }
        };
    }

    /// Makes typed cells the data.
    pub fn take_typed(&mut self, table: &TypedTable) -> Result<(), String> {
        let data = &mut self.run.data;
        data.rows = table.to_rows()?;
        if data.set != DataSet::Own {
            data.frame.clear();
        }
        (data.set, self.screen.blank) = (DataSet::Own, Blank::None);
        Ok(())
    }
}

/// Puts what was typed into a cell, with a notice if it had to be mended.
pub fn enter_cell(
    table: &mut TypedTable,
    row: usize,
    column: usize,
    text: &str,
) -> Result<Vec<String>, String> {
    let name = format!("Row {}", row + 1);
    let (number, notices) = read_typed(&name, text, Range::ANY)
        .map_err(|_| format!("{name}: “{}” is not a number.", excerpt(text)))?;
    table.set(row, column, number).map(|()| notices)
}
