//! From columns to the [`Table`] that a run learns from.

use std::borrow::Cow;

use downhill_common::{excerpt, limits, number_text};
use downhill_data::{Heading, Kind, Role, Table};

use crate::text::tidy;
use crate::{Column, Progress, Sheet, dates, guess};

/// A column of numbers with no more than this many values can be classes.
const MOST_NUMBERED_CLASSES: usize = 30;
const PREVIEW_ROWS: usize = 5;

impl Sheet {
    /// With a guess at inputs and target. Fails if there is nothing to learn.
    pub fn table(&self, name: &str, progress: Progress) -> Result<Table, String> {
        let columns: Vec<Cow<Column>> = self.columns.iter().map(Column::with_blank_category).collect();
        let mut headings: Vec<Heading> = columns.iter().zip(1..).map(|(c, at)| c.heading(at)).collect();
        guess::roles(&columns, self.has_header, &mut headings)?;
        let cells = columns.iter().zip(&headings).enumerate().map(|(at, (column, heading))| {
            progress(at as f64 / headings.len() as f64);
            column.cells(heading)
        });
        Table::new(&excerpt(&tidy(name)), self.columns[0].values.len(), &headings, cells)
    }
}

impl Column {
    pub fn present(&self) -> impl Iterator<Item = f64> {
        self.values.iter().copied().filter(|value| !value.is_nan())
    }

    /// In a column of one mark and blanks, as of ticks, the blank is the other category.
    fn with_blank_category(&self) -> Cow<'_, Self> {
        let is_ticked = |&mark: &f64| {
            self.present().all(|value| value == mark) && self.present().count() < self.values.len()
        };
        let Some(mark) = self.present().next().filter(is_ticked) else { return Cow::Borrowed(self) };
        Cow::Owned(Self {
            kind: Kind::Text,
            values: self.values.iter().map(|value| f64::from(!value.is_nan())).collect(),
            texts: vec!["(blank)".into(), self.text(mark)],
            ..self.clone()
        })
    }

    fn text(&self, value: f64) -> String {
        match self.kind {
            _ if value.is_nan() => String::new(),
            Kind::Number => number_text(value),
            Kind::Text | Kind::Date => self.texts[value as usize].clone(),
        }
    }

    fn has_categories(&self) -> bool {
        let is_short = |text: &String| text.chars().nth(limits::CATEGORY_CHARACTERS).is_none();
        self.texts.len() <= limits::CATEGORIES && self.texts.iter().all(is_short)
    }

    /// The distinct values in order, if they are few.
    fn levels(&self) -> Option<Vec<f64>> {
        let mut levels = Vec::new();
        match self.kind {
            Kind::Number => {
                for value in self.present() {
                    if let Err(at) = levels.binary_search_by(|level: &f64| level.total_cmp(&(value + 0.0))) {
                        if levels.len() >= MOST_NUMBERED_CLASSES {
                            return None;
                        }
                        levels.insert(at, value + 0.0);
                    }
                }
            }
            Kind::Text if self.has_categories() => {
                levels.extend((0..self.texts.len()).map(|at| at as f64));
                levels.sort_by_cached_key(|&at| self.text(at).to_lowercase());
            }
            Kind::Date if self.texts.len() == 1 => levels.push(0.0),
            Kind::Text | Kind::Date => return None,
        }
        Some(levels)
    }

    fn heading(&self, number: usize) -> Heading {
        Heading {
            name: if self.name.is_empty() { format!("Column {number}") } else { self.name.clone() },
            // An empty column is marked as free text, which makes it unusable.
            kind: if self.present().next().is_none() { Kind::Text } else { self.kind },
            role: Role::Spare,
            missing: self.values.len() - self.present().count(),
            first: self.values.iter().take(PREVIEW_ROWS).map(|&value| excerpt(&self.text(value))).collect(),
            levels: self.levels().unwrap_or_default().into_iter().map(|level| self.text(level)).collect(),
        }
    }

    /// As [`Table::cells`] gives them.
    fn cells(&self, heading: &Heading) -> Vec<f64> {
        let mapped = |of: &dyn Fn(f64) -> f64| {
            self.values.iter().map(|&v| if v.is_nan() { v } else { of(v) }).collect()
        };
        match (self.levels(), self.kind) {
            _ if !heading.is_usable() => Vec::new(),
            (Some(levels), _) => {
                mapped(&|value| levels.iter().take_while(|&&level| level != value).count() as f64)
            }
            (None, Kind::Date) => {
                let years: Vec<f64> = self.texts.iter().map(|text| dates::year(text)).collect();
                mapped(&|at| years[at as usize])
            }
            (None, _) => self.values.clone(),
        }
    }
}
