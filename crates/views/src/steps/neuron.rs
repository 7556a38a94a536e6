//! One unit as the slides draw it: inputs, weights, Σ, activation and output.

use downhill_common::{Bounds, Floats, extent, padded};
use downhill_core::{Activation, Connection};
use downhill_plots::{Frame, Label, Pen, Point, Rect, Sketch};
use downhill_run::Line;
use serde::{Deserialize, Serialize};

use super::moment::Moment;

const MOST_ROWS: usize = 5;

/// A symbol, and its value once that is known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub symbol: String,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Neuron {
    /// Each input, with its weight and that weight's size. The last may stand for all the others, and have no weight.
    pub inputs: Vec<(Named, Option<(Named, f64)>)>,
    pub net: Named,
    pub output: Named,
    pub activation: String,
    /// The activation as x, y, x, y, …, and the unit's place on it.
    pub curve: Floats,
    pub point: Option<Point>,
}

/// Chart labels set digits upright, so `\num` is not needed.
pub(super) fn chart_symbol(symbol: &str) -> String {
    format!("${}$", symbol.replace(r"\num{", "").replace("}}", "}"))
}

impl Moment<'_> {
    pub fn neuron(&self) -> Neuron {
        let (connection, has_example) =
            (self.subject, self.has_run(Line::Next) && self.program.goes_by_examples());
        let named = |symbol: &str, value: String, is_known: bool| Named {
            symbol: chart_symbol(symbol),
            value: if is_known { value } else { String::new() },
        };
        let ((terms, written), sum) =
            (self.incoming(connection, MOST_ROWS), self.net_numbers(connection, MOST_ROWS));
        let mut numbers = sum.numbers.iter().map(ToString::to_string);
        let mut inputs = Vec::new();
        for term in written.iter().map(|&at| terms[at]) {
            let weight = named(&self.w(term), numbers.next().unwrap_or_default(), true);
            let input = match term {
                Connection { input: 0, .. } => Named { symbol: String::new(), value: "1".into() },
                _ => named(&self.x(term), numbers.next().unwrap_or_default(), has_example),
            };
            inputs.push((input, Some((weight, self.weight(term)))));
        }
        let others = |sum: String| Named {
            symbol: format!("{} more", terms.len() - written.len()),
            value: if has_example { sum } else { String::new() },
        };
        inputs.extend(numbers.next().map(|sum| (others(sum), None)));

        let (j, net, activation) =
            (self.j(connection), self.net(connection), self.run.activation(connection.layer));
        let reach = (1.2 * net.abs()).max(4.0);
        let nets: Vec<f64> = (-40..=40).map(|step| reach * f64::from(step) / 40.0).collect();
        let values =
            if activation == Activation::Softmax { Vec::new() } else { self.run.curve(activation, &nets).0 };
        let has_output = self.has_run(Line::Forward);
        Neuron {
            inputs,
            net: named(&format!("net{j}"), sum.result.to_string(), has_output || self.has_run(Line::Net)),
            output: named(&format!("o{j}"), self.output_numbers(connection).result.to_string(), has_output),
            activation: activation.label().into(),
            curve: nets.into_iter().zip(values).collect(),
            point: has_output.then(|| (net, self.output(connection))),
        }
    }
}

fn arrow(sketch: &mut Sketch, from: Point, to: Point, pen: Pen) {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let back = |along: f64, aside: f64| (to.0 - along * dx - aside * dy, to.1 - along * dy + aside * dx);
    sketch.line(&[from, back(6.0, 0.0)], pen);
    sketch.fill(&[to, back(9.0, 4.5), back(9.0, -4.5)], pen.colour);
}

/// The symbol above its value.
fn write(sketch: &mut Sketch, Named { symbol, value }: &Named, (x, y): Point, size: f64) {
    let label = Label::new(sketch.palette.ink).sized(size).centred();
    let apart = if symbol.is_empty() || value.is_empty() { 0.0 } else { 0.66 * size };
    sketch.text(symbol, (x, y - apart), Label { colour: sketch.palette.ink2, ..label });
    sketch.text(value, (x, y + apart), label.bold());
}

