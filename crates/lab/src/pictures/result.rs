//! What the model has learned: a decision surface, a fitted curve, or its answers on examples.

use downhill_core::Activation;
use serde::{Deserialize, Serialize};

use super::grid::{Bounds, Grid, extent, padded, place};
use super::{Field, Floats, Gallery, TablePicture};
use crate::Extras;
use crate::data::{Data, Rows, Standard, Task};
use crate::format;
use crate::run::Run;
use crate::settings::{DataSet, Feature, Method, Settings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ResultPicture {
    Map(Map),
    Fit(Fit),
    Gallery(Gallery),
    /// Predicted against actual, for a regression with many inputs.
    Agreement(Points),
    Table(Box<TablePicture>),
}

/// Examples as x, y and a value: the class, or the target scaled to ±1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Points {
    pub bounds: Bounds,
    /// 0 for a regression.
    pub classes: usize,
    pub train: Floats,
    /// Test and validation examples.
    pub held_out: Floats,
}

/// The outputs over two inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub points: Points,
    /// The output, or among three or more classes the winner's lead.
    pub field: Field,
    /// The winner in each cell, among three or more classes.
    #[serde(with = "serde_bytes")]
    pub winners: Vec<u8>,
    pub boundary: Vec<Floats>,
    /// The boundaries of the networks that are averaged.
    pub members: Vec<Floats>,
    pub least_squares: Vec<Floats>,
}

/// The output against one input. Every list has a value for each of `xs`, or is empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    pub points: Points,
    pub xs: Floats,
    pub outputs: Floats,
    pub members: Vec<Floats>,
    /// Half the width of the predictive band: two standard deviations, noise included.
    pub band: Floats,
    pub least_squares: Floats,
    /// For a lone linear or logistic unit: its formula, and x, t and o of each of a few training examples.
    pub equation: Option<String>,
    pub residuals: Floats,
}

/// More would only hide each other.
pub(super) const MOST_POINTS: usize = 2000;
pub(super) const MOST_RESIDUALS: usize = 40;
const MOST_MEMBERS: usize = 12;

impl ResultPicture {
    /// `slice` is the setting of that name, and `finest` the most cells across.
    pub fn of(run: &Run, slice: &[u32], finest: usize) -> Self {
        if let Some(table) = run.extras.get().ok().and_then(|parts| (parts.picture_table)(run, slice, finest))
        {
            return Self::Table(Box::new(table));
        }
        let layout = run.data().layout;
        match (layout.inputs.len(), layout.task) {
            (1, Task::Regression | Task::Classes(2)) => Self::Fit(Fit::of(run, 2 * finest)),
            (2, _) => Self::Map(Map::of(run, finest)),
            (_, Task::Classes(classes)) => Self::Gallery(Gallery::of(run, classes)),
            (_, Task::Regression) => Self::Agreement(Points::agreement(run, |target| target)),
        }
    }
}

/// Maps the training targets onto −1 to 1.
pub(super) fn target_scale(rows: &Rows) -> impl Fn(f64) -> f64 + use<> {
    let (low, high) = padded(extent((0..rows.len()).map(|row| rows.target(row)[0])), 0.0);
    move |value| (2.0 * value - low - high) / (high - low)
}

impl Points {
    /// A few examples of a built-in set, for its button. A pattern is drawn as a dot for each pixel.
    pub fn preview(data: DataSet) -> Self {
        let settings = Settings { data, points: 72, noise: 0.08, test: 0.0, ..Settings::default() };
        let dots = |rows: &[&str]| {
            let cells = rows
                .iter()
                .zip(0..)
                .flat_map(|(row, y)| row.bytes().zip(0..).map(move |(cell, x)| (cell, x, y)));
            let dot = |(cell, x, y): (u8, u8, u8)| [x.into(), -f64::from(y), f64::from(cell - b'0')];
            let bounds = Bounds { x: (-1.0, 5.0), y: (-5.0, 1.0) };
            Self {
                bounds,
                classes: 2,
                train: cells.filter(|(cell, ..)| *cell != b' ').flat_map(dot).collect(),
                ..Self::default()
            }
        };
        match data {
            DataSet::Encoder => dots(&["1", " 1", "  1", "   1", "    1"]),
            DataSet::Bars => dots(&["1111", "", "00 00", "", " 1111"]),
            DataSet::Digits => dots(&[" 111", "   1", "  11", "   1", " 111"]),
            DataSet::Mnist => dots(&[" 111", "    1", "   1", " 1", " 1111"]),
            DataSet::Formula => dots(&["  11", " 1", "111", " 1 0", " 1"]),
            DataSet::Iris => dots(&["   22", "  12", " 11", "", "00"]),
            DataSet::Penguins => dots(&["00 11", " 0 1", "", "  22", "   2"]),
            DataSet::Table => dots(&["111 0", "", "111 0", "", "111 0"]),
            DataSet::Own => dots(&["", " 1", "   0", "  1"]),
            _ => Data::new(&settings, Extras::NONE).map(|data| Self::of(&data)).unwrap_or_default(),
        }
    }

