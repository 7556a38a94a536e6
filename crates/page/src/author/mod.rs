//! What only a lecturer needs: the editor, the speaker's window, handouts, figures, animations and marking. It is a program of
//! its own, so that students never download it. It follows the page's document, and changes it by [`crate::messages`].

mod editor;
mod figure;
mod handout;
mod latex;
mod marking;
mod page;
mod speaker;

use std::rc::Rc;

use downhill_coursework::READY_HOMEWORK;
use downhill_document::Page;
use sycamore::prelude::*;

use crate::messages::{TO_AUTHOR, ToAuthor, ToPage, answer, edited};
use crate::reactive::when;
use crate::state::App;
use crate::{browser, reactive, theme};

pub fn start() {
    console_error_panic_hook::set_once();
    sycamore::render_to(view, &document().get_element_by_id("author").expect("the page has this element"));
}

fn view() -> View {
    reactive::start(browser::soon);
    let app = App::new();
    provide_context(app);
    app.pixel_ratio.set(window().device_pixel_ratio());
    let (subject, shows_handout) = (create_signal(None), create_signal(false));
    answer(&document(), TO_AUTHOR, move |message| match message {
        ToAuthor::Edits(edits) => app.jump_to(Rc::new(edited(&app.current(), &edits)), None),
        ToAuthor::Handout => shows_handout.set(true),
        ToAuthor::ReadyHomework(index) => {
            browser::soon(move || page::tell(ToPage::OpenMarkdown(READY_HOMEWORK[index].into())))
        }
        ToAuthor::SpeakerNotes => speaker::fill(app),
        ToAuthor::Png { subject } => figure::save(app, subject, String::new(), figure::Format::Png),
        ToAuthor::Svg { subject } => figure::save(app, subject, String::new(), figure::Format::Svg),
        ToAuthor::FigureDialog { subject: chosen } => subject.set(Some(chosen)),
        ToAuthor::Latex { subject } => latex::copy(&subject),
    });
    theme::mirror(app);
    let editor = when(app.watch(|doc| doc.screen.page == Page::Write), move || editor::editor(app));
    vec![editor, marking::page(app), figure::dialog(app, subject), handout::handout(app, shows_handout)]
        .into()
}
