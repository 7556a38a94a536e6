//! Writes each built-in lesson, typeset in every notation, as `lesson-NAME.json` in a folder. The site's build runs it, so that
//! a lesson's link needs no typesetter. The file also names the parts that each step needs, for the loader to fetch in advance.

use std::path::PathBuf;
use std::{env, fs, io};

use downhill_common::{Choice, Notation};
use downhill_document::{CATALOGUE, Document};
use downhill_run::Run;
use downhill_views::Panel;
use downhill_views::prediction::Prediction;
use downhill_worker::typesetting::{TypesetJob, fulfil};
use serde_json::json;

fn parts_for(doc: &Document) -> Vec<&'static str> {
    if doc.is_slide() {
        return Vec::new();
    }
    let stepping = doc.view.is_stepping().then_some(Panel::Algorithm);
    let views = doc.shown_panels().into_iter().chain(stepping).filter_map(Panel::part);
    let prediction = Run::new(&doc.run).ok().and_then(|run| Prediction::part_for(&run));
    views.chain(downhill_run::part_for(&doc.run.data)).chain(prediction).collect()
}

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or(io::Error::other("name a folder"))?);
    for (index, entry) in CATALOGUE.iter().enumerate() {
        let lesson = entry.outline();
        let mut file = json!({ "title": lesson.title, "steps": lesson.steps.iter().map(|step| &step.title).collect::<Vec<_>>() });
        let steps = (1..=lesson.steps.len() as u32).map(|step| Document::default().in_lesson(index, step));
        file["parts"] = json!(steps.map(|doc| parts_for(&doc)).collect::<Vec<_>>());
        for notation in Notation::all().map(Notation::name) {
            let job = |step| TypesetJob::Step {
                built_in: Some(index),
                notes: String::new(),
                step,
                notation: notation.into(),
            };
            file[notation] = json!((0..lesson.steps.len()).map(job).map(fulfil).collect::<Vec<_>>());
        }
        fs::write(folder.join(format!("lesson-{}.json", entry.name)), file.to_string())?;
    }
    Ok(())
}
