//! A table leaves the browser with only the columns that are learned from. The others keep their places, so that
//! settings can go on naming columns by number, but have no name and no cells.

use super::Table;
use crate::format;
use crate::settings::{DataSet, Settings, excerpt};

impl Settings {
    /// The columns of the user's table that this run, a compared run or a step of its lesson learns from.
    fn columns_in_use(&self) -> Vec<usize> {
        let steps = self.open_lesson().map(|lesson| lesson.steps).unwrap_or_default();
        let steps = steps.iter().map(|step| step.settings().settings).filter(|step| step.table.is_empty());
        let mut is_used = vec![false; self.table.headings.len()];
        for mut run in steps.chain([self.clone()]) {
            run.table = self.table.clone();
            run.repair();
            let compared = run.rivals().into_iter().map(|rival| rival.settings);
            for run in compared.chain([run]).filter(|run| run.data == DataSet::Table) {
                let Some(chosen) = run.selection() else { continue };
                chosen.inputs.iter().chain([&chosen.target]).for_each(|&column| is_used[column] = true);
            }
        }
        (0..is_used.len()).filter(|&column| is_used[column]).collect()
    }

    /// The user's table as others may get it. It is empty if nothing learns from it.
    pub fn table_to_send(&self) -> Table {
        if self.table.is_empty() { Table::default() } else { self.table.keeping(&self.columns_in_use()) }
    }

    /// What a link or file of these settings holds of the user's own data, in a sentence or two.
    pub fn data_sent(&self) -> String {
        const MOST_NAMED: usize = 8;
        let table = self.table_to_send();
        let mut parts = Vec::new();
        if !table.is_empty() {
            let names: Vec<String> = table.present().map(|(_, heading)| excerpt(&heading.name)).collect();
            let others = names.len().saturating_sub(MOST_NAMED);
            let more = (others > 0).then(|| format!("{} more", format::count(others as u64)));
            let names: Vec<String> = names.into_iter().take(MOST_NAMED).chain(more).collect();
            let rows = format::counted(table.rows, "row");
            parts.push(format!("{rows} of “{}”, in the columns {}", table.name, format::list(&names)));
        }
        if !self.rows.is_empty() {
            parts.push(format!("your {}", format::counted(self.rows.len(), "example")));
        }
        if !self.notes.is_empty() {
            parts.push("your lesson".into());
        }
        let kept_back = match self.table.present().count() - table.present().count() {
            0 => String::new(),
            1 => " The unused column stays in this browser.".into(),
            count => format!(" The {count} unused columns stay in this browser."),
        };
        match parts.is_empty() {
            true => "This shares the settings, and no data of yours.".into(),
            false => format!("This shares {}.{kept_back}", parts.join("; and ")),
        }
    }
}
