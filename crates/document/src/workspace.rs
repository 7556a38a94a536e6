//! What the user has made that the open run does not use. It belongs to one tab, and is never shared.

use downhill_common::Choice;
use downhill_data::{DataSet, DataSpec, Table, TypedTable, checksum};
use downhill_run::Config;
use downhill_views::Panel;

use crate::editing::{EditLog, Entry, Suggestions};
use crate::fields::{encode_unlimited, read_fields, write_fields};
use crate::settings::{Blank, Document, Page, Setting, Tool};

const SIGNATURE: &str = "Downhill workspace 1";
/// The log is written whenever the workspace is, so only its end is.
const ENTRIES_WRITTEN: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workspace {
    pub edits: EditLog,
    pub suggestions: Suggestions,
    /// The latest of each kind of the user's own data, as it was last used.
    typed: Option<DataSpec>,
    drawn: Option<DataSpec>,
    table: Option<DataSpec>,
}

impl Workspace {
    /// Call whenever the open document's data changes. A lesson's data is its author's, and stays with the lesson.
    pub fn keep_data(&mut self, doc: &Document) {
        let data = &doc.run.data;
        let is_the_steps = || {
            let step = doc.step_defaults().doc.run.data;
            if data.set == DataSet::Table { step.table == data.table } else { step.rows == data.rows }
        };
        let kept = match data.set {
            _ if doc.has_lesson() && doc.screen.page != Page::Write && is_the_steps() => return,
            // Every point of the drawing has been erased.
            _ if doc.screen.blank != Blank::None && data.rows.is_empty() => return self.drawn = None,
            DataSet::Table => &mut self.table,
            DataSet::Own if data.frame.is_empty() => &mut self.typed,
            DataSet::Own => &mut self.drawn,
            _ => return,
        };
        *kept = Some(data.clone());
    }

    /// Whether there is data of this kind to go back to.
    pub fn has(&self, set: DataSet) -> bool {
        match set {
            DataSet::Table => self.table.is_some(),
            DataSet::Own => self.typed.is_some() || self.drawn.is_some(),
            _ => true,
        }
    }

    /// As [`Document::edited`], with the user's data and whatever an earlier edit displaced brought back.
    pub fn edit(
        &mut self,
        doc: &Document,
        setting: Setting,
        text: &str,
        from_here: bool,
    ) -> Result<(Document, Vec<String>), String> {
        let is_chosen =
            |set: DataSet| setting == Setting::Data && text == set.name() && doc.run.data.set != set;
        self.suggestions.overrule(setting);
        let left = (setting == Setting::Data && text != doc.run.data.set.name())
            .then(|| self.suggestions.leave(doc));
        let doc = left.as_ref().unwrap_or(doc);
        match (&self.table, self.typed.as_ref().or(self.drawn.as_ref())) {
            (Some(kept), _) if is_chosen(DataSet::Table) => self.return_to(doc, &kept.clone()),
            (_, Some(kept)) if is_chosen(DataSet::Own) && doc.run.data.rows.is_empty() => {
                self.return_to(doc, &kept.clone())
            }
            _ => self.edits.edit(doc, setting, text, from_here),
        }
    }

    fn return_to(&mut self, doc: &Document, kept: &DataSpec) -> Result<(Document, Vec<String>), String> {
        let mut doc = doc.clone();
        let data = &mut doc.run.data;
        match kept.set {
            DataSet::Table => data.table = kept.table.clone(),
            _ => (data.rows, data.frame) = (kept.rows.clone(), kept.frame.clone()),
        }
        let (mut doc, notices) = self.edits.edit(&doc, Setting::Data, kept.set.name(), false)?;
        doc.take_columns(kept);
        Ok((doc, notices))
    }

    /// Starts afresh on a table that has just been read, without what was suggested for other data.
    pub fn on_table(&self, doc: &Document, table: Table) -> Document {
        let is_open = doc.run.data.set == DataSet::Table && doc.run.data.table.id == table.id;
        if is_open { doc.with_table(table) } else { self.suggestions.withdrawn_from(doc).with_table(table) }
    }

    /// Opens the table: on the rows that were typed before, or on the present ones if they fit, or else on XOR's.
    pub fn start_typing(&mut self, doc: &Document) -> Result<(Document, Vec<String>), String> {
        let fits = TypedTable::fits(&doc.run.data);
        let is_drawing = doc.run.data.set == DataSet::Own && !doc.run.data.frame.is_empty();
        let (mut doc, notices) = match self.typed.clone().filter(TypedTable::fits) {
            Some(typed) if !fits || is_drawing => {
                let left = self.suggestions.leave(doc);
                self.return_to(&left, &typed)?
            }
            _ if fits => (doc.clone(), Vec::new()),
            _ => self.edit(doc, Setting::Data, DataSet::XorTable.name(), false)?,
        };
        (doc.screen.tool, doc.screen.blank) = (Tool::None, Blank::None);
        doc.view.bring_on(Panel::Table);
        Ok((doc, notices))
    }

