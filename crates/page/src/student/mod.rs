//! Practice, and the tasks of a homework. It is a program of its own, which other visitors never download. It follows the
//! page's document and the student's work, and changes them by [`crate::messages`].

mod answers;
mod diagram;
mod goal;
mod homework;
mod practice;

use std::rc::Rc;

use downhill_document::homework::HandIn;
use downhill_document::{Document, Page};
use sycamore::prelude::*;
use web_sys::Element;

use crate::browser::{find, soon};
use crate::messages::{TO_PAGE, TO_STUDENT, ToPage, ToStudent, answer, dispatch, edited};
use crate::reactive::{self, when};
use crate::state::App;

pub fn start() {
    console_error_panic_hook::set_once();
    let root = document().create_element("div").expect("this is a tag");
    root.set_class_name("wrapper");
    sycamore::render_to(|| view(root.clone()), &root);
}

fn view(root: Element) -> View {
    reactive::start(soon);
    let app = App::new();
    provide_context(app);
    answer(&document(), TO_STUDENT, move |ToStudent { edits, work }| {
        batch(|| {
            if let Some(read) = work.and_then(|text| HandIn::read(&text).ok()) {
                app.work.set(Rc::new(read.work));
            }
            if !edits.is_empty() {
                app.jump_to(Rc::new(edited(&app.current(), &edits)), None);
            }
        });
        let root = root.clone();
        soon(move || move_into_slot(&root));
    });
    let is_homework = app.watch(|doc| doc.is_being_taught() && doc.is_homework());
    let is_practice = app.watch(|doc| doc.screen.page == Page::Practice);
    vec![when(is_homework, move || homework::homework(app)), when(is_practice, move || practice::page(app))]
        .into()
}

/// The page makes a slot anew for each step, so this program's elements are moved there.
fn move_into_slot(root: &Element) {
    let slot = ["practice", "slide", "step"].iter().find_map(|name| find(&format!("[data-slot='{name}']")));
    if let Some(slot) = slot.filter(|slot| root.parent_element().as_ref() != Some(slot)) {
        let _ = slot.append_child(root);
    }
}

/// It waits for the present update, which may be in answer to the page.
fn tell(message: ToPage) {
    soon(move || _ = dispatch(&document(), TO_PAGE, &message));
}

fn open(app: App, doc: &Document) {
    tell(ToPage::Open(doc.differences(&app.current())));
}
