//! A decision surface: the outputs over two inputs, and the boundaries between classes.

use downhill_common::{Floats, Heatmap};
use downhill_core::Activation;
use downhill_data::{Standard, Task};
use downhill_run::Run;
use serde::{Deserialize, Serialize};

use super::points::{target_range, target_scale};
use super::{Line, Points, leading_outputs, shown_members};
use crate::grid::Grid;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub points: Points,
    /// The output or, among three or more classes, the margin of the largest output over the next.
    pub field: Heatmap,
    /// The predicted class in each cell, among three or more classes.
    #[serde(with = "serde_bytes")]
    pub winners: Vec<u8>,
    /// In each cell, the output or the largest one, in the data's units.
    pub outputs: Floats,
    /// The outputs at the two ends of the colours. Hard decisions have none.
    pub scale: Option<(f64, f64)>,
    /// Otherwise it has one, and the other axis is the class.
    pub has_two_inputs: bool,
    pub line: Option<Line>,
    pub boundary: Vec<Floats>,
    /// The boundaries of the networks that are averaged.
    pub members: Vec<Floats>,
    pub least_squares: Vec<Floats>,
}

impl Map {
    pub(crate) fn of(run: &Run, finest: usize) -> Self {
        // Hidden thresholds leave nothing to interpolate, so only small cells keep a boundary straight.
        let hidden = run.config().activation.for_layers(run.config().hidden_layers());
        let finest = if hidden.contains(&Activation::Step) { 240 } else { finest };
        let side = Grid::affordable(run, run.members(), finest).side;
        let (points, inputs) = (Points::of_run(run), run.data().train.input_width);
        let bounds = points.bounds;
        let grid = |side| {
            let mut grid = Grid::new(bounds, 2, side);
            grid.points = grid.points.into_iter().step_by(3 - inputs).collect();
            grid
        };
        Self::over(run, points, side.min(finest), &grid)
    }

    /// `grid_of` makes a grid with so many cells across, whose points are the run's inputs.
    pub(super) fn over(run: &Run, points: Points, side: usize, grid_of: &dyn Fn(usize) -> Grid) -> Self {
        let grid = grid_of(side);
        let mut map = Self {
            points,
            field: Heatmap::default(),
            winners: Vec::new(),
            outputs: Floats::default(),
            scale: Some((if run.config().has_signed_targets() { -1.0 } else { 0.0 }, 1.0)),
            has_two_inputs: run.data().train.input_width > 1,
            line: None,
            boundary: Vec::new(),
            members: Vec::new(),
            least_squares: Vec::new(),
        };
        match run.data().shape.task {
            Task::Classes(2) => map.two_classes(run, &grid, &grid_of(side.min(60))),
            Task::Classes(classes) => map.many_classes(&run.predict(&grid.points), classes, &grid),
            Task::Regression => {
                let outputs = leading_outputs(run, run.predict(&grid.points));
                let (train, target) = (
                    &run.data().train,
                    run.data().coding.as_ref().map_or(Standard::UNCHANGED, |coding| coding.target),
                );
                map.field = Heatmap::new(grid.side, outputs.iter().copied().map(target_scale(train)));
                map.outputs = outputs.into_iter().map(|output| target.undo(output)).collect();
                map.scale = Some((target.undo(target_range(train).0), target.undo(target_range(train).1)));
            }
        }
        map
    }

    pub(super) fn harden(&mut self) {
        match (self.points.classes, self.winners.is_empty()) {
            (0, _) => return,
            (_, true) => {
                self.field = Heatmap::new(
                    self.field.width,
                    self.outputs.iter().map(|&output| if output > 0.5 { 1.0 } else { -1.0 }),
                )
            }
            (_, false) => self.field = Heatmap::new(self.field.width, self.winners.iter().map(|_| 1.0)),
        }
        self.scale = None;
    }

    fn two_classes(&mut self, run: &Run, grid: &Grid, coarse: &Grid) {
        self.line = Line::of(run);
        if run.members() == 1 && run.config().output_activation() == Activation::Step {
            // A step's output would draw its boundary as a staircase. Its net input draws it smoothly.
            let nets = run
                .layer_values(&grid.points)
                .pop()
                .map(|mut last| last.net.split_off(last.net.len() - last.rows));
            let nets = nets.unwrap_or_default();
            let edge = nets.iter().fold(f64::MIN_POSITIVE, |most, net| net.abs().max(most)) / 50.0;
            self.outputs = Floats(run.curve(Activation::Step, &nets).0);
            let shade =
                |(&net, &output): (&f64, &f64)| if net == 0.0 { 2.0 * output - 1.0 } else { net / edge };
            self.field = Heatmap::new(grid.side, nets.iter().zip(self.outputs.iter()).map(shade));
            self.scale = None;
            self.boundary = grid.level_lines(nets.into_iter(), 0.0);
        } else {
            let outputs = leading_outputs(run, run.predict(&grid.points));
            self.field = Heatmap::new(grid.side, outputs.iter().map(|output| 2.0 * output - 1.0));
            self.boundary = grid.level_lines(outputs.iter().copied(), 0.5);
            self.outputs = Floats(outputs);
        }
        let boundary = |outputs| coarse.level_lines(leading_outputs(run, outputs).into_iter(), 0.5);
        self.members =
            shown_members(run).flat_map(|m| boundary(run.predict_member(m, &coarse.points))).collect();
        self.least_squares = run.predict_least_squares(&coarse.points).map_or_default(boundary);
    }

    fn many_classes(&mut self, outputs: &[f64], classes: usize, grid: &Grid) {
        let lead = |outputs: &[f64], class: usize| {
            let others = outputs.iter().enumerate().filter(|&(other, _)| other != class);
            outputs[class] - others.fold(f64::MIN, |best, (_, &output)| best.max(output))
        };
        let cells = || outputs.chunks(classes);
        self.winners = cells().map(|cell| downhill_core::class(cell) as u8).collect();
        self.outputs = cells().map(|cell| cell[downhill_core::class(cell)]).collect();
        self.field = Heatmap::new(grid.side, cells().map(|cell| lead(cell, downhill_core::class(cell))));
        let outline = |class| grid.level_lines(cells().map(|cell| lead(cell, class)), 0.0);
        self.boundary = (0..classes.min(10)).flat_map(outline).collect();
    }
}
