//! The text of values that can be long: rows, tables and strokes.

use downhill_common::number_text;
use downhill_data::{OwnRows, Table};
use downhill_views::sketchpad::Strokes;

use super::{Problem, Range, Value};

impl Value for OwnRows {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        *self = Self::parse(text).map_err(Problem::Refused)?;
        Ok(())
    }

    fn write(&self) -> String {
        let cells =
            |values: &[f64]| values.iter().map(|&value| number_text(value)).collect::<Vec<_>>().join(",");
        let line = |row| format!("{}:{}", cells(self.input(row)), cells(self.target(row)));
        (0..self.len()).map(line).collect::<Vec<_>>().join(";")
    }
}

impl Value for Table {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let table = if text.is_empty() { Ok(Self::default()) } else { Self::parse(text.into()) };
        *self = table.map_err(Problem::Refused)?;
        Ok(())
    }

    fn write(&self) -> String {
        self.text().into()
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
