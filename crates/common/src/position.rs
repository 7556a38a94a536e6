//! Sends a position between threads. `core` knows nothing of serde.

use downhill_core::{Phase, Position};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    (position.phase == Phase::Training, position.epoch, position.update).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
    let (is_training, epoch, update) = Deserialize::deserialize(deserializer)?;
    Ok(Position { phase: if is_training { Phase::Training } else { Phase::Pretraining }, epoch, update })
}
