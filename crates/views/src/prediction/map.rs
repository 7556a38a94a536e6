//! A decision surface: the outputs over two inputs, and the boundaries between classes.

use downhill_common::{Floats, Heatmap};
use downhill_core::Activation;
use downhill_data::Task;
use downhill_run::Run;
use serde::{Deserialize, Serialize};

use super::points::target_scale;
use super::{Points, leading_outputs, shown_members};
use crate::grid::Grid;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub points: Points,
    /// The output or, among three or more classes, the margin of the largest output over the next.
    pub field: Heatmap,
    /// The predicted class in each cell, among three or more classes.
    #[serde(with = "serde_bytes")]
    pub winners: Vec<u8>,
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
        Self::over(run, Points::of_run(run), side, &|side| Grid::new(run.bounds(), 2, side))
    }

    /// `grid_of` makes a grid with so many cells across, whose points are the run's inputs.
    pub(super) fn over(run: &Run, points: Points, side: usize, grid_of: &dyn Fn(usize) -> Grid) -> Self {
        let grid = grid_of(side);
        let mut map = Self {
            points,
            field: Heatmap::default(),
            winners: Vec::new(),
            boundary: Vec::new(),
            members: Vec::new(),
            least_squares: Vec::new(),
        };
        match run.data().shape.task {
            Task::Classes(2) => map.two_classes(run, &grid, &grid_of(side.min(60))),
            Task::Classes(classes) => map.many_classes(&run.predict(&grid.points), classes, &grid),
            Task::Regression => {
                let outputs = leading_outputs(run, run.predict(&grid.points));
                map.field = Heatmap::new(grid.side, outputs.into_iter().map(target_scale(&run.data().train)));
            }
        }
        map
    }

    fn two_classes(&mut self, run: &Run, grid: &Grid, coarse: &Grid) {
        if run.members() == 1 && run.config().output_activation() == Activation::Step {
            // A step's output would draw its boundary as a staircase. Its net input draws it smoothly.
            let nets = run
                .layer_values(&grid.points)
                .pop()
                .map(|mut last| last.net.split_off(last.net.len() - last.rows));
            let nets = nets.unwrap_or_default();
            let edge = nets.iter().fold(f64::MIN_POSITIVE, |most, net| net.abs().max(most)) / 50.0;
            self.field =
                Heatmap::new(grid.side, nets.iter().map(|&net| if net == 0.0 { -1.0 } else { net / edge }));
            self.boundary = grid.level_lines(nets.into_iter(), 0.0);
        } else {
            let outputs = leading_outputs(run, run.predict(&grid.points));
            self.field = Heatmap::new(grid.side, outputs.iter().map(|output| 2.0 * output - 1.0));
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
        self.field = Heatmap::new(grid.side, cells().map(|cell| lead(cell, downhill_core::class(cell))));
        let outline = |class| grid.level_lines(cells().map(|cell| lead(cell, class)), 0.0);
        self.boundary = (0..classes.min(10)).flat_map(outline).collect();
    }
}
