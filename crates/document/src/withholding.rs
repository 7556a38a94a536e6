//! A table leaves the browser with only the columns that are learned from. The others keep their places, so that
//! settings can go on naming columns by number, but have no name and no cells.

use downhill_common::{excerpt, format};
use downhill_data::{DataSet, Selection, Table};

use crate::markdown::Lesson;
use crate::settings::Document;

impl Document {
    /// The run's table and the lesson's, each once.
    pub fn tables(&self) -> Vec<&Table> {
        let mut tables = Vec::new();
        for table in
            [&self.run.data.table].into_iter().chain(self.lesson.tables.0.iter().map(|(_, table)| table))
        {
            if !table.is_empty() && !tables.contains(&table) {
                tables.push(table);
            }
        }
        tables
    }

    /// Puts another table in the place of each. An empty one takes it away.
    pub fn map_tables(&mut self, other: impl Fn(&Table) -> Table) {
        if !self.run.data.table.is_empty() {
            self.run.data.table = other(&self.run.data.table);
        }
        self.lesson.tables.0.iter_mut().for_each(|(_, table)| *table = other(table));
        self.lesson.tables.0.retain(|(_, table)| !table.is_empty());
    }

    /// Each of its tables, and that table as others may get it: empty if nothing learns from it.
    pub fn tables_sent(&self) -> Vec<(Table, Table)> {
        if self.tables().is_empty() {
            return Vec::new();
        }
        let (mut runs, mut received) = (Vec::new(), self.clone());
        received.share_table_with_steps();
        for mut doc in received.steps().chain([self.clone()]) {
            doc.repair();
            runs.extend(doc.compared_runs().into_iter().map(|compared| compared.config).chain([doc.run]));
        }
        let sent = |table: &Table| {
            let chosen = runs.iter().filter(|run| run.data.set == DataSet::Table && run.data.table == *table);
            let mut is_used = vec![false; table.headings.len()];
            for Selection { inputs, target, .. } in chosen.filter_map(|run| run.data.selection()) {
                inputs.into_iter().chain([target]).for_each(|column| is_used[column] = true);
            }
            table.keeping(&(0..is_used.len()).filter(|&column| is_used[column]).collect::<Vec<_>>())
        };
        self.tables().into_iter().map(|table| (table.clone(), sent(table))).collect()
    }

    /// Every link and file is written from this.
    pub fn as_sent(&self) -> Self {
        let (mut doc, sent) = (self.clone(), self.tables_sent());
        doc.map_tables(|table| {
            sent.iter().find(|(whole, _)| whole == table).map_or_default(|(_, sent)| sent.clone())
        });
        doc.lesson.images = self.lesson.images.shown_in(&self.lesson.notes);
        doc
    }

    pub fn has_speaker_notes(&self) -> bool {
        self.lesson.notes.contains("<!--")
    }

    /// What a link for students is written from.
    pub fn for_students(mut self) -> Self {
        if self.lesson.published.is_empty() && (self.has_speaker_notes() || self.is_homework()) {
            self.lesson.notes = Lesson::read(&self.lesson.notes).for_students().write();
        }
        self
    }

    /// For the address bar, which may be copied to students. A lecture keeps its speaker notes there.
    pub fn without_keys(self) -> Self {
        if self.is_homework() { self.for_students() } else { self }
    }

    /// The same for a file, which holds even a published lesson whole.
    pub fn as_students_file(mut self) -> Self {
        self.lesson.published.clear();
        self.without_keys()
    }

    /// Whether it is homework with more in it than the students' copy.
    pub fn has_keys(&self) -> bool {
        let lesson = Lesson::read(&self.lesson.notes);
        lesson.has_tasks() && lesson.clone().for_students().steps != lesson.steps
    }

    /// What a link or file of it holds of the user's own data, in a sentence or two.
    pub fn data_sent(&self) -> String {
        let tables = self.tables_sent();
        let mut parts: Vec<String> =
            tables.iter().filter(|(_, sent)| !sent.is_empty()).map(|(_, sent)| describe(sent)).collect();
        if !self.run.data.rows.is_empty() {
            parts.push(format!("your {}", format::counted(self.run.data.rows.len(), "example")));
        }
        if !self.lesson.notes.is_empty() {
            parts.push("your lesson".into());
        }
        let kept_back =
            match tables.iter().map(|(whole, sent)| whole.present().count() - sent.present().count()).sum() {
                0_usize => String::new(),
                1 => " The unused column stays in this browser.".into(),
                count => format!(" The {count} unused columns stay in this browser."),
            };
        let notes = match () {
            _ if self.has_keys() => " It is the students' copy, without answers, keys or speaker notes.",
            _ if self.has_speaker_notes() => " Speaker notes go only in the files.",
            _ => "",
        };
        match parts.is_empty() {
            _ if !self.lesson.published.is_empty() && self.has_keys() => {
                "This shares the homework's name. Anyone can read its file, keys included: publish the students' copy instead.".into()
            }
            _ if !self.lesson.published.is_empty() && self.has_speaker_notes() => {
                "This shares the lecture's name. Anyone can read its file, speaker notes included.".into()
            }
            _ if !self.lesson.published.is_empty() => {
                "This shares the lecture's name, and your settings.".into()
            }
            true => "This shares the settings, and no data of yours.".into(),
            false => format!("This shares {}.{kept_back}{notes}", parts.join("; and ")),
        }
    }
}

fn describe(table: &Table) -> String {
    const MOST_NAMED: usize = 8;
    let others = table.present().count().saturating_sub(MOST_NAMED);
    let more = (others > 0).then(|| format!("{} more", format::count(others as u64)));
    let names: Vec<String> =
        table.present().take(MOST_NAMED).map(|(_, heading)| excerpt(&heading.name)).chain(more).collect();
    format!(
        "{} of “{}”, in the columns {}",
        format::counted(table.rows, "row"),
        table.name,
        format::list(&names)
    )
}
