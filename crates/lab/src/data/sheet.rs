//! Examples as points on a sheet, to be drawn, moved and erased.

use super::{OwnRows, Rows, Task};
use crate::limits;
use crate::pictures::Points;
use crate::pictures::grid::{Bounds, place};
use crate::settings::{Blank, Choice, DataSet, Panel, Setting, Settings, Tool};

type Place = (f64, f64);

/// As many as have a colour and a shape of their own.
const MOST_CLASSES: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub bounds: Bounds,
    /// Up is the target. Otherwise it is the second input, and each point has a class.
    pub is_curve: bool,
    /// Each point with its class.
    pub points: Vec<(Place, usize)>,
}

impl Sheet {
    /// What there is to draw on. A built-in set's sheet starts from the training examples that are `shown`.
    pub fn of(settings: &Settings, shown: Option<&Points>) -> Option<Self> {
        let blank = |is_curve, x: f64, y: f64| {
            Some(Self { bounds: Bounds { x: (-x, x), y: (-y, y) }, is_curve, points: Vec::new() })
        };
        let (is_curve, rows) = (settings.layout().inputs.len() == 1, &settings.rows);
        match settings.blank {
            Blank::Classes => blank(false, 6.0, 6.0),
            Blank::Curve => blank(true, 3.0, 2.0),
            Blank::None if !settings.can_be_drawn_on() => None,
            Blank::None if settings.data == DataSet::Own => {
                let points = (0..rows.len()).map(|row| (place(rows, row), rows.class(row))).collect();
                Some(Self { bounds: tidied(settings.bounds_of(rows)), is_curve, points })
            }
            Blank::None => {
                let Points { bounds, train, .. } = shown?;
                let bounds = tidied(*bounds);
                let entries = train.as_chunks().0.iter();
                let points =
                    entries.map(|&[x, y, class]| (on_grid((x, y), bounds), class as usize)).collect();
                Some(Self { bounds, is_curve, points })
            }
        }
    }

    /// The place to which a point put here would go.
    pub fn snap(&self, at: Place) -> Place {
        on_grid(at, self.bounds)
    }

    pub fn add(&mut self, at: Place, class: usize) -> Result<(), String> {
        if self.points.len() >= limits::DRAWN_POINTS {
            return Err("The limit is 2,000 points on a sheet.".into());
        }
        let at = self.snap(at);
        self.points.retain(|&(other, _)| other != at);
        self.points.push((at, class));
        Ok(())
    }

    pub fn move_point(&mut self, index: usize, to: Place) {
        let to = self.snap(to);
        self.points.get_mut(index).into_iter().for_each(|point| point.0 = to);
    }

    /// Makes these points the data. With none, the sheet is blank and the run stays as it was.
    pub fn apply(&self, settings: &mut Settings) {
        if self.points.is_empty() {
            settings.blank = if self.is_curve { Blank::Curve } else { Blank::Classes };
            return;
        }
        let classes = self.points.iter().map(|&(_, class)| class + 1).max().unwrap_or(0);
        let mut rows = match self.is_curve {
            true => Rows::empty(1, 1),
            false => Rows::empty(2, if classes > 2 { classes } else { 1 }),
        };
        for &((x, y), class) in &self.points {
            if self.is_curve { rows.push(&[x], &[y]) } else { rows.push_class(&[x, y], class) }
        }
        if let Ok(rows) = OwnRows::new(rows) {
            let Bounds { x, y } = self.bounds;
            (settings.data, settings.rows, settings.blank) = (DataSet::Own, rows, Blank::None);
            settings.frame = vec![x.0, x.1, y.0, y.1];
        }
    }
}

fn tidied(Bounds { x, y }: Bounds) -> Bounds {
    Bounds { x: (rounded(x.0, x), rounded(x.1, x)), y: (rounded(y.0, y), rounded(y.1, y)) }
}

fn on_grid((x, y): Place, bounds: Bounds) -> Place {
    (rounded(x, bounds.x), rounded(y, bounds.y))
}

/// Inside the span, and to a power of ten that cuts it into 100 to 1,000 steps, so that links stay short.
fn rounded(value: f64, (low, high): (f64, f64)) -> f64 {
    let decimals = -libm::log10((high - low) / 100.0).floor();
    let (value, power) = (value.max(low).min(high), libm::exp10(decimals.abs()));
    0.0 + if decimals >= 0.0 { (value * power).round() / power } else { (value / power).round() * power }
}

impl Settings {
    /// Whether the examples are few enough, and are points of a curve or points with classes.
    pub fn can_be_drawn_on(&self) -> bool {
        let layout = self.layout();
        let is_flat = match (layout.inputs.len(), layout.task) {
            (1, _) => layout.targets == 1,
            (2, Task::Classes(classes)) => classes <= MOST_CLASSES,
            _ => false,
        };
        is_flat && layout.rows <= limits::DRAWN_POINTS
    }

    /// Takes up the pencil: on the present examples if they allow it, or else on a blank sheet.
    pub fn start_drawing(&mut self) {
        let blank = if self.can_be_drawn_on() { Blank::None } else { Blank::Classes };
        if blank != Blank::None {
            self.switch_data(DataSet::Blobs);
        }
        (self.tool, self.blank) = (Tool::Draw, blank);
        self.bring_on(Panel::Result);
    }

    /// As its button would, so that the settings that came with the old data go with it.
    pub(super) fn switch_data(&mut self, data: DataSet) {
        if let Some(Ok((switched, _))) =
            Setting::named("data").map(|key| self.edited(key, data.name(), false))
        {
            *self = switched;
        }
    }

    /// Opens a panel, if it is closed, in the place of the last one.
    pub(super) fn bring_on(&mut self, panel: Panel) {
        let open = self.open_panels();
        match open.last() {
            _ if open.contains(&panel) => {}
            Some(&last) if open.len() >= Panel::USUAL.len() => self.replace_panel(last, Some(panel)),
            _ => self.views = [open, vec![panel]].concat(),
        }
    }

    /// The region in which these examples are drawn. A frame that would hide some of them is not used.
    pub(super) fn bounds_of(&self, rows: &Rows) -> Bounds {
        let holds = |Bounds { x, y }: Bounds| {
            let is_inside = |(across, up): Place| (x.0..=x.1).contains(&across) && (y.0..=y.1).contains(&up);
            x.0 < x.1 && y.0 < y.1 && (0..rows.len()).all(|row| is_inside(place(rows, row)))
        };
        let around = (-1.2 * self.span, 1.2 * self.span);
        match (self.data, &self.frame[..]) {
            (DataSet::Formula, _) if rows.input_width == 2 => Some(Bounds { x: around, y: around }),
            (DataSet::Own, &[left, right, bottom, top]) => {
                Some(Bounds { x: (left, right), y: (bottom, top) })
            }
            _ => None,
        }
        .filter(|&bounds| holds(bounds))
        .unwrap_or_else(|| Bounds::of(rows, self.data.origin()))
    }
}
