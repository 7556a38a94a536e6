//! What only a lecturer needs: the editor, the speaker's window, handouts, figures, animations and marking. It is a part of
//! its own, so that students never download it.

mod editor;
mod figure;
mod handout;
mod latex;
mod marking;
mod page;
mod speaker;

use downhill_coursework::READY_HOMEWORK;
use downhill_document::Page;
use sycamore::prelude::*;

use crate::authoring::{Tool, Wanted};
use crate::reactive::{effect, when};
use crate::state::App;
use crate::{browser, lecture_file};

pub fn view(app: App) -> View {
    crate::storage::drafts::connect(app);
    let (subject, shows_handout, Wanted(wanted)) = (create_signal(None), create_signal(false), use_context());
    let open = move |tool| match tool {
        Tool::Handout => shows_handout.set(true),
        Tool::ReadyHomework(index) => _ = lecture_file::edit(app, Ok(READY_HOMEWORK[index].into())),
        Tool::SpeakerNotes => speaker::fill(app),
        Tool::Png { subject } => figure::save(app, subject, String::new(), figure::Format::Png),
        Tool::Svg { subject } => figure::save(app, subject, String::new(), figure::Format::Svg),
        Tool::FigureDialog { subject: chosen } => subject.set(Some(chosen)),
        Tool::Latex { subject } => latex::copy(&subject),
    };
    // A tool outlives this effect, so it is opened outside it.
    effect(on(wanted, move || browser::soon(move || wanted.take_silent().into_iter().for_each(open))));
    let editor = when(app.watch(|doc| doc.screen.page == Page::Write), move || editor::editor(app));
    vec![editor, marking::page(app), figure::dialog(app, subject), handout::handout(app, shows_handout)]
        .into()
}
