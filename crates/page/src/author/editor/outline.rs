//! The steps with their thumbnails, to open, reorder, copy and remove.

use std::cell::RefCell;
use std::rc::Rc;

use downhill_document::{CATALOGUE, Document, Lesson, MOST_STEPS, Page, Step, image_names};
use downhill_views::thumbnail;
use downhill_worker::{Job, Picture, Reply};
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, HtmlElement, MouseEvent};

use super::rewrite;
use crate::author::page;
use crate::browser::next_frame;
use crate::reactive::{derived, effect, live, selector};
use crate::state::App;
use crate::widgets::{Chart, button};
use crate::workers::Trainer;

/// By the fields of their runs. `None` for one that failed.
type Thumbnails = Signal<Vec<(String, Option<Rc<Picture>>)>>;

/// Trains the steps' runs one after another, those nearest to the open step first.
fn train_next(app: App, trainer: Rc<Trainer>, lesson: ReadSignal<Lesson>, thumbnails: Thumbnails) {
    if !thumbnails.is_alive() || trainer.is_busy() {
        return;
    }
    let (doc, steps) = (app.current(), lesson.get_clone_untracked().steps);
    let is_missing =
        |at: &usize| thumbnails.with_untracked(|all| all.iter().all(|(run, _)| *run != steps[*at].run));
    let Some(at) =
        (0..steps.len()).filter(is_missing).min_by_key(|at| at.abs_diff(doc.lesson.step as usize - 1))
    else {
        return;
    };
    let step = Rc::new(Document { lesson: Default::default(), ..doc.at_step(at as u32 + 1).finished() });
    let then = (trainer.clone(), step.clone());
    let store = move |outcome| {
        let picture = if let Ok(Reply::Done(snapshot)) = outcome {
            Some(Rc::new(Picture { doc: then.1, snapshot: *snapshot }))
        } else {
            None
        };
        if thumbnails.is_alive() {
            thumbnails.update(|all| {
                all.retain(|(run, _)| steps.iter().any(|step| step.run == *run));
                all.push((steps[at].run.clone(), picture));
            });
        }
        train_next(app, then.0, lesson, thumbnails);
    };
    trainer.complete(step, Job::Show, Rc::new(move |_| thumbnails.is_alive()), Box::new(store));
}

fn move_step(app: App, from: usize, to: usize) {
    rewrite(app, |lesson, _| {
        let (step, to) = (lesson.steps.remove(from), to.min(lesson.steps.len()));
        lesson.steps.insert(to, step);
        Some(to)
    });
}

/// `step` is given the open one, and the fields that all steps share.
fn insert(app: App, step: impl FnOnce(&Step, &str) -> Step) {
    rewrite(app, |lesson, open| {
        lesson.steps.insert(open + 1, step(&lesson.steps[open], lesson.shared_run()));
        Some(open + 1)
    });
}

fn item(
    app: App,
    lesson: ReadSignal<Lesson>,
    index: usize,
    thumbnails: Thumbnails,
    dragged: Rc<RefCell<Option<usize>>>,
) -> View {
    let step = selector(move || lesson.with(|lesson| lesson.steps.get(index).cloned().unwrap_or_default()));
    let title = derived(step, |step| step.clone().resolved(|index| CATALOGUE[index].outline()).title);
    let run = derived(step, |step| step.run.clone());
    let is_slide = derived(run, |run| {
        Step { run: run.clone(), ..Step::default() }.open(&Default::default()).doc.view.panels.is_empty()
    });
    let image = app.watch(move |doc| {
        step.with(|step| Some(doc.lesson.images.get(image_names(&step.text).next()?)?.clone()))
    });
    let place = selector(move || {
        thumbnails.with(|all| {
            run.with(|run| all.iter().find(|(other, _)| other == run)?.1.as_ref().map(Rc::as_ptr))
        })
    });
    let picture = live(move || match (is_slide.get(), image.get_clone()) {
        (true, Some(image)) => view! { img(src=image.address.to_string(), alt="") },
        (true, None) => view! { span(class="slide-mark") { "Aa" } },
        (false, _) => untrack(|| {
            Chart::new(app).unlabelled(move |sketch| {
                let place = place.get();
                let shown = thumbnails.with_untracked(|all| {
                    all.iter()
                        .filter_map(|(_, shown)| shown.clone())
                        .find(|shown| Some(Rc::as_ptr(shown)) == place)
                });
                if let Some(shown) = shown {
                    thumbnail::draw(sketch, &shown.doc.view, &shown.snapshot.views, &shown.shown());
                }
            })
        }),
    });
    let (is_open, number) =
        (app.watch(move |doc| doc.lesson.step as usize == index + 1), (index + 1).to_string());
    let held = dragged.clone();
    let land = move |event: DragEvent| {
        event.prevent_default();
        dragged.take().into_iter().for_each(|from| move_step(app, from, index));
    };
    view! {
        li(draggable="true", on:dragstart=move |_| _ = held.replace(Some(index)), on:dragover=|event: DragEvent| event.prevent_default(), on:drop=land) {
            button( aria-pressed=is_open.get().to_string(), on:click=move |_| rewrite(app, |_, _| Some(index))) {
                span(class="outline-number") { span(class="unseen") { "Edit step " } (number) }
                span(class="outline-thumbnail", aria-hidden="true") { span { (picture) } }
                span(class="outline-title") { (title) }
            }
        }
    }
}

