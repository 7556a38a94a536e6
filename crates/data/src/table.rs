//! A user's table. Its text is an outline, then an empty line, then a line of cells for each column. The page holds
//! only the outline of a large table, so that nothing there grows with the number of rows.

use std::sync::{Arc, LazyLock, Mutex};

use downhill_common::{Choice, limits};

use crate::sets::Answer;
use crate::shape::DataShape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Text,
    Date,
}

/// What a column was guessed to be for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Input,
    Target,
    Identifier,
    /// It alone determines the guessed target.
    Giveaway,
    Spare,
}

impl Choice for Kind {
    const OPTIONS: &[(Self, &str, &str)] =
        &[(Self::Number, "number", "numbers"), (Self::Text, "text", "text"), (Self::Date, "date", "dates")];
}

impl Choice for Role {
    const OPTIONS: &[(Self, &str, &str)] = &[
        (Self::Input, "input", "input"),
        (Self::Target, "target", "target"),
        (Self::Identifier, "id", "looks like an id"),
        (Self::Giveaway, "giveaway", "gives the target away"),
        (Self::Spare, "spare", "spare"),
    ];
}

/// All that is known of a column without its cells. No text in it has a tab or a line break.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub name: String,
    pub kind: Kind,
    pub role: Role,
    pub missing: usize,
    /// Its first few cells, for a preview.
    pub first: Vec<String>,
    /// Its distinct values in order, or none if they are many.
    pub levels: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Contents {
    /// A checksum of the rest, by which a large table is found again.
    pub id: String,
    pub name: String,
    pub rows: usize,
    pub headings: Vec<Heading>,
    text: String,
    outline_length: usize,
    /// Where each column's line of cells begins in `text`.
    starts: Vec<usize>,
    pub(crate) last_shape: Mutex<Option<CachedShape>>,
}

/// A choice of `predict`, `task` and `columns`, and the shape that it gave.
pub(crate) type CachedShape = (u32, Answer, Vec<u32>, DataShape);

#[derive(Clone, Debug, Default)]
pub struct Table(Option<Arc<Contents>>);

const DAMAGED: &str = "the table is cut or damaged";

/// The line of a column that was not sent. The reader gives every real column a name.
const WITHHELD: &str = "\ttext\tspare\t0\t0";

impl Heading {
    /// Whether it can be an input or a target. Free text and constants cannot.
    pub fn is_usable(&self) -> bool {
        match self.levels.len() {
            0 => self.kind != Kind::Text,
            count => count > 1,
        }
    }

    /// Categories, two values, or a few whole numbers that each come several times.
    pub fn suggests_classes(&self, rows: usize) -> bool {
        let are_codes = self.levels.iter().all(|level| !level.contains('.'));
        let count = self.levels.len();
        self.kind == Kind::Text || count == 2 || (are_codes && (3..=10).contains(&count) && 3 * count <= rows)
    }

    fn parse(line: &str) -> Option<Self> {
        let fields: Vec<&str> = line.split('\t').collect();
        let [name, kind, role, missing, shown, texts @ ..] = &fields[..] else { return None };
        let (first, levels) = texts.split_at_checked(shown.parse().ok()?)?;
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
        (levels.len() <= limits::CATEGORIES).then_some(Self {
            name: (*name).into(),
            kind: Kind::all().find(|option| option.name() == *kind)?,
            role: Role::all().find(|option| option.name() == *role)?,
            missing: missing.parse().ok()?,
            first: owned(first),
            levels: owned(levels),
        })
    }

    fn line(&self) -> String {
        let (kind, role) = (self.kind.name(), self.role.name());
        let start = format!("{}\t{kind}\t{role}\t{}\t{}", self.name, self.missing, self.first.len());
        self.first.iter().chain(&self.levels).fold(start, |line, text| line + "\t" + text)
    }
}

