//! Every view, listed once. The panels in one folder share their options and their data.

use std::fmt;

use downhill_common::{Choice, NotLoaded, deferred, in_part};
use downhill_plots::Sketch;
use downhill_run::Config;
use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::data_table::DataTable;
use crate::view::{Runs, Shown, View};
use crate::{
    accuracy, activation, case, collapse, curves, features, formulas, gradient_check, gradients, kernel,
    loss, network, race, remap, result, sketchpad, steps, study, surface, table, threshold, weights,
};

struct Code {
    add: fn(&mut ViewData, &Runs, &PanelOptions),
    draw: fn(&ViewData, &mut Sketch, &PanelOptions, &Shown),
}

impl<'de> Deserialize<'de> for ViewData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(MOST_ITEMS, Self::default())
    }
}

/// Only a view's part makes its data, and the window loads each part before it sends it to a worker.
macro_rules! in_part_of {
    ($folder:ident::$view:ident, $expression:expr) => {
        if const { $folder::$view::IS_OPTIONAL } { in_part!($folder, $expression) } else { $expression }
    };
}

macro_rules! views {
    ($($folder:ident { $panel:ident: $view:ident $(, $other_panel:ident: $other_view:ident)* })+) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct PanelOptions {
            $(pub $folder: <$folder::$view as View>::Options,)+
        }

        /// Only the open panels have any.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct ViewData {
            $(pub $folder: Option<<$folder::$view as View>::Data>,)+
        }

        /// For each folder, whether it has data, and then any data.
        const MOST_ITEMS: usize = 2 * [$(stringify!($folder)),+].len();

        // Derived code for every view would be in the first download.
        impl Serialize for ViewData {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut items = serializer.serialize_tuple(MOST_ITEMS)?;
                $(items.serialize_element(&self.$folder.is_some())?;
                if let Some(data) = &self.$folder {
                    in_part_of!($folder::$view, items.serialize_element(data))?;
                })+
                items.end()
            }
        }

        impl<'de> Visitor<'de> for ViewData {
            type Value = Self;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("the views' data")
            }

            fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
                $(if items.next_element()? == Some(true) {
                    self.$folder = in_part_of!($folder::$view, items.next_element())?;
                })+
                Ok(self)
            }
        }

        views!(@each $($folder $panel $view $($folder $other_panel $other_view)*)+);
    };
    (@each $($folder:ident $panel:ident $view:ident)+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum Panel {
            #[default]
            $($panel),+
        }

        impl Choice for Panel {
            const OPTIONS: &[(Self, &str, &str)] = &[$((Self::$panel, $folder::$view::NAME, $folder::$view::LABEL)),+];
        }

        impl Panel {
            /// That of an optional view is in the part that is named after its folder.
            fn code(self) -> Result<&'static Code, NotLoaded> {
                match self {
                    $(Self::$panel => {
                        const CODE: &Code = &Code {
                            add: |data, runs, options| if data.$folder.is_none() {
                                data.$folder = $folder::$view::compute(runs, &options.$folder);
                            },
                            draw: |data, sketch, options, shown| if let Some(data) = &data.$folder {
                                $folder::$view::draw(sketch, data, &options.$folder, shown);
                            },
                        };
                        if const { $folder::$view::IS_OPTIONAL } { deferred!($folder: &'static Code = CODE).get() } else { Ok(CODE) }
                    })+
                }
            }

            /// The part that holds its code, unless the first download does.
            pub fn part(self) -> Option<&'static str> {
                [$($folder::$view::IS_OPTIONAL.then_some(stringify!($folder))),+][self as usize]
            }

            pub fn is_wide(self) -> bool {
                [$($folder::$view::IS_WIDE),+][self as usize]
            }

            pub fn reads_every_run(self) -> bool {
                [$($folder::$view::READS_EVERY_RUN),+][self as usize]
            }

            pub fn follows_steps(self) -> bool {
                [$($folder::$view::FOLLOWS_STEPS),+][self as usize]
            }

            pub fn title(self, config: &Config) -> &'static str {
                match self { $(Self::$panel => $folder::$view::title(config)),+ }
            }

            pub fn obstacle(self, config: &Config, is_comparing: bool) -> Option<&'static str> {
                if !config.has_examples() && [$($folder::$view::NEEDS_EXAMPLES),+][self as usize] {
                    return Some("A typed error surface has no data or network. Choose another view from this title.");
                }
                match self { $(Self::$panel => $folder::$view::obstacle(config, is_comparing)),+ }
            }
        }

        impl ViewData {
            /// Whether the code for these panels is here.
            pub fn check_loaded(panels: &[Panel]) -> Result<(), NotLoaded> {
                panels.iter().try_for_each(|panel| panel.code().map(drop))
            }

            /// Adds a panel's data, unless it is there.
            pub fn add(&mut self, panel: Panel, runs: &Runs, options: &PanelOptions) {
                panel.code().into_iter().for_each(|code| (code.add)(self, runs, options));
            }

            pub fn draw(&self, sketch: &mut Sketch, panel: Panel, options: &PanelOptions, shown: &Shown) {
                panel.code().into_iter().for_each(|code| (code.draw)(self, sketch, options, shown));
            }

            pub fn table(&self, panel: Panel, options: &PanelOptions, shown: &Shown) -> Option<DataTable> {
                match panel { $(Panel::$panel => $folder::$view::table(self.$folder.as_ref()?, &options.$folder, shown)),+ }
            }
        }
    };
}

views! {
    network { Network: NetworkView }
    result { Result: ResultView }
    loss { Loss: LossView }
    activation { Activation: ActivationView }
    accuracy { Accuracy: AccuracyView }
    threshold { Threshold: ThresholdView }
    case { Case: CaseView }
    curves { Curves: CurvesView }
    formulas { Formulas: FormulasView }
    study { Study: StudyView }
    table { Table: TableView }
    features { Features: FeaturesView }
    kernel { Kernel: KernelView }
    sketchpad { Sketchpad: SketchpadView }
    race { Race: RaceView }
    surface { Surface: SurfaceView, Contours: ContoursView }
    gradient_check { GradientCheck: GradientCheckView }
    gradients { Gradients: GradientsView }
    weights { Weights: WeightsView }
    remap { Remap: RemapView }
    collapse { Collapse: CollapseView }
    steps { Neuron: NeuronView, Signals: SignalsView, Numbers: NumbersView, Algorithm: AlgorithmView }
}
