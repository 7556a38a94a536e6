//! Writes each built-in lesson, typeset in every notation, as `lesson-NAME.json` in a folder. The site's build runs it, so that
//! a lesson's link needs no typesetter.

use std::path::PathBuf;
use std::{env, fs, io};

use downhill_common::{Choice, Notation};
use downhill_document::CATALOGUE;
use downhill_worker::typesetting::{TypesetJob, fulfil};
use serde_json::json;

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or(io::Error::other("name a folder"))?);
    for (index, entry) in CATALOGUE.iter().enumerate() {
        let lesson = entry.outline();
        let mut file = json!({ "title": lesson.title, "steps": lesson.steps.iter().map(|step| &step.title).collect::<Vec<_>>() });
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