    fn of(data: &Data) -> Self {
        let classes = if let Task::Classes(classes) = data.layout.task { classes } else { 0 };
        let scale = target_scale(&data.train);
        let list = |rows: &Rows| -> Vec<f64> {
            let value = |row| if classes > 0 { rows.class(row) as f64 } else { scale(rows.target(row)[0]) };
            let entry = |row| [place(rows, row).0, place(rows, row).1, value(row)];
            (0..rows.len().min(MOST_POINTS)).flat_map(entry).collect()
        };
        let held_out = Floats([list(&data.validation), list(&data.test)].concat());
        Self { bounds: data.bounds, classes, train: Floats(list(&data.train)), held_out }
    }

    pub(super) fn agreement(run: &Run, in_units: impl Fn(f64) -> f64) -> Self {
        let list = |rows: &Rows| -> Floats {
            let outputs = run.predict(rows.first_inputs(MOST_POINTS.min(run.affordable_rows())));
            let entries = outputs.chunks(rows.target_width).enumerate();
            entries
                .flat_map(|(row, output)| [in_units(rows.target(row)[0]), in_units(output[0]), 0.0])
                .collect()
        };
        let (train, held_out) = (list(&run.data().train), list(&run.data().test));
        let span = padded(extent(train.iter().chain(held_out.iter()).step_by(3).copied()), 0.1);
        Self { bounds: Bounds { x: span, y: span }, classes: 0, train, held_out }
    }
}

/// Up to a dozen of the averaged networks, evenly spread.
fn shown_members(run: &Run) -> impl Iterator<Item = usize> {
    let members = if run.members() > 1 { run.members() } else { 0 };
    (0..members).step_by(members.div_ceil(MOST_MEMBERS).max(1))
}

/// The output that stands for class 1, or the first target.
fn leading_outputs(run: &Run, outputs: Vec<f64>) -> Vec<f64> {
    let width = run.architecture().outputs();
    let leading = if run.data().layout.task == Task::Classes(2) { width - 1 } else { 0 };
    if width == 1 {
        run.as_targets(outputs)
    } else {
        outputs.into_iter().skip(leading).step_by(width).collect()
    }
}

impl Map {
    fn of(run: &Run, finest: usize) -> Self {
        let side = Grid::affordable(run, run.members(), finest).side;
        Self::over(run, Points::of(run.data()), side, &|side| Grid::new(run.bounds(), 2, side))
    }

    /// `grid_of` makes a grid with so many cells across, whose points are what the run is asked about.
    pub(super) fn over(run: &Run, points: Points, side: usize, grid_of: &dyn Fn(usize) -> Grid) -> Self {
        let grid = grid_of(side);
        let mut map = Self {
            points,
            field: Field::default(),
            winners: Vec::new(),
            boundary: Vec::new(),
            members: Vec::new(),
            least_squares: Vec::new(),
        };
        match run.data().layout.task {
            Task::Classes(2) => map.two_classes(run, &grid, &grid_of(side.min(60))),
            Task::Classes(classes) => map.many_classes(&run.predict(&grid.points), classes, &grid),
            Task::Regression => {
                let outputs = leading_outputs(run, run.predict(&grid.points));
                map.field = Field::new(grid.side, outputs.into_iter().map(target_scale(&run.data().train)));
            }
        }
        map
    }

