//! One edit can bring others with it: the delta rule takes a full batch, and a new shape drops edited weights.
//! The log remembers them, so that going back to an earlier value gives the earlier run.

use super::presets::has_preset;
use crate::settings::{Control, Document, OpenLesson, Setting};

const MOST_ENTRIES: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EditLog(pub(crate) Vec<Entry>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub setting: Setting,
    pub before: Document,
    pub after: Document,
}

/// No edit alters the lesson, and it can be long.
fn outside_lesson(doc: &Document) -> Document {
    Document { lesson: OpenLesson::default(), ..doc.clone() }
}

impl EditLog {
    /// As [`Document::edited`], with whatever the user has not touched as it was when this value was last left.
    pub fn edit(
        &mut self,
        now: &Document,
        setting: Setting,
        text: &str,
        from_here: bool,
    ) -> Result<(Document, Vec<String>), String> {
        let (plain, notices) = now.edited(setting, text, from_here)?;
        if setting.is_live() || !setting.shapes_run() || setting.same(&plain, now) {
            return Ok((plain, notices));
        }
        let (next, mut notices) = match self.returned(now, &plain, setting) {
            Some(mut returned) => {
                let notices = [setting.enter(&mut now.clone(), text)?, returned.repair()].concat();
                (returned, notices)
            }
            None => match self.before_preset(now, setting) {
                Some(earlier) => earlier.edited(setting, text, from_here)?,
                None => (plain, notices),
            },
        };
        let are_weights = matches!(setting, Setting::Weights | Setting::Changes);
        if now.run.has_chosen_weights() && !next.run.has_chosen_weights() && !are_weights {
            notices
                .push("The weights that were set by hand have been dropped. Undo brings them back.".into());
        }
        self.record(Entry { setting, before: outside_lesson(now), after: outside_lesson(&next) });
        Ok((next, notices))
    }

    fn record(&mut self, entry: Entry) {
        let is_slid = matches!(entry.setting.control(&entry.after), Control::Slider { .. })
            && entry.after.differences(&entry.before).len() == 1;
        match self.0.last_mut() {
            // A drag would fill the log.
            Some(last) if is_slid && last.setting == entry.setting && last.after == entry.before => {
                last.after = entry.after
            }
            _ => self.0.push(entry),
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_ENTRIES));
    }

    /// `plain` is the edit as it would be without a log. `None` if its value has not been left before.
    fn returned(&self, now: &Document, plain: &Document, setting: Setting) -> Option<Document> {
        let (mut later, mut touched) = (&outside_lesson(now), Vec::new());
        for entry in self.0.iter().rev().filter(|entry| entry.setting == setting) {
            // This edit has been undone.
            if !setting.same(&entry.after, later) {
                continue;
            }
            touched.extend(Setting::all().filter(|other| !other.same(&entry.after, later)));
            later = &entry.before;
            if setting.same(later, plain) {
                return Some(restored(now, plain, later, &touched));
            }
        }
        None
    }

    /// The way to other data leads back through the last that had no preset, so that nothing it displaced is lost.
    fn before_preset(&self, now: &Document, setting: Setting) -> Option<Document> {
        let entries =
            self.0.iter().rev().filter(|entry| entry.before.run.data.set != entry.after.run.data.set);
        let left = entries.map(|entry| &entry.before).find(|before| !has_preset(before.run.data.set));
        let left = left.filter(|left| {
            has_preset(now.run.data.set) && !setting.same(left, now) && setting == Setting::Data
        })?;
        self.returned(now, &now.edited(setting, &setting.text(left), false).ok()?.0, setting)
    }
}

/// What the user has `touched` since the `earlier` settings stays, unless the edit would displace it anyway.
fn restored(now: &Document, plain: &Document, earlier: &Document, touched: &[Setting]) -> Document {
    let mut restored = plain.clone();
    for setting in Setting::all().filter(|setting| !setting.chooses_step()) {
        let stays = touched.contains(&setting) && setting.same(plain, now);
        if !stays {
            setting.copy(&mut restored, earlier);
        }
    }
    let weights = if restored.run.has_shape_of(&earlier.run) { &restored.run } else { &plain.run };
    let of_fields = plain.run.changes.iter().filter(|change| !change.edit.is_of_weight());
    let changes = of_fields.chain(weights.changes.iter().filter(|change| change.edit.is_of_weight()));
    (restored.run.changes, restored.run.weights) = (changes.copied().collect(), weights.weights.clone());
    restored
}
