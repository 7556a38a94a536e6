//! How far a run has come.

/// Pre-training, where a run has it, comes before training and counts its own epochs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Pretraining,
    #[default]
    Training,
}

/// How much has been completed: `update` updates of the epoch that follows `epoch` whole ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub phase: Phase,
    pub epoch: u32,
    pub update: u32,
}

impl Position {
    /// At or before the start of every run, whether or not it has pre-training.
    pub const START: Self = Self { phase: Phase::Pretraining, epoch: 0, update: 0 };

    /// The position after `epoch` whole epochs of training.
    pub const fn epoch(epoch: u32) -> Self {
        Self { phase: Phase::Training, epoch, update: 0 }
    }
}
