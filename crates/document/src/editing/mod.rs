//! What moving a control does to a document.

mod data;
mod fix;
mod log;
mod presets;
mod race;
mod study;
mod suggestion;

pub use data::{enter_cell, enter_cells};
use downhill_common::{Choice, limits};
use downhill_core::{Activation, Learner, Position};
use downhill_data::{Amount, Feature};
use downhill_run::{Activations, Edit};
pub use log::EditLog;
pub(crate) use log::Entry;
pub use presets::SURFACES;
pub use suggestion::Suggestions;

use crate::settings::{Blank, Document, Setting};

impl Document {
    /// The document after a control has been moved, with word of anything else that had to give way.
    /// With `from_here`, the change starts at the present position, if it is one that can. Otherwise it is the
    /// starting value that changes.
    pub fn edited(
        &self,
        setting: Setting,
        text: &str,
        from_here: bool,
    ) -> Result<(Self, Vec<String>), String> {
        let mut next = self.clone();
        let mut notices = setting.enter(&mut next, text)?;
        if let Some(edit) = setting.spec().field.and_then(|field| Edit::of(field, &next.run)) {
            setting.copy(&mut next, self);
            next.run.edit_from(if from_here { self.position() } else { Position::epoch(0) }, edit)?;
        }
        // Choosing the present data again leaves a blank drawing.
        if !setting.same(&next, self) || setting == Setting::Data {
            next.accommodate(setting, self);
        }
        if next.run.total_weights() > limits::WEIGHTS {
            next.check()?;
        }
        let was_changed = !setting.same(&next, self);
        notices.extend(next.repair());
        // An edit that had to be taken back brings nothing with it.
        Ok((if was_changed && setting.same(&next, self) { self.clone() } else { next }, notices))
    }

    /// Whether a menu should offer this option: it should not if it would have to be undone at once.
    pub fn offers(&self, setting: Setting, option: &str) -> bool {
        Self::from(self.run.clone())
            .edited(setting, option, false)
            .is_ok_and(|(next, _)| setting.text(&next) == option)
    }

    /// Whether the data has the inputs that a feature of this name is made from.
    pub fn offers_feature(&self, name: &str) -> bool {
        Feature::all().any(|feature| {
            feature.name() == name && feature.inputs_needed() <= self.run.data.shape().inputs.len()
        })
    }

    /// The setting that the large slider moves.
    pub fn step_setting(&self) -> Option<Setting> {
        self.run.step_size().map(|(field, _)| Setting::of(field))
    }

    /// Where the error surface's two weights start: as the run says, or else as they were `drawn`.
    pub fn start_point(&self, drawn: (f64, f64)) -> (f64, f64) {
        let start = |index: usize, drawn: f64| {
            let edited = self.run.changes.iter().find_map(|change| match change.edit {
                Edit::Weight { index: other, value } if (other, change.at) == (index, Position::epoch(0)) => {
                    Some(value)
                }
                _ => None,
            });
            edited.or(self.run.weights.get(index).copied()).unwrap_or(drawn)
        };
        let [across, along] = self.view.options.surface.weights(&self.run);
        (start(across, drawn.0), start(along, drawn.1))
    }

    /// Starts those two weights from this point.
    pub fn start_from(&mut self, (x, y): (f64, f64)) -> Result<(), String> {
        let (start, run) = (Position::epoch(0), &mut self.run);
        run.check_weights_editable()?;
        for (index, value) in self.view.options.surface.weights(run).into_iter().zip([x, y]) {
            let value = value.clamp(-limits::MAGNITUDE, limits::MAGNITUDE);
            let is_own = |edit: Edit| matches!(edit, Edit::Weight { index: other, .. } if other == index);
            run.changes.retain(|change| change.at != start || !is_own(change.edit));
            match run.weights.get_mut(index) {
                Some(given) => *given = value,
                None => run.edit_from(start, Edit::Weight { index, value })?,
            }
        }
        Ok(())
    }

    /// Makes the adjustments that anyone who made this change would go on to make.
    fn accommodate(&mut self, setting: Setting, before: &Self) {
        match setting {
            Setting::Learner if self.run.learner == Learner::DeltaRule => self.run.batch = Amount::All,
            Setting::Pretrain if self.run.pretrain > 0 => {
                self.run.activation = Activations::new(vec![Activation::Sigmoid])
            }
            Setting::Data => {
                self.screen.blank = Blank::None;
                if self.run.data.set != before.run.data.set {
                    self.forget_columns();
                }
                self.suit_data(before.run.data.set);
            }
            Setting::Seed | Setting::Init => self.run.forget_weights(),
            _ => {}
        }
        let (run, before) = (&mut self.run, &before.run);
        if run.hidden_layers() != before.hidden_layers() && run.hidden_layers() > 0 {
            run.activation = Activations::new(run.activation.for_layers(run.hidden_layers()));
        }
        if !run.has_shape_of(before)
            || run.architecture().weight_count() != before.architecture().weight_count()
        {
            run.forget_weights();
        }
    }
}
