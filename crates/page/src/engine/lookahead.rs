//! Has a worker of its own fill the [`Lookahead`], while the pointer is on the rate's slider.

use std::cell::RefCell;
use std::rc::Rc;

use downhill_common::deferred;
use downhill_worker::{Job, Lookahead, Reply};
use sycamore::prelude::*;

use crate::browser::now;
use crate::reactive::effect;
use crate::state::App;
use crate::workers::Trainer;

type Fill = fn(App, Rc<RefCell<Lookahead>>, Rc<Trainer>);

pub fn connect(app: App) -> Rc<RefCell<Lookahead>> {
    let (lookahead, trainer) = (Rc::<RefCell<Lookahead>>::default(), Trainer::new());
    let filled = lookahead.clone();
    effect(on((app.pointed_slider, app.doc, app.playback), move || {
        // That part comes just after the first picture.
        if let Ok(fill) = deferred!(menus: Fill = fill).get() {
            fill(app, filled.clone(), trainer.clone());
        }
    }));
    lookahead
}

fn fill(app: App, lookahead: Rc<RefCell<Lookahead>>, trainer: Rc<Trainer>) {
    let is_due = untrack(|| !trainer.is_busy() && !app.is_playing() && !app.from_here.get());
    let Some(scale) = app.pointed_slider.get_untracked().filter(|_| is_due) else { return };
    let Some(doc) = lookahead.borrow_mut().next(&app.current(), scale).map(Rc::new) else { return };
    let (again, begun) = (trainer.clone(), now());
    let keep = move |reply: Result<Reply, String>| {
        // If the slider goes to a rate that fails, the page's own worker says why.
        lookahead.borrow_mut().keep(&reply.unwrap_or_else(Reply::Failed), now() - begun);
        fill(app, lookahead, again);
    };
    let is_wanted = move |_| app.pointed_slider.get_untracked().is_some();
    trainer.complete(doc, Job::ShowRoughly, Rc::new(is_wanted), Box::new(keep));
}
