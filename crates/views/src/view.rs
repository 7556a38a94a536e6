//! What a view is, and what it is given to work from.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use downhill_common::{Notation, Symbols};
use downhill_plots::Sketch;
use downhill_run::{ComparedRun, Config, LayerValues, Place, Program, Run, Trained};
use serde::{Deserialize, Serialize};

use crate::data_table::DataTable;
use crate::summary::Summary;

pub trait View {
    /// In a link, and in the manual.
    const NAME: &str;
    const LABEL: &str;
    /// It makes good use of a space much wider than it is tall.
    const IS_WIDE: bool = false;
    /// It is not on the first screen, so the first download leaves out its code.
    const IS_OPTIONAL: bool = true;
    /// It reads the compared runs themselves, so one worker must train them all.
    const READS_EVERY_RUN: bool = false;
    /// It shows the inside of the next update.
    const FOLLOWS_STEPS: bool = false;
    /// Otherwise it can also show a typed error surface.
    const NEEDS_EXAMPLES: bool = true;
    type Options;
    type Data;

    /// Its panel's title.
    fn title(_config: &Config) -> &'static str {
        Self::LABEL
    }

    /// Why it cannot be shown for this configuration, if it cannot.
    fn obstacle(_config: &Config, _is_comparing: bool) -> Option<&'static str> {
        None
    }

    /// Its numbers. This runs in a worker.
    fn compute(runs: &Runs, options: &Self::Options) -> Option<Self::Data>;

    /// Its chart, without interaction. A view that is text has none.
    fn draw(_sketch: &mut Sketch, _data: &Self::Data, _options: &Self::Options, _shown: &Shown) {}

    /// The numbers behind that chart.
    fn table(_data: &Self::Data, _options: &Self::Options, _shown: &Shown) -> Option<DataTable> {
        None
    }
}

/// The data of a view that needs nothing beyond the [`Summary`]. A unit struct would reach the page as `None`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct InSummary {}

/// The unit, weight and layer that several views follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Selected {
    pub unit: u32,
    pub input: u32,
    pub layer: u32,
}

impl Default for Selected {
    fn default() -> Self {
        Self { unit: 0, input: 1, layer: 1 }
    }
}

impl Selected {
    /// From 0, and no further than the output.
    pub fn shown_layer(self, config: &Config) -> usize {
        (self.layer as usize - 1).min(config.hidden_layers())
    }
}

/// From where a surface is seen, in degrees. Only the page uses it, so turning never waits for a worker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub turn: f64,
    pub tilt: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { turn: 38.0, tilt: 30.0 }
    }
}

/// A place inside the next update.
#[derive(Clone, Copy)]
pub struct StepPlace<'a> {
    pub program: &'a Program,
    pub place: Place,
    pub by_line: bool,
}

/// What views keep from one snapshot to the next: one value of each type.
#[derive(Default)]
pub struct Cache(RefCell<Vec<Rc<dyn Any>>>);

impl Cache {
    pub(crate) fn get<T: Any + Default>(&self) -> Rc<T> {
        let kept = self.0.borrow().iter().find_map(|value| value.clone().downcast().ok());
        kept.unwrap_or_else(|| {
            let new = Rc::new(T::default());
            self.0.borrow_mut().push(new.clone());
            new
        })
    }
}

/// A value that belongs to one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OfRun<T> {
    /// Its place among the compared runs. The current run has none, unless it is in the race.
    pub place: Option<usize>,
    pub value: T,
}

/// What a view computes from.
pub struct Runs<'a> {
    /// As the user has set it, with the fields that the current run has no use for.
    pub config: &'a Config,
    pub current: &'a Run,
    pub compared: &'a Trained<'a>,
    pub asked: Place,
    pub step: Option<StepPlace<'a>>,
    pub selected: Selected,
    /// The new case that the user has typed or pointed at, if any.
    pub case: &'a [f64],
    pub notation: Notation,
    pub cache: &'a Cache,
    pub layer_values: OnceCell<Vec<LayerValues>>,
}

impl Runs<'_> {
    /// Each layer's values on the current run's training examples.
    pub(crate) fn on_examples(&self) -> &[LayerValues] {
        let run = self.current;
        self.layer_values
            .get_or_init(|| run.layer_values(run.data().train.first_inputs(run.affordable_rows())))
    }

    /// Reads something from each compared run that has it, and then from the current one.
    pub(crate) fn of_each<T>(&self, read: impl Fn(&Run) -> Option<T>) -> Vec<OfRun<T>> {
        let is_current = |&(compared, run): &(&ComparedRun, &Run)| {
            compared.lane.is_some() && std::ptr::eq(run, self.current)
        };
        let own = self.compared.iter().position(is_current);
        let others =
            (0..self.compared.len()).filter(|&at| Some(at) != own).map(|at| (Some(at), self.compared[at].1));
        others
            .chain([(own, self.current)])
            .filter_map(|(place, run)| Some(OfRun { place, value: read(run)? }))
            .collect()
    }
}

/// What a view draws from, beside its own data and options.
pub struct Shown<'a> {
    pub config: &'a Config,
    pub summary: &'a Summary,
    /// Where the timeline ends.
    pub last_epoch: u32,
    pub camera: Camera,
    pub symbols: Symbols,
}

impl Shown<'_> {
    pub(crate) fn name_of<T>(&self, run: &OfRun<T>) -> &str {
        run.place.map_or("This run", |place| &self.summary.compared[place].label)
    }
}
