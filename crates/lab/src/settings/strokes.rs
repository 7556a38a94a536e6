//! A drawing, as its strokes: `30,20,70,20,45,85;35,50,65,50`.

use super::{Problem, Range, Value};

/// Each stroke is a list of points, from the top left of a square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strokes(pub Vec<Vec<[u8; 2]>>);

impl Strokes {
    pub const SIDE: f64 = 100.0;
    const MOST_POINTS: usize = 2000;

    fn points(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// Puts the pen down at a point, or draws on to it. A full drawing stays as it is.
    pub fn add(&mut self, (x, y): (f64, f64), is_new_stroke: bool) {
        let point = [x, y].map(|place| place.clamp(0.0, Self::SIDE).round() as u8);
        let is_full = self.points() >= Self::MOST_POINTS;
        match self.0.last_mut().filter(|_| !is_new_stroke) {
            _ if is_full => {}
            Some(stroke) => stroke.extend((stroke.last() != Some(&point)).then_some(point)),
            None => self.0.push(vec![point]),
        }
    }
}

impl Value for Strokes {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let stroke = |text: &str| {
            let place =
                |text: &str| text.trim().parse().ok().filter(|&place: &u8| f64::from(place) <= Self::SIDE);
            let places: Vec<u8> = text.split(',').map(place).collect::<Option<_>>()?;
            let (points, odd) = places.as_chunks();
            odd.is_empty().then(|| points.to_vec())
        };
        let strokes =
            text.split(';').filter(|text| !text.trim().is_empty()).map(stroke).collect::<Option<_>>();
        let strokes = Self(strokes.ok_or(Problem::refused("not pairs of whole numbers from 0 to 100"))?);
        if strokes.points() > Self::MOST_POINTS {
            return Err(Problem::refused("the limit is 2,000 points"));
        }
        *self = strokes;
        Ok(())
    }

    fn write(&self) -> String {
        let stroke = |points: &Vec<[u8; 2]>| {
            points.as_flattened().iter().map(u8::to_string).collect::<Vec<_>>().join(",")
        };
        self.0.iter().map(stroke).collect::<Vec<_>>().join(";")
    }
}
