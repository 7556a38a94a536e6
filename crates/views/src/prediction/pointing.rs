//! Reading the output at a point of a result, and marking the new case on it.

use downhill_common::format;
use downhill_data::Standard;
use downhill_plots::{Frame, Label, Pen, Point, Rect, Sketch};
use downhill_run::Run;
use serde::{Deserialize, Serialize};

use super::{Prediction, chart, leading_outputs};
use crate::case_inputs;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// In the plot's coordinates.
    pub at: Point,
    /// The output as it is drawn, or the largest one with its class.
    pub output: f64,
    pub class: Option<usize>,
}

/// With enough decimals to tell apart a few thousand places along an axis.
fn rounded(value: f64, (low, high): (f64, f64)) -> f64 {
    let unit = 10_f64.powf((high - low).log10().floor() - 3.0);
    format::significant((value / unit).round() * unit, 12)
}

impl Prediction {
    /// How many of the plot's two axes are inputs.
    fn plotted_inputs(&self) -> usize {
        1 + usize::from(matches!(self.plot(), Self::Map(map) if map.has_two_inputs))
    }

    /// The new case, if one is marked.
    pub fn case(&self) -> Option<&Reading> {
        chart::points_of(self.plot())?.0.case.as_ref()
    }

    /// At the nearest of the points at which the network was evaluated.
    pub fn reading_near(&self, (x, y): Point) -> Option<Reading> {
        let cell = |value: f64, (from, to): (f64, f64), count: usize| {
            let cell = (((value - from) / (to - from) * count as f64) as usize).min(count - 1);
            (cell, from + (to - from) * (cell as f64 + 0.5) / count as f64)
        };
        match self.plot() {
            Self::Map(map) => {
                let (bounds, side) = (map.points.bounds, map.field.width);
                let ((column, x), (row, y)) =
                    (cell(x, bounds.x, side), cell(y, (bounds.y.1, bounds.y.0), side));
                let class = map.winners.get(row * side + column).map(|&class| class.into());
                Some(Reading { at: (x, y), output: map.outputs[row * side + column], class })
            }
            Self::Fit(fit) => {
                let (at, x) = cell(x, fit.points.bounds.x, fit.xs.len());
                Some(Reading { at: (x, fit.outputs[at]), output: fit.outputs[at], class: None })
            }
            _ => None,
        }
    }

    /// The new case for a point of the plot. A table's other columns take their typical values.
    pub fn case_at(&self, (x, y): Point) -> Option<Vec<f64>> {
        let bounds = chart::points_of(self.plot())?.0.bounds;
        let point = [rounded(x, bounds.x), rounded(y, bounds.y)];
        let Self::Table(table) = self else { return Some(point[..self.plotted_inputs()].to_vec()) };
        let mut case: Vec<f64> = table.typical.iter().map(|&value| format::significant(value, 6)).collect();
        for ((&place, value), ruler) in table.sliced.iter().zip(point).zip([&table.across, &table.up]) {
            case[place] = if ruler.categories.is_empty() { value } else { value.round().abs() };
        }
        Some(case)
    }

    pub(crate) fn mark_case(&mut self, run: &Run, typed: &[f64]) {
        let Some(inputs) =
            case_inputs::inputs_of(run, typed).filter(|_| matches!(self.plot(), Self::Map(_) | Self::Fit(_)))
        else {
            return;
        };
        let (outputs, places) = (
            run.predict(&inputs),
            if let Self::Table(table) = self { table.sliced.clone() } else { vec![0, 1] },
        );
        let target = run.data().coding.as_ref().map_or(Standard::UNCHANGED, |coding| coding.target);
        let class = matches!(self.plot(), Self::Map(map) if !map.winners.is_empty())
            .then(|| downhill_core::class(&outputs));
        let output = class
            .map_or_else(|| target.undo(leading_outputs(run, outputs.clone())[0]), |class| outputs[class]);
        let up = if self.plotted_inputs() == 2 {
            typed[places[1]]
        } else {
            class.map_or(output, |class| class as f64)
        };
        if let Some(points) = self.points_mut() {
            points.case = Some(Reading { at: (typed[places[0]], up), output, class });
        }
    }

    /// The inputs and the output of a reading, in words for a label.
    pub fn describe(&self, reading: &Reading) -> [String; 2] {
        let Some((points, _)) = chart::points_of(self.plot()) else { return Default::default() };
        let coordinate = |axis: usize| {
            let (value, span) = [(reading.at.0, points.bounds.x), (reading.at.1, points.bounds.y)][axis];
            let names = if let Self::Table(table) = self {
                &[&table.across, &table.up][axis].categories[..]
            } else {
                &[]
            };
            names
                .get(value.round() as usize)
                .cloned()
                .unwrap_or_else(|| format::axis_value(rounded(value, span)))
        };
        let inputs = match self.plotted_inputs() {
            1 => coordinate(0),
            _ => format!("({}, {})", coordinate(0), coordinate(1)),
        };
        let value = if points.is_signed { 2.0 * reading.output - 1.0 } else { reading.output };
        let value = if points.classes > 0 {
            format::fixed(value, 2)
        } else {
            format::quantity(format::significant(value, 3))
        };
        let class = reading
            .class
            .and_then(|class| chart::legend(self).classes.into_iter().find(|entry| entry.0 == class));
        [inputs, class.map_or(value.clone(), |(_, name)| format!("{value} for {name}"))]
    }
}

/// The new case, and the reading under the pointer. One of them is spelt out along the top of the plot.
pub fn draw(sketch: &mut Sketch, data: &Prediction, frame: &Frame, pointer: Option<Point>) {
    let (palette, rect) = (sketch.palette, frame.rect);
    let pointed = pointer.filter(|&at| rect.contains(at)).and_then(|at| data.reading_near(frame.value(at)));
    for (reading, colour) in [(data.case(), palette.accent), (pointed.as_ref(), palette.ink)] {
        if let Some(at) = reading.map(|reading| frame.pixel(reading.at)).filter(|&at| rect.contains(at)) {
            sketch.ring(at, 7.0, Pen::new(palette.bg, 5.0));
            sketch.ring(at, 7.0, Pen::new(colour, 2.25));
            sketch.dot(at, 1.75, colour);
        }
    }
    let Some(reading) = pointed.as_ref().or(data.case()) else { return };
    let ([inputs, output], label) = (data.describe(reading), Label::new(palette.ink));
    // Categories are the user's text, and so are drawn apart from the symbols.
    let pieces = [
        ("$x$ = ", label),
        (&inputs, label.verbatim()),
        ("   $o$ = ", label),
        (&output, label.verbatim().bold()),
    ];
    let width = pieces
        .iter()
        .map(|(text, label)| sketch.text_width(text, *label))
        .sum::<f64>()
        .min(sketch.area.width() - 16.0);
    let y = if frame.pixel(reading.at).1 < rect.top + 44.0 { rect.bottom - 16.0 } else { rect.top + 16.0 };
    let left = (rect.centre().0 - width / 2.0).max(sketch.area.left + 8.0);
    sketch.block(Rect::new(left - 8.0, y - 11.0, width + 16.0, 22.0), 11.0, palette.bg.faded(0.92));
    pieces.iter().fold(left, |x, (text, label)| sketch.text(text, (x, y), *label));
}