fn reveal_open_step() {
    if let (Some(list), Some(step)) =
        (page::find(".outline"), page::find(".outline li:has([aria-pressed='true'])"))
    {
        let step: HtmlElement = step.unchecked_into();
        list.set_scroll_top(
            list.scroll_top()
                .max(step.offset_top() + step.offset_height() - list.client_height())
                .min(step.offset_top()),
        );
    }
}

pub fn outline(app: App, lesson: ReadSignal<Lesson>) -> View {
    let (thumbnails, trainer, dragged) =
        (create_signal(Vec::new()), Trainer::new(), Rc::new(RefCell::new(None)));
    let (stopped, runs) = (
        trainer.clone(),
        derived(lesson, |lesson| lesson.steps.iter().map(|step| step.run.clone()).collect::<Vec<_>>()),
    );
    effect(on(runs, move || train_next(app, trainer.clone(), lesson, thumbnails)));
    on_cleanup(move || stopped.stop());
    let (count, open) = (derived(runs, Vec::len), app.watch(|doc| doc.lesson.step as usize - 1));
    effect(on(open, || next_frame(reveal_open_step)));
    let indices = selector(move || (0..count.get()).collect::<Vec<usize>>());
    let item = move |index| item(app, lesson, index, thumbnails, dragged.clone());
    let add = button("chip", "Add a step", move || {
        insert(app, |open, shared| {
            let doc = app.current().on_page(Page::Playground);
            let step = doc.as_step(shared, &mut app.current().tidied().lesson.tables);
            Step { title: "Next step".into(), controls: open.controls.clone(), ..step }
        })
    });
    let slide = button("chip", "Add a slide", move || {
        insert(app, |_, shared| {
            let run = format!("{shared}&views=none").trim_start_matches('&').into();
            Step { title: "New slide".into(), run, ..Step::default() }
        })
    });
    let copy = button("chip", "Copy", move || insert(app, |open, _| open.clone()));
    let remove = move |event: MouseEvent| {
        // The second click of a double click would remove the step before.
        if event.detail() <= 1 {
            rewrite(app, |lesson, open| {
                lesson.steps.remove(open);
                Some(open.saturating_sub(1))
            });
        }
    };
    view! {
        ol(class="outline", aria-label="Steps") { Indexed(list=indices, view=item) }
        div(class="chips") {
            fieldset(class="wrapper", "disabled"=(count.get() >= MOST_STEPS).then_some("")) { (add) (slide) (copy) }
            button(class="chip", disabled=open.get() == 0, on:click=move |_| move_step(app, open.get(), open.get() - 1)) { "Move earlier" }
            button(class="chip", disabled=open.get() + 1 >= count.get(), on:click=move |_| move_step(app, open.get(), open.get() + 1)) { "Move later" }
            button(class="chip", disabled=count.get() == 1, on:click=remove) { "Remove" }
        }
    }
}
