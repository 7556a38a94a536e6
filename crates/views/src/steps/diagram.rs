//! The network with its signals: all of a small one, or the selected unit's neighbourhood in a large one.

use std::ops::Range;

use downhill_common::{WeightNames, format};
use downhill_core::{Connection, Learner};
use downhill_run::Line;

use super::moment::Moment;
use super::symbols::figure;
use super::{Diagram, Flow, Heading, Role, Tag, Wire};
use crate::arithmetic::sign_class;

const MOST_ROWS: usize = 4;
const MOST_COLUMNS: usize = 4;
/// With more wires between two columns, only some of the selected unit's weights are written.
const MOST_TAGS: usize = 9;

/// The units shown of one level: the inputs are level 0, and layer n is level n + 1.
struct Column {
    level: usize,
    units: Range<usize>,
}

/// Three decimals, so that a step shows, and little more width.
fn compact(number: f64) -> String {
    if (0.001..1.0).contains(&number.abs()) { format::fixed(number, 3) } else { figure(number) }
}

fn classes(all: &[(&str, bool)]) -> String {
    all.iter().filter(|(_, applies)| *applies).map(|(class, _)| *class).collect::<Vec<_>>().join(" ")
}

impl Moment<'_> {
    fn widths(&self) -> Vec<usize> {
        [self.numbering.inputs]
            .into_iter()
            .chain(self.numbering.layers.iter().map(|layer| layer.units))
            .collect()
    }

    fn is_small(&self) -> bool {
        let widths = self.widths();
        widths.len() <= MOST_COLUMNS && widths.iter().all(|&width| width <= MOST_ROWS)
    }

    fn is_crowded(&self) -> bool {
        self.is_small() && self.widths().array_windows().any(|[before, after]| before * after > MOST_TAGS)
    }

    fn leaves_subject(&self, connection: Connection) -> bool {
        connection.layer == self.subject.layer + 1 && connection.input == self.subject.unit + 1
    }

    fn columns(&self) -> Vec<Column> {
        let (Connection { layer, unit, input }, is_small) = (self.subject, self.is_small());
        let column = |(level, width): (usize, usize)| {
            let first = |wanted: usize| (wanted / MOST_ROWS * MOST_ROWS).min(width.saturating_sub(MOST_ROWS));
            let page = |wanted: usize| first(wanted)..width.min(first(wanted) + MOST_ROWS);
            let units = match level.checked_sub(layer) {
                _ if is_small => 0..width,
                Some(0) => page(input.saturating_sub(1)),
                Some(1) => unit..unit + 1,
                Some(2) => page(0),
                _ => return None,
            };
            Some(Column { level, units })
        };
        self.widths().into_iter().enumerate().filter_map(column).collect()
    }

    pub fn diagram(&self) -> Diagram {
        let columns = self.columns();
        let mut diagram = Diagram { is_abridged: !self.is_small(), ..Diagram::default() };
        let mut beside = Vec::new();
        for (column, shown) in columns.iter().enumerate() {
            diagram.columns.push(self.heading(shown));
            for (row, unit) in shown.units.clone().enumerate() {
                let place = |tag: Tag| Tag { column, row, ..tag };
                let Some(layer) = shown.level.checked_sub(1) else {
                    beside.push(place(self.input_tag(unit)));
                    continue;
                };
                beside.extend(self.unit_tags(Connection { layer, unit, input: 1 }).into_iter().map(place));
                let sources = column.checked_sub(1).map_or(0..0, |before| columns[before].units.clone());
                for (from, source) in sources.enumerate() {
                    let connection = Connection { layer, unit, input: source + 1 };
                    let (weight, flow) = (self.shown_weight(connection), self.flow(connection));
                    diagram.wires.push(Wire { column, from, to: row, weight, flow });
                    diagram.tags.push(place(self.weight_tag(connection)));
                }
            }
        }
        diagram.tags.extend(beside);
        diagram
    }

    fn heading(&self, Column { level, units }: &Column) -> Heading {
        let is_downstream = *level == self.subject.layer + 2
            && self.program.learner == Learner::Backpropagation
            && !self.program.is_chain_rule
            && !self.goes_by_layers();
        let title = match *level {
            _ if is_downstream => format!("Downstream({})", self.selection(self.subject).0),
            0 => "Inputs".into(),
            level if level > self.last_layer() => {
                if self.widths()[level] > 1 { "Outputs" } else { "Output" }.into()
            }
            _ if self.last_layer() == 1 && !self.goes_by_layers() => "Hidden".into(),
            level => format!("Layer {level}"),
        };
        let title = match self.widths()[*level] {
            all if all > units.len() => format!("{title}\n{} of {all}", units.len()),
            _ => title,
        };
        Heading { title, rows: units.len(), is_downstream }
    }

    /// With a nudge while it is being tried, and new once the update is made.
    fn shown_weight(&self, connection: Connection) -> f64 {
        let index = self.index(connection);
        let nudge = self.trace.attempt.filter(|attempt| attempt.index == index && self.has_run(Line::Nudge));
        match self.has_run(Line::Update) {
            true => self.trace.after[index],
            false => self.trace.before[index] + nudge.map_or(0.0, |attempt| attempt.nudge),
        }
    }

    fn is_subject(&self, connection: Connection) -> bool {
        (connection.layer, connection.unit) == (self.subject.layer, self.subject.unit)
    }

    fn flow(&self, connection: Connection) -> Flow {
        let is_backwards = self.knows_delta(self.subject.layer) && !self.has_run(Line::Update);
        match self.line() {
            Line::Net | Line::Forward if self.is_subject(connection) => Flow::Forwards,
            _ if self.leaves_subject(connection) && is_backwards => Flow::Backwards,
            _ => Flow::Still,
        }
    }

    fn weight_tag(&self, connection: Connection) -> Tag {
        let (weight, is_chosen) = (self.shown_weight(connection), connection == self.subject);
        let has_moved = self.has_run(Line::Update) && weight != self.weight(connection);
        // One fan of weights at a time: those that δ comes back along, or else those into the unit.
        let is_backwards = matches!(self.line(), Line::HiddenDelta(layer) if layer == self.subject.layer);
        let is_in_fan =
            if is_backwards { self.leaves_subject(connection) } else { self.is_subject(connection) };
        let is_folded = self.is_crowded() && !is_in_fan;
        let is_lit = is_chosen
            || (has_moved && !is_folded)
            || self.flow(connection) != Flow::Still
            || self.tried_connection() == Some(connection);
        let (role, kind) =
            if connection.input == 0 { (Role::Bias, "Bias") } else { (Role::Weight, "Weight") };
        Tag {
            classes: classes(&[
                (sign_class(weight), true),
                ("lit", is_lit),
                ("chosen", is_chosen),
                ("folded", is_folded),
            ]),
            selects: Some(self.selection(connection)),
            ..tag(
                role,
                self.w(connection),
                format!("{kind} {}", self.numbering.subscript(connection)),
                compact(weight),
            )
        }
    }

    fn input_tag(&self, input: usize) -> Tag {
        let unit = if self.subject.layer == 0 { self.subject.unit } else { 0 };
        let connection = Connection { layer: 0, unit, input: input + 1 };
        let is_known = self.program.goes_by_examples() && self.has_run(Line::Next);
        let value = if is_known { compact(self.input(connection)) } else { String::new() };
        Tag {
            classes: classes(&[("lit", connection == self.subject || self.flow(connection) != Flow::Still)]),
            selects: Some(self.selection(connection)),
            ..tag(Role::Unit, self.x(connection), format!("Input {}", connection.input), value)
        }
    }

    fn unit_tags(&self, connection: Connection) -> Vec<Tag> {
        let (j, number, learner) = (self.j(connection), self.selection(connection).0, self.program.learner);
        let has_output = self.has_run(Line::Forward);
        let output = if has_output { compact(self.output(connection)) } else { String::new() };
        let mut tags = vec![Tag {
            classes: classes(&[
                ("lit", connection.layer == self.subject.layer + 1),
                ("chosen", self.is_subject(connection)),
                ("dropped", has_output && self.is_dropped(connection) == Some(true)),
            ]),
            selects: Some(self.selection(connection)),
            ..tag(Role::Unit, format!("o{j}"), format!("Unit {number}"), output)
        }];
        let signed = |tag: Tag, number: f64| Tag { classes: sign_class(number).into(), ..tag };
        if self.numbering.has_bias {
            tags.push(self.weight_tag(Connection { input: 0, ..connection }));
        }
        if matches!(learner, Learner::Backpropagation) && self.knows_delta(connection.layer) {
            let delta = self.delta(connection);
            tags.push(signed(tag(Role::Delta, format!("δ{j}"), format!("δ {number}"), figure(delta)), delta));
        }
        if connection.layer == self.last_layer() && self.program.goes_by_examples() {
            let (target, error) = (self.trace.targets[connection.unit], self.error(connection.unit));
            let target = if self.has_run(Line::Next) { figure(target) } else { String::new() };
            tags.push(tag(Role::Target, String::new(), format!("Target {number}"), target));
            let value = format!("{}{}", if error > 0.0 { "+" } else { "" }, compact(error));
            let name = format!("Error {number}");
            if has_output {
                tags.push(signed(tag(Role::Error, String::new(), name, value), error));
            }
        }
        tags
    }
}

fn tag(role: Role, symbol: String, name: String, value: String) -> Tag {
    Tag { role, column: 0, row: 0, symbol, name, value, classes: String::new(), selects: None }
}