pub fn draw(sketch: &mut Sketch, neuron: &Neuron) {
    let (palette, rows) = (sketch.palette, neuron.inputs.len() as f64);
    let area = Rect::around(
        sketch.area.centre(),
        sketch.area.width().min(820.0),
        sketch.area.height().min(60.0 + 96.0 * rows.max(2.0)),
    );
    let (size, radius) = ((area.width() / 40.0).clamp(13.0, 17.0), (area.width() / 19.0).clamp(17.0, 36.0));
    let [inputs, weights, sum, net, activation, output] =
        [0.075, 0.24, 0.45, 0.585, 0.745, 0.93].map(|share| area.left + share * area.width());
    let (middle, pitch) = (area.centre().1 + 11.0, (area.height() - 22.0) / rows);
    let (quiet, pen) = (Label::new(palette.ink2).centred(), Pen::new(palette.ghost, 1.75));
    for (title, x) in [
        ("Inputs", inputs),
        ("Weights", weights + 8.0),
        ("Sum", sum),
        ("Activation", activation - 6.0),
        ("Output", output),
    ] {
        sketch.text(title, (x, area.top + 9.0), quiet);
    }
    for ((input, weight), row) in neuron.inputs.iter().zip(0..) {
        let y = middle + pitch * (f64::from(row) - (rows - 1.0) / 2.0);
        let (bend, reach) =
            ((weights + 0.085 * area.width(), y), (sum - weights - 0.085 * area.width()).hypot(middle - y));
        let end =
            (sum - (sum - bend.0) * (radius + 2.0) / reach, middle - (middle - y) * (radius + 2.0) / reach);
        let pen = weight
            .as_ref()
            .map_or(pen, |&(_, weight)| Pen::new(palette.edge(weight), (1.5 + 0.8 * weight.abs()).min(3.5)));
        sketch.line(&[(inputs + 2.0 * size, y), bend], pen);
        arrow(sketch, bend, end, pen);
        write(sketch, input, (inputs, y), size);
        if let Some((weight, _)) = weight {
            let label = Label::new(palette.ink).sized(size).centred();
            sketch.text(&weight.symbol, (weights, y - 0.95 * size), Label { colour: palette.ink2, ..label });
            sketch.text(&weight.value, (weights, y + 0.85 * size), label.bold());
        }
    }
    sketch.dot((sum, middle), radius, palette.soft);
    sketch.ring((sum, middle), radius, Pen::new(palette.accent, 2.0));
    sketch.text("$Σ$", (sum, middle), Label::new(palette.accent).sized(radius).centred());

    let tile = Rect::around((activation, middle), 2.4 * radius, 2.4 * radius);
    arrow(sketch, (sum + radius + 2.0, middle), (tile.left - 2.0, middle), pen);
    write(sketch, &neuron.net, (net, middle - radius - 0.7 * size), size);
    sketch.block(tile, 8.0, palette.rail);
    sketch.line(&tile.outline(8.0), Pen::new(palette.ghost, 1.25));
    sketch.text(&neuron.activation, (activation, tile.bottom + 12.0), quiet);
    if !neuron.curve.is_empty() {
        let range = |of: fn(Point) -> f64| padded(extent(neuron.curve.pairs().map(of)), 0.12);
        let frame =
            Frame::new(tile.grown(-3.0), Bounds { x: range(|point| point.0), y: range(|point| point.1) });
        sketch.curve(&frame, neuron.curve.pairs(), Pen::new(palette.accent, 2.0));
        if let Some(at) = neuron.point.map(|point| frame.pixel(point)).filter(|&at| tile.contains(at)) {
            sketch.marker(1, at, 3.5, palette.ink, false);
        }
    }
    arrow(sketch, (tile.right + 2.0, middle), (area.right - 2.0, middle), pen);
    write(sketch, &neuron.output, (output, middle - radius - 0.7 * size), size);
}
