//! Saves a student's work as the file that they hand in, and opens such a file to go on with it.

use downhill_document::homework::{HandIn, Work};
use downhill_document::link;
use wasm_bindgen::JsValue;
use web_sys::File;

use crate::download::{download, file_name};
use crate::state::App;
use crate::storage::work;
use crate::{address, lecture_file, progress};

pub fn save(app: App) {
    app.pause();
    let hand_in = app.current().hand_in(Work::clone(&app.work.get_clone_untracked()));
    let [student, title] = [&hand_in.work.student, &hand_in.work.title];
    let name = file_name(&format!("{student} {title}"), HandIn::ENDING);
    download(&name, "application/octet-stream", hand_in.write().as_bytes());
    work::note_saved();
    let saved =
        format!("Saved as {name}. Nothing has been sent: upload that file where your course asks for it.");
    let steps = app.current().open_lesson().unwrap_or_default().steps;
    let tasks = steps.iter().filter(|step| step.task.is_some()).zip(&hand_in.work.steps);
    let undone: Vec<_> =
        tasks.filter(|(_, work)| !work.is_done).map(|(step, _)| format!("“{}”", step.title)).collect();
    let warning = (!undone.is_empty()).then(|| format!("Not yet done: {}.", undone.join(", ")));
    app.notify([saved].into_iter().chain(warning).collect());
}

/// A browser or a course platform may have put another ending after its own.
pub fn is_hand_in(file: &File) -> bool {
    file.name().to_ascii_lowercase().contains(&format!(".{}", HandIn::ENDING))
}

pub fn open(app: App, file: File) {
    lecture_file::open_with(app, file, take);
}

fn take(app: App, text: Result<JsValue, String>) -> Result<(), String> {
    let HandIn { work: opened, link } = HandIn::read(&text?.as_string().unwrap_or_default())?;
    let is_open =
        app.current().is_being_taught() && app.work.with_untracked(|open| open.title == opened.title);
    if !is_open && !link::is_link(&link) {
        return Err("Open the homework's link first, and then this file.".into());
    }
    let kept = work::load(&opened.title, &opened.student, true);
    let is_older = opened.steps.iter().any(|step| kept.step(&step.key).answered > step.answered);
    let merged = kept.merged(opened);
    work::store(&merged, true);
    work::set_student(&merged.student);
    if is_open {
        progress::identify(app, &merged.student)
    } else {
        address::open(app, &link)
    }
    if is_older {
        app.notify(vec![
            "This browser has a later answer than that file to some tasks, and has kept it.".into(),
        ]);
    }
    Ok(())
}
