//! What the reader assumed of a file, and the user's corrections. Rows and columns count from 1.

use std::ops::RangeInclusive;

use downhill_common::{choices, excerpt};
use serde::{Deserialize, Serialize};

choices!(enum ColumnType {
    Number "number" "numbers",
    DecimalComma "decimal-comma" "numbers, as 1.234,5",
    ZeroFilled "zero-filled" "numbers, gaps as 0",
    Text "text" "categories",
    Exact "exact" "categories, as written",
    DayFirst "day-first" "dates",
    MonthFirst "month-first" "dates, month first",
});

/// Whatever is left out is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub sheet: Option<String>,
    /// 0 for none.
    pub header: Option<usize>,
    /// A label of the Encoding Standard.
    pub encoding: Option<String>,
    /// The user's country in two letters, which tells between older encodings.
    pub region: Option<String>,
    /// The rows below the header to leave out, as “3, 7-9”.
    pub skip: Option<String>,
    /// Columns, each with the name of a [`ColumnType`].
    pub types: Vec<(usize, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assumed {
    /// Those of a workbook that are visible, and the one that was read.
    pub sheets: Vec<String>,
    pub sheet: String,
    /// Empty for a workbook.
    pub encoding: String,
    /// The rows that could be the header, each with its first cells. Empty where the file declares its columns.
    pub top: Vec<(usize, String)>,
    pub header: usize,
    pub skip: String,
    /// The name of each column's type.
    pub types: Vec<String>,
    /// The column that could not be read, with its name.
    pub doubtful: Option<(usize, String)>,
}

#[derive(Default)]
pub(crate) struct Report {
    pub assumed: Assumed,
    pub notices: Vec<String>,
}

/// Rows in rising order, as “3, 7-9”.
pub(crate) fn write_rows(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(", ")
}

pub(crate) fn parse_rows(text: &str) -> Result<Vec<RangeInclusive<usize>>, String> {
    let range = |part: &str| {
        let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
            _ => Err(format!(
                "“{}” is not a row or a range of rows. Write them as 3, 7-9.",
                excerpt(part.trim())
            )),
        }
    };
    let mut ranges: Vec<_> =
        text.split([',', ';']).filter(|part| !part.trim().is_empty()).map(range).collect::<Result<_, _>>()?;
    ranges.sort_by_key(|range| *range.start());
    Ok(ranges)
}
