//! What a model has learned of a table, in the table's own units: a slice through two of its columns, beside
//! a confusion matrix or predicted against actual.

use downhill_common::{Bounds, Floats, extent, format, padded, sorted_by};
use downhill_data::{Coding, Kind, Rows, Selection, Task, spread_out};
use downhill_run::Run;
use serde::{Deserialize, Serialize};

use super::points::{MOST_POINTS, classes, shade};
use super::{Fit, Map, Points, Prediction, gallery};
use crate::grid::Grid;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TablePrediction {
    /// A map, or a curve where a number is predicted from one column.
    pub slice: Prediction,
    pub across: Ruler,
    pub up: Ruler,
    pub target: Ruler,
    /// Each input column's typical value, and the places among them of the slice's one or two.
    pub typical: Vec<f64>,
    pub sliced: Vec<usize>,
    pub confusion: Floats,
    pub agreement: Option<Points>,
    /// Which inputs the slice holds constant, and what was done about missing cells.
    pub remark: String,
}

/// A column as an axis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruler {
    /// From 1.
    pub column: usize,
    pub name: String,
    /// The names of 0, 1, 2, …, unless it holds numbers.
    pub categories: Vec<String>,
}

/// A column's place among the network's inputs.
#[derive(Clone, Copy)]
struct Span {
    column: usize,
    first: usize,
    width: usize,
    categories: usize,
}

struct Slicer<'a> {
    run: &'a Run,
    coding: &'a Coding,
    spans: Vec<Span>,
}

impl TablePrediction {
    /// `wanted` holds the columns to slice through, from 1. `None` unless the run is on a table.
    pub fn of(run: &Run, wanted: &[u32], finest: usize) -> Option<Self> {
        let (selection, data) = (run.config().data.selection()?, run.data());
        let slicer = Slicer { run, coding: data.coding.as_ref()?, spans: spans(&selection) };
        let (across, up) = slicer.axes(wanted);
        let ruler = |column: usize, is_named: bool| Ruler {
            column: column + 1,
            name: selection.heading(column).name.clone(),
            categories: if is_named {
                format::abridged(&selection.heading(column).levels)
            } else {
                Vec::new()
            },
        };
        let of_span = |span: Span| ruler(span.column, span.categories > 0);
        let target = ruler(selection.target, selection.task != Task::Regression);
        let held = match slicer.spans.len() {
            ..=2 => None,
            3 => Some("The other input is held at its typical value.".to_owned()),
            count => Some(format!("The other {} inputs are held at typical values.", count - 2)),
        };
        let place = |span: Span| slicer.spans.iter().position(|other| other.column == span.column);
        let means = vec![0.0; slicer.coding.inputs.len()];
        let mut prediction = Self {
            slice: slicer.slice(across, up, finest),
            across: of_span(across),
            up: up.map_or_else(|| target.clone(), of_span),
            target,
            typical: slicer.spans.iter().map(|&span| slicer.value(span, &means)).collect(),
            sliced: [across].into_iter().chain(up).filter_map(place).collect(),
            confusion: Floats::default(),
            agreement: None,
            remark: held.into_iter().chain(slicer.coding.remark()).collect::<Vec<_>>().join(" "),
        };
        match selection.task {
            _ if slicer.spans.len() <= 2 => {}
            Task::Classes(classes) => {
                prediction.confusion = gallery::confusion(&gallery::answers(run), run, classes)
            }
            Task::Regression => {
                prediction.agreement = Some(Points::agreement(run, |t| slicer.coding.target.undo(t)))
            }
        }
        Some(prediction)
    }
}

fn spans(selection: &Selection) -> Vec<Span> {
    let place = |first: &mut usize, &column: &usize| {
        let heading = selection.heading(column);
        let categories = if heading.kind == Kind::Text { heading.levels.len() } else { 0 };
        let span = Span { column, first: *first, width: heading.width(), categories };
        *first += span.width;
        Some(span)
    };
    selection.inputs.iter().scan(0, place).collect()
}

/// Jitter for the examples of a category, so that they do not hide each other.
fn scatter(row: usize, stride: f64) -> f64 {
    0.6 * ((row as f64 * stride).fract() - 0.5)
}