/// FNV-1a, which unlike the standard library's hasher is the same in every release.
pub fn checksum(text: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

impl Table {
    pub fn new(
        name: &str,
        rows: usize,
        headings: &[Heading],
        cells: impl Iterator<Item = Vec<f64>>,
    ) -> Result<Self, String> {
        let mut text = headings.iter().fold(rows.to_string(), |text, heading| text + "\n" + &heading.line());
        text.push('\n');
        let mut digits = zmij::Buffer::new();
        for column in cells {
            text.push('\n');
            for cell in column {
                let number = if cell.is_nan() { "" } else { digits.format(cell) };
                text.extend([number.trim_suffix(".0"), ","]);
            }
        }
        Self::with_checksum(name, &text)
    }

    fn with_checksum(name: &str, contents: &str) -> Result<Self, String> {
        Self::parse(format!("{}\t{name}\n{contents}\n", checksum(contents)))
    }

    /// With every other column withheld. An outline keeps its id, which is that of the cells it stands for.
    pub fn keeping(&self, columns: &[usize]) -> Self {
        if columns.len() == self.present().count() {
            return self.clone();
        }
        let kept = || (0..self.headings.len()).map(|at| columns.binary_search(&at).is_ok().then_some(at));
        let headings = kept().map(|at| at.map_or(WITHHELD.into(), |at| self.headings[at].line()));
        let outline = format!("{}\n{}", self.rows, headings.collect::<Vec<_>>().join("\n"));
        let kept = match self.is_outline() {
            true => Self::parse(format!("{}\t{}\n{outline}", self.id, self.name)),
            false => {
                let cells: Vec<&str> = kept().map(|at| at.map_or("", |at| self.line_of_cells(at))).collect();
                Self::with_checksum(&self.name, &format!("{outline}\n\n{}", cells.join("\n")))
            }
        };
        // Too few usable columns give the empty table.
        kept.unwrap_or_default()
    }

    /// The columns that have not been withheld, each with its place.
    pub fn present(&self) -> impl Iterator<Item = (usize, &Heading)> {
        self.headings.iter().enumerate().filter(|(_, heading)| !heading.name.is_empty())
    }

    pub fn withheld(&self) -> usize {
        self.headings.len() - self.present().count()
    }

    /// Its outline, if it is too large for a link. Otherwise the table itself.
    pub fn for_link(&self) -> Self {
        match self.text.len() {
            ..=limits::LINKED_TABLE_BYTES => self.clone(),
            _ => Self::parse(self.outline().into()).expect("a table's outline is a table"),
        }
    }

    pub fn parse(text: String) -> Result<Self, String> {
        Self::parse_outline(text).map(|contents| Self(Some(Arc::new(contents)))).ok_or_else(|| DAMAGED.into())
    }

    fn parse_outline(text: String) -> Option<Contents> {
        let outline_length = text.find("\n\n").unwrap_or(text.len());
        let (title, rest) = text.split_once('\n')?;
        let (id, name) = title.split_once('\t')?;
        let mut lines = text[..outline_length].split('\n').skip(1);
        let rows = lines.next()?.parse().ok().filter(|&rows| rows <= limits::ROWS)?;
        let headings: Vec<Heading> =
            lines.take(limits::COLUMNS).map(Heading::parse).collect::<Option<_>>()?;
        let is_intact = outline_length == text.len() || checksum(rest.strip_suffix('\n')?) == id;
        let is_sound = headings.iter().filter(|heading| heading.is_usable()).count() >= 2
            && rows > 1
            && headings.iter().all(|h| h.missing < rows || !h.is_usable());
        let (id, name, last_shape) = (id.to_owned(), name.to_owned(), Mutex::default());
        let breaks = text[outline_length..].match_indices('\n').skip(1).take(headings.len());
        let starts = breaks.map(|(at, _)| outline_length + at + 1).collect();
        (is_intact && is_sound).then_some(Contents {
            id,
            name,
            rows,
            headings,
            text,
            outline_length,
            starts,
            last_shape,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether its cells are kept elsewhere.
    pub fn is_outline(&self) -> bool {
        !self.is_empty() && self.outline_length == self.text.len()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn outline(&self) -> &str {
        &self.text[..self.outline_length]
    }

    /// The error message for a table whose cells are missing.
    pub fn absence(&self) -> String {
        format!(
            "This run needs the table “{}”, which is too large for a link and is not in this browser. \
             Open its demo file, or the table itself.",
            self.name
        )
    }

    fn line_of_cells(&self, column: usize) -> &str {
        self.starts.get(column).and_then(|&start| self.text[start..].lines().next()).unwrap_or_default()
    }

    /// A column's numbers or, if it has levels, the place of each cell among them. NaN is missing.
    pub fn cells(&self, column: usize) -> Result<Vec<f64>, String> {
        if self.is_outline() {
            return Err(self.absence());
        }
        let heading = &self.headings[column];
        let is_possible = |value: &f64| match heading.levels.len() {
            0 => value.abs() <= 1e100,
            levels => value.fract() == 0.0 && (0.0..levels as f64).contains(value),
        };
        let cell =
            |text: &str| if text.is_empty() { Some(f64::NAN) } else { text.parse().ok().filter(is_possible) };
        let cells: Option<Vec<f64>> = self.line_of_cells(column).split_terminator(',').map(cell).collect();
        let is_complete = |cells: &Vec<f64>| {
            cells.len() == self.rows && cells.iter().filter(|cell| cell.is_nan()).count() == heading.missing
        };
        cells.filter(is_complete).ok_or_else(|| format!("The column “{}” is damaged.", heading.name))
    }
}

impl std::ops::Deref for Table {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        static NONE: LazyLock<Contents> = LazyLock::new(Contents::default);
        self.0.as_deref().unwrap_or(&NONE)
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, &self.name, self.text.len()) == (&other.id, &other.name, other.text.len())
    }
}
