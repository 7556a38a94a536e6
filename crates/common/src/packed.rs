//! Long lists of numbers, serialised as one block of bytes.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floats(pub Vec<f64>);

impl Floats {
    /// Reads the list as x, y, x, y, ….
    pub fn pairs(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> + Clone {
        self.0.as_chunks().0.iter().map(|&[x, y]| (x, y))
    }
}

impl std::ops::Deref for Floats {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl FromIterator<f64> for Floats {
    fn from_iter<I: IntoIterator<Item = f64>>(numbers: I) -> Self {
        Self(numbers.into_iter().collect())
    }
}

impl FromIterator<(f64, f64)> for Floats {
    fn from_iter<I: IntoIterator<Item = (f64, f64)>>(points: I) -> Self {
        points.into_iter().flat_map(|(x, y)| [x, y]).collect()
    }
}

impl Serialize for Floats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(&self.0))
    }
}

impl<'de> Deserialize<'de> for Floats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = serde_bytes::ByteBuf::deserialize(deserializer)?;
        Ok(Self(bytemuck::pod_collect_to_vec(&bytes)))
    }
}

/// A picture of values from −1 to 1, row by row from the top, at one byte each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heatmap {
    pub width: usize,
    #[serde(with = "serde_bytes")]
    shades: Vec<u8>,
}

impl Heatmap {
    /// Values beyond ±1 are clipped. A short last row is filled with zeros.
    pub fn new(width: usize, values: impl IntoIterator<Item = f64>) -> Self {
        let shade = |value: f64| (value.clamp(-1.0, 1.0) * 127.0).round() as i8 as u8;
        let mut shades: Vec<u8> = values.into_iter().map(shade).collect();
        shades.resize(shades.len().next_multiple_of(width.max(1)), 0);
        Self { width, shades }
    }

    /// Scaled so that the largest value fills the range, but by no more than `1 / at_least`.
    pub fn scaled(width: usize, values: &[f64], at_least: f64) -> Self {
        let largest = values.iter().fold(at_least, |largest, value| value.abs().max(largest));
        Self::new(width, values.iter().map(|value| value / largest))
    }

    pub fn height(&self) -> usize {
        self.shades.len() / self.width.max(1)
    }

    /// From −127 to 127.
    pub fn shades(&self) -> &[i8] {
        bytemuck::cast_slice(&self.shades)
    }
}
