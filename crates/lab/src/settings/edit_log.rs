//! One edit can bring others with it: the delta rule takes a full batch, and a new shape drops edited weights.
//! The log remembers them, so that going back to an earlier value gives the earlier run.

use super::presets::has_preset;
use super::{Changes, Control, SETTINGS, Setting, Settings};

const MOST_ENTRIES: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EditLog(Vec<Entry>);

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    setting: &'static Setting,
    before: Settings,
    after: Settings,
}

impl EditLog {
    /// As [`Settings::edited`], with whatever the user has not touched as it was when this value was last left.
    pub fn edit(
        &mut self,
        now: &Settings,
        setting: &'static Setting,
        text: &str,
        from_here: bool,
    ) -> Result<(Settings, Vec<String>), String> {
        let (plain, notices) = now.edited(setting, text, from_here)?;
        if setting.spec.live || !setting.shapes_run() || (setting.same)(&plain, now) {
            return Ok((plain, notices));
        }
        let (next, notices) = match self.returned(now, &plain, setting) {
            Some(mut returned) => {
                let notices = [setting.enter(&mut now.clone(), text)?, returned.repair()].concat();
                (returned, notices)
            }
            None => match self.before_preset(now, setting) {
                Some(earlier) => earlier.edited(setting, text, from_here)?,
                None => (plain, notices),
            },
        };
        self.record(Entry { setting, before: now.without_lesson(), after: next.without_lesson() });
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
    fn returned(&self, now: &Settings, plain: &Settings, setting: &Setting) -> Option<Settings> {
        let (mut later, mut touched) = (&now.without_lesson(), Vec::new());
        for entry in self.0.iter().rev().filter(|entry| entry.setting == setting) {
            // This edit has been undone.
            if !(setting.same)(&entry.after, later) {
                continue;
            }
            touched.extend(SETTINGS.iter().filter(|other| !(other.same)(&entry.after, later)));
            later = &entry.before;
            if (setting.same)(later, plain) {
                return Some(restored(now, plain, later, &touched));
            }
        }
        None
    }

    /// The way to other data leads back through the last that had no preset, so that nothing it displaced is lost.
    fn before_preset(&self, now: &Settings, setting: &'static Setting) -> Option<Settings> {
        let entries = self.0.iter().rev().filter(|entry| entry.before.data != entry.after.data);
        let left = entries.map(|entry| &entry.before).find(|before| !has_preset(before.data));
        let left =
            left.filter(|left| has_preset(now.data) && !(setting.same)(left, now) && setting.key == "data")?;
        self.returned(now, &now.edited(setting, &setting.text(left), false).ok()?.0, setting)
    }
}

/// What the user has `touched` since the `earlier` settings stays, unless the edit would displace it anyway.
fn restored(now: &Settings, plain: &Settings, earlier: &Settings, touched: &[&Setting]) -> Settings {
    let (mut restored, outside_lesson) = (plain.clone(), now.without_lesson());
    for setting in SETTINGS {
        let stays = touched.contains(&setting) && (setting.same)(plain, now);
        let is_of_lesson = !(setting.same)(now, &outside_lesson);
        if !stays && !is_of_lesson {
            (setting.copy)(&mut restored, earlier);
        }
    }
    let fits = restored.has_shape_of(earlier);
    let weights_edited = if fits { &restored.changes } else { &plain.changes };
    let mut changes = Changes::default();
    let settings_changed = plain.changes.iter().filter(|change| !change.edit.is_of_weight());
    for change in settings_changed.chain(weights_edited.iter().filter(|change| change.edit.is_of_weight())) {
        changes.add(change.clone());
    }
    Settings { changes, weights: if fits { &restored.weights } else { &plain.weights }.clone(), ..restored }
}