    fn two_classes(&mut self, run: &Run, grid: &Grid, coarse: &Grid) {
        if run.members() == 1 && run.settings().output_activation() == Activation::Step {
            // A step's output would draw its boundary as a staircase. Its net input draws it smoothly.
            let nets = run
                .readings(&grid.points)
                .pop()
                .map(|mut last| last.net.split_off(last.net.len() - last.rows));
            let nets = nets.unwrap_or_default();
            let edge = nets.iter().fold(f64::MIN_POSITIVE, |most, net| net.abs().max(most)) / 50.0;
            self.field =
                Field::new(grid.side, nets.iter().map(|&net| if net == 0.0 { -1.0 } else { net / edge }));
            self.boundary = grid.level_lines(nets.into_iter(), 0.0);
        } else {
            let outputs = leading_outputs(run, run.predict(&grid.points));
            self.field = Field::new(grid.side, outputs.iter().map(|output| 2.0 * output - 1.0));
            self.boundary = grid.level_lines(outputs.into_iter(), 0.5);
        }
        let boundary = |outputs| coarse.level_lines(leading_outputs(run, outputs).into_iter(), 0.5);
        self.members =
            shown_members(run).flat_map(|m| boundary(run.predict_member(m, &coarse.points))).collect();
        self.least_squares = run.predict_least_squares(&coarse.points).map(boundary).unwrap_or_default();
    }

    fn many_classes(&mut self, outputs: &[f64], classes: usize, grid: &Grid) {
        let lead = |outputs: &[f64], class: usize| {
            let others = outputs.iter().enumerate().filter(|&(other, _)| other != class);
            outputs[class] - others.fold(f64::MIN, |best, (_, &output)| best.max(output))
        };
        let cells = || outputs.chunks(classes);
        self.winners = cells().map(|cell| downhill_core::class(cell) as u8).collect();
        self.field = Field::new(grid.side, cells().map(|cell| lead(cell, downhill_core::class(cell))));
        let outline = |class| grid.level_lines(cells().map(|cell| lead(cell, class)), 0.0);
        self.boundary = (0..classes.min(10)).flat_map(outline).collect();
    }
}

/// What a lone linear or logistic unit makes of its one input, for [`crate::maths`].
fn equation(run: &Run) -> Option<String> {
    let (settings, has_bias) = (run.settings(), run.numbering().has_bias);
    let is_lone = settings.hidden_layers() == 0 && settings.output_width() == 1 && run.members() == 1;
    (is_lone && settings.input_features()? == [Feature::X1]).then_some(())?;
    let net = format::sum(&run.weights(), &["", r"\,x"][usize::from(!has_bias)..]);
    match settings.output_activation() {
        Activation::Linear => Some(format!("$o = {net}$")),
        Activation::Sigmoid => Some(format!("$o = σ({net})$")),
        _ => None,
    }
}

impl Fit {
    fn of(run: &Run, finest: usize) -> Self {
        let xs = Grid::affordable(run, run.members(), finest).points;
        Self::over(run, Points::of(run.data()), xs.clone(), &xs, Standard::UNCHANGED)
    }

    /// `inputs` is what the run is asked about at each of `xs`, and `target` gives its answers their units.
    pub(super) fn over(run: &Run, points: Points, xs: Vec<f64>, inputs: &[f64], target: Standard) -> Self {
        let curve =
            |outputs| leading_outputs(run, outputs).into_iter().map(|o| target.undo(o)).collect::<Floats>();
        let member = |member| curve(run.predict_member(member, inputs));
        let outputs = curve(run.predict(inputs));
        let settings = run.settings();
        let mut band = Floats::default();
        if settings.learner == Method::Bayesian && run.members() > 1 {
            let samples: Vec<Floats> = (0..run.members()).map(member).collect();
            let noise = if run.data().layout.task == Task::Regression {
                settings.scatter * target.spread
            } else {
                0.0
            };
            let variance = |at: usize| {
                samples.iter().map(|sample| (sample[at] - outputs[at]).powi(2)).sum::<f64>()
                    / samples.len() as f64
            };
            band = (0..xs.len()).map(|at| 2.0 * (variance(at) + noise * noise).sqrt()).collect();
        }
        // A table's weights are for standardised inputs, so their equation would not match its axes.
        let (equation, train) = (equation(run).filter(|_| run.data().coding.is_none()), &run.data().train);
        let mut residuals = Floats::default();
        if equation.is_some() && train.len() <= MOST_RESIDUALS {
            let outputs = curve(run.predict(&train.inputs));
            residuals = (0..train.len())
                .flat_map(|row| [train.input(row)[0], train.target(row)[0], outputs[row]])
                .collect();
        }
        Self {
            equation,
            residuals,
            points,
            members: shown_members(run).map(member).collect(),
            least_squares: run.predict_least_squares(inputs).map(curve).unwrap_or_default(),
            outputs,
            band,
            xs: Floats(xs),
        }
    }
}
