//! Taking up the user's own data: a table, typed rows or a drawing.

use downhill_common::{excerpt, limits};
use downhill_core::Position;
use downhill_data::{DataSet, DataSpec, Drawing, Table, TypedTable};
use downhill_run::Config;
use downhill_views::prediction::Points;

use crate::settings::{Blank, Document, Page, Range, read_typed};

impl Document {
    /// Choices of columns mean nothing in another table.
    pub(super) fn forget_columns(&mut self) {
        self.run.data.forget_columns();
        self.view.options.result.slice.clear();
        self.view.options.case.values.clear();
    }

    /// Starts afresh on a table.
    pub fn with_table(&self, table: Table) -> Self {
        let (mut next, defaults) = (self.clone(), Config::default());
        let is_open = self.run.data.set == DataSet::Table && self.run.data.table.id == table.id;
        (next.run.data.set, next.run.data.table) = (DataSet::Table, table);
        if !is_open {
            next.suit_data(self.run.data.set);
            next.forget_columns();
            (next.run.features, next.run.weights, next.run.changes) =
                (defaults.features, defaults.weights, defaults.changes);
            (next.compared.pin, next.view.selected.unit, next.screen.blank, next.screen.tool) =
                Default::default();
            next.run.epochs = defaults.epochs;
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
        if data.selection() != other.selection() || (data.set == DataSet::Own && data.task != other.task) {
            self.view.options.case.values.clear();
            (data.predict, data.columns, data.task) = (other.predict, other.columns.clone(), other.task);
            self.run.forget_weights();
        }
    }

    /// What there is to draw on. A built-in set's drawing starts from the training examples that are `shown`.
    pub fn drawing(&self, shown: Option<&Points>) -> Option<Drawing> {
        let data = &self.run.data;
        let drawing = match self.screen.blank {
            Blank::Classes => Some(Drawing::blank(false)),
            Blank::Curve => Some(Drawing::blank(true)),
            Blank::None if !data.can_be_drawn_on() => None,
            Blank::None if data.set == DataSet::Own => Some(Drawing::of(data)),
            Blank::None => {
                shown.map(|shown| Drawing::traced(shown.bounds, data.shape().inputs.len() == 1, &shown.train))
            }
        };
        drawing.map(|drawing| Drawing { is_to_scale: self.run.is_plain_unit(), ..drawing })
    }

    /// Makes a drawing's points the data. With none, the drawing is blank, and built-in data lies beneath it.
    pub fn take_drawing(&mut self, drawing: &Drawing) {
        self.screen.blank = match (drawing.points.is_empty(), drawing.is_curve) {
            (true, true) => Blank::Curve,
            (true, false) => Blank::Classes,
            (false, _) => {
                drawing.apply(&mut self.run.data);
                Blank::None
            }
        };
        if drawing.points.is_empty() && self.run.data.set == DataSet::Own {
            let data = &mut self.run.data;
            (data.set, data.rows, data.frame) = (
                if drawing.is_curve { DataSet::Line } else { DataSet::Blobs },
                Default::default(),
                Vec::new(),
            );
        }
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

/// Puts cells that were copied from a spreadsheet, from this one on. Into the first cell, a block becomes the whole
/// table, with its last column as the target. A row of names above it is passed over.
pub fn enter_cells(
    table: &mut TypedTable,
    row: usize,
    column: usize,
    text: &str,
) -> Result<Vec<String>, String> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let is_name = |cell: &&str| read_typed::<f64>("", cell, Range::ANY).is_err();
    // A comma that leaves a line one number is its decimal mark.
    let separator = ['\t', ';'].into_iter().find(|&mark| text.contains(mark));
    let separator = separator.unwrap_or(if lines.clone().any(|line| line.contains(',') && is_name(&line)) {
        ','
    } else {
        '\t'
    });
    let mut block: Vec<Vec<&str>> =
        lines.take(limits::TYPED_ROWS + 2).map(|line| line.trim_end().split(separator).collect()).collect();
    if block.len() > 1 && block[0].iter().all(is_name) {
        block.remove(0);
    }
    let width = block.iter().map(Vec::len).max().unwrap_or(0);
    if row + block.len() > limits::TYPED_ROWS || column + width > limits::TYPED_COLUMNS {
        let (rows, columns) = (limits::TYPED_ROWS, limits::TYPED_COLUMNS);
        return Err(format!(
            "A typed table has at most {rows} rows and {columns} columns. To open these cells, paste them outside it."
        ));
    }
    if (row, column) == (0, 0) && width > 1 && block.len() > 1 {
        *table = TypedTable { cells: vec![vec![0.0; width]], inputs: width - 1, has_classes: false };
    }
    table.grow_to(row + block.len(), column + width);
    let mut notices = Vec::new();
    for (cells, row) in block.iter().zip(row..) {
        for at in 0..width {
            notices.extend(enter_cell(table, row, column + at, cells.get(at).unwrap_or(&""))?);
        }
    }
    notices.truncate(3);
    Ok(notices)
}