impl Slicer<'_> {
    /// The wanted columns, or else the numeric ones that covary most with the target.
    fn axes(&self, wanted: &[u32]) -> (Span, Option<Span>) {
        let mut ranked = self.spans.clone();
        if ranked.len() > 2 {
            ranked = sorted_by(ranked, |&span| -(1e6 * self.relevance(span)).trunc());
            ranked = sorted_by(ranked, |span| (span.categories > 0).into());
            if ranked[0].column > ranked[1].column {
                ranked.swap(0, 1);
            }
        }
        let find = |&number: &u32| self.spans.iter().copied().find(|span| span.column + 1 == number as usize);
        let mut choices = wanted.iter().filter_map(find).chain(ranked);
        let across = choices.next().expect("a selection has an input");
        (across, choices.find(|span| span.column != across.column))
    }

    /// The squared covariance of a standardised input with the targets.
    fn relevance(&self, span: Span) -> f64 {
        let train = &self.run.data().train;
        let rows = train.len().min(500);
        let covariance = |k: usize| {
            let mean = |of: &dyn Fn(usize) -> f64| (0..rows).map(of).sum::<f64>() / rows as f64;
            let (x, t) = (|row| train.input(row)[span.first], |row| train.target(row)[k]);
            mean(&|row| x(row) * t(row)) - mean(&x) * mean(&t)
        };
        (0..train.target_width.min(10)).map(|k| covariance(k).powi(2)).sum()
    }

    /// The number or the category that standardised inputs stand for.
    fn value(&self, span: Span, inputs: &[f64]) -> f64 {
        let undone = (span.first..span.first + span.width).map(|at| self.coding.inputs[at].undo(inputs[at]));
        match undone.collect::<Vec<_>>()[..] {
            [number] if span.categories == 0 => number,
            ref shares => downhill_core::class(shares) as f64,
        }
    }

    /// The network's inputs at each point, with other columns at their mean or their commonest category.
    fn inputs_at(&self, axes: &[Span], points: &[f64]) -> Vec<f64> {
        let set = |row: &mut [f64], span: Span, value: f64| {
            let level = || value.round().clamp(0.0, span.categories as f64 - 1.0);
            spread_out(
                if span.categories > 0 { level() } else { value },
                &mut row[span.first..][..span.width],
            );
        };
        let means = vec![0.0; self.coding.inputs.len()];
        let mut row = means.clone();
        self.spans.iter().for_each(|&span| set(&mut row, span, self.value(span, &means)));
        let mut inputs = Vec::new();
        for point in points.chunks(axes.len()) {
            axes.iter().zip(point).for_each(|(&span, &value)| set(&mut row, span, value));
            inputs.extend(&row);
        }
        self.coding.encode(&mut inputs);
        inputs
    }

    /// Without a second column, the y axis is the target.
    fn points(&self, across: Span, up: Option<Span>) -> Points {
        let data = self.run.data();
        let (classes, shade) = (classes(data), shade(data));
        let counts = [across.categories, up.map_or(classes, |up| up.categories)];
        let list = |rows: &Rows| -> Vec<f64> {
            let entry = |row| {
                let (class, target) = (rows.class(row) as f64, rows.target(row)[0]);
                let height = if classes > 0 { class } else { self.coding.target.undo(target) };
                let shift = |axis: usize, stride| if counts[axis] > 0 { scatter(row, stride) } else { 0.0 };
                [
                    self.value(across, rows.input(row)) + shift(0, 0.754_877_666),
                    up.map_or(height, |up| self.value(up, rows.input(row))) + shift(1, 0.569_840_291),
                    shade(rows, row),
                ]
            };
            (0..rows.len().min(MOST_POINTS)).flat_map(entry).collect()
        };
        let (train, held_out) = (list(&data.train), [list(&data.validation), list(&data.test)].concat());
        let side = |axis: usize| match counts[axis] {
            0 => padded(extent(train.iter().chain(&held_out).skip(axis).step_by(3).copied()), 0.08),
            count => (-0.5, count as f64 - 0.5),
        };
        Points {
            bounds: Bounds { x: side(0), y: side(1) },
            classes,
            train: Floats(train),
            held_out: Floats(held_out),
            is_signed: self.run.config().has_signed_targets(),
            ..Points::default()
        }
    }

    fn slice(&self, across: Span, up: Option<Span>, finest: usize) -> Prediction {
        let (run, points) = (self.run, self.points(across, up));
        let bounds = points.bounds;
        if up.is_none() && points.classes == 0 {
            let xs =
                Grid::new(bounds, 1, (run.affordable_rows() / run.members().max(1)).clamp(10, 2 * finest))
                    .points;
            let inputs = self.inputs_at(&[across], &xs);
            return Prediction::Fit(Fit::over(run, points, xs, &inputs, self.coding.target));
        }
        let grid = |side| {
            let mut grid = Grid::new(bounds, 2, side);
            grid.points = match up {
                Some(up) => self.inputs_at(&[across, up], &grid.points),
                None => {
                    self.inputs_at(&[across], &grid.points.iter().copied().step_by(2).collect::<Vec<_>>())
                }
            };
            grid
        };
        let side = (run.affordable_rows() / run.members().max(1)).isqrt().clamp(10, finest);
        Prediction::Map(Map { has_two_inputs: up.is_some(), ..Map::over(run, points, side, &grid) })
    }
}