    /// Takes up the pencil: on a built-in set if one is open that allows it, or else on the drawing that was made
    /// before, the present examples or a blank.
    pub fn start_drawing(&mut self, doc: &Document) -> Result<(Document, Vec<String>), String> {
        let (data, mut blank) = (&doc.run.data, Blank::None);
        let is_built_in = !matches!(data.set, DataSet::Formula | DataSet::Table | DataSet::Own);
        let (mut doc, notices) = match self.drawn.clone() {
            Some(drawn) if !(is_built_in && data.can_be_drawn_on()) => {
                let left = self.suggestions.leave(doc);
                self.return_to(&left, &drawn)?
            }
            _ if data.can_be_drawn_on() => (doc.clone(), Vec::new()),
            _ => {
                blank = Blank::Classes;
                self.edit(doc, Setting::Data, DataSet::Blobs.name(), false)?
            }
        };
        (doc.screen.tool, doc.screen.blank) = (Tool::Draw, blank);
        doc.view.bring_on(Panel::Result);
        Ok((doc, notices))
    }

    /// With the whole of the open document, whose address holds only what its runs use. `addresses` are the last few
    /// that the tab has had, newest first. Each line after that document's holds the differences from it.
    pub fn write(&self, addresses: &[String], doc: &Document) -> String {
        let doc = &doc.without_large_images();
        let fields = |other: &Document| write_fields(&other.without_large_images(), doc, encode_unlimited);
        let data = |kept: &Option<DataSpec>| {
            let with = |data: &DataSpec| Document {
                run: Config { data: data.clone(), ..doc.run.clone() },
                ..doc.clone()
            };
            kept.as_ref().map_or_default(|data| format!("&{}", fields(&with(data))))
        };
        let entry = |entry: &Entry| {
            format!("{} {} {}", entry.setting.key(), fields(&entry.before), fields(&entry.after))
        };
        let entries = &self.edits.0[self.edits.0.len().saturating_sub(ENTRIES_WRITTEN)..];
        let open = write_fields(doc, &Document::default(), encode_unlimited);
        let head = [
            SIGNATURE.into(),
            addresses.iter().map(|address| checksum(address)).collect::<Vec<_>>().join(" "),
            open,
            self.suggestions.write(doc),
        ];
        let kept = [&self.typed, &self.drawn, &self.table].map(data);
        head.into_iter().chain(kept).chain(entries.iter().map(entry)).collect::<Vec<_>>().join("\n")
    }

    /// The document is given only if it was written at this address. Elsewhere, only the data is of use. A reload can
    /// be of an earlier address, since the old page goes on writing them while the new one is fetched.
    pub fn read(text: &str, address: &str, is_reload: bool) -> Option<(Self, Option<Document>)> {
        let lines: Vec<&str> = text.split('\n').collect();
        let [SIGNATURE, written_at, open, suggested, typed, drawn, table, entries @ ..] = &lines[..] else {
            return None;
        };
        let mut doc = read_fields(open.split('&'), Document::default()).doc;
        doc.repair();
        let over_doc = |fields: &str| read_fields(fields.split('&'), doc.clone()).doc;
        let [typed, drawn, table] =
            [typed, drawn, table].map(|line| (!line.is_empty()).then(|| over_doc(line).run.data));
        let age = written_at.split(' ').position(|sum| sum == checksum(address));
        if !age.is_some_and(|age| age == 0 || is_reload) {
            return Some((Self { typed, drawn, table, ..Self::default() }, None));
        }
        let entry = |line: &&str| {
            let [key, before, after] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
            Some(Entry { setting: Setting::named(key)?, before: over_doc(before), after: over_doc(after) })
        };
        let edits = EditLog(entries.iter().filter_map(entry).collect());
        Some((
            Self { edits, typed, drawn, table, suggestions: Suggestions::read(suggested, &doc) },
            Some(doc),
        ))
    }

    /// Whether it holds data of the user's that this document does not use.
    pub fn has_data_beyond(&self, doc: &Document) -> bool {
        [&self.typed, &self.drawn, &self.table].into_iter().flatten().any(|kept| *kept != doc.run.data)
    }
}

impl Document {
    /// What the address leaves out: the small values that wait until they apply again, and homework with its keys.
    pub fn waiting_values(&self) -> String {
        let mut used = self.tidied();
        Setting::all()
            .filter(|setting| setting.spec().bulky)
            .for_each(|setting| setting.copy(&mut used, self));
        if self.has_keys() && self.lesson.published.is_empty() {
            used.lesson.notes.clear();
        }
        write_fields(self, &used, encode_unlimited)
    }

    /// Takes back what [`Self::waiting_values`] gave.
    pub fn with_waiting_values(&self, fields: &str) -> Self {
        let waiting = read_fields(fields.split('&'), self.clone()).doc;
        let mut doc = self.with_idle_from(&waiting);
        doc.lesson.notes = waiting.lesson.notes;
        doc
    }
}
