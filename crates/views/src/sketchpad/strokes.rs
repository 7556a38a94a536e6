//! A drawing, as its strokes: `30,20,70,20,45,85;35,50,65,50`.

/// Each stroke is a list of points, from the top left of a square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strokes(pub Vec<Vec<[u8; 2]>>);

impl Strokes {
    pub const SIDE: f64 = 100.0;
    pub const MOST_POINTS: usize = 2000;

    pub fn points(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// Puts the pen down at a point, or draws on to it. A full drawing stays as it is.
    pub fn add(&mut self, (x, y): (f64, f64), is_new_stroke: bool) {
        let point = [x, y].map(|place| place.clamp(0.0, Self::SIDE).round() as u8);
        let is_full = self.points() >= Self::MOST_POINTS;
        match self.0.last_mut().filter(|_| !is_new_stroke) {
            _ if is_full => {}
            Some(stroke) if stroke.last() == Some(&point) => {}
            Some(stroke) => stroke.push(point),
            None => self.0.push(vec![point]),
        }
    }
}
