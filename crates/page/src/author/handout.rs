//! A handout: every step's text and finished figures, laid out for paper. The page shows each step in turn beneath it.

use downhill_coursework::{goal, tasks};
use downhill_document::{CATALOGUE, Document, Page, Step, Task};
use downhill_worker::typesetting::StepHtml;
use js_sys::Promise;
use sycamore::prelude::*;
use sycamore::web::Portal2;
use wasm_bindgen::prelude::*;
use web_sys::{KeyboardEvent, Url};

use super::figure::{Figure, Fonts};
use super::page::{self, message, outcome};
use crate::browser::listen;
use crate::reactive::{live, selector, when};
use crate::state::App;
use crate::widgets::maths::typeset_html;
use crate::widgets::{button, switch};
use crate::workers::typesetter;
use crate::{fit, theme};

#[derive(Clone, PartialEq)]
struct Printed {
    number: usize,
    title: String,
    html: StepHtml,
    /// What its task asks, where its text need not say so.
    task: Vec<String>,
    /// The addresses of its figure at the end and, where that would give a prediction away, at the start. Or why it has none.
    figures: Result<Vec<String>, String>,
}

fn task_lines(step: &Step) -> Vec<String> {
    let lines = match &step.task {
        Some(Task::Goal(lines)) => goal::claims(lines).unwrap_or_default().iter().map(goal::wanted).collect(),
        Some(Task::Choice(options)) => options.iter().map(|(text, _)| format!("○ {text}")).collect(),
        Some(Task::Practice(_)) => vec!["Each student gets their own numbers on screen.".into()],
        Some(Task::Number { .. } | Task::Written) => Vec::new(),
        None => return Vec::new(),
    };
    lines.into_iter().chain(tasks::points(step).map(tasks::points_text)).collect()
}

async fn typeset(doc: &Document, index: usize) -> Result<StepHtml, String> {
    let written = Promise::new(&mut |resolve, _| {
        typesetter::order(typesetter::step_job(doc, index), move |texts| {
            let _ = resolve
                .call1(&JsValue::NULL, &serde_wasm_bindgen::to_value(&texts).expect("texts are plain data"));
        })
    });
    let texts: typesetter::Texts =
        serde_wasm_bindgen::from_value(outcome(written).await?).map_err(|error| error.to_string())?;
    Ok(StepHtml::from_texts(texts?).unwrap_or_default())
}

async fn figures(
    app: App,
    start: Document,
    fonts: &Fonts,
    is_wanted: impl Fn() -> bool,
) -> Result<Vec<String>, String> {
    let mut addresses = Vec::new();
    if !start.is_slide() {
        for doc in [start.clone().finished()].into_iter().chain(start.asks_to_predict().then_some(start)) {
            page::pose(app, doc, &is_wanted).await?;
            addresses.push(
                Url::create_object_url_with_blob(&Figure::of(app, ".panels", "", fonts)?.blob())
                    .map_err(message)?,
            );
        }
    }
    Ok(addresses)
}

async fn gather(app: App, mut doc: Document, steps: Signal<Vec<Printed>>) -> Result<(), String> {
    (doc.screen.page, doc.screen.embed) = (Page::Playground, false);
    let (fonts, count) = (Fonts::load().await?, doc.open_lesson().unwrap_or_default().steps.len());
    for number in 1..=count {
        let start = doc.at_step(number as u32);
        let (step, html) = (start.open_step().unwrap_or_default(), typeset(&doc, number - 1).await?);
        let (task, title) = (task_lines(&step), step.title);
        let figures =
            if steps.is_alive() { figures(app, start, &fonts, || steps.is_alive()).await } else { break };
        if steps.is_alive() {
            steps.update(|steps| steps.push(Printed { number, title, html, task, figures }));
        }
    }
    Ok(())
}

fn step(
    Printed { number, title, html, task, figures }: Printed,
    doc: &Document,
    has_answers: Signal<bool>,
) -> View {
    let (has_question, has_answer) = (!html.question.is_empty(), !html.answer.is_empty());
    let [text, question, answer] =
        [html.text, html.question, html.answer].map(|html| typeset_html(&html, &doc.lesson.images));
    let (number, description) = (number.to_string(), format!("The figures of step {number}"));
    let line = |line: String| {
        let html = downhill_common::maths::prose(&line);
        view! { p(class="prose", dangerously_set_inner_html=html) }
    };
    let task: Vec<View> = task.into_iter().map(line).collect();
    let figure = live(move || match figures.clone() {
        Ok(addresses) => {
            let (address, description) = (
                if has_answers.get() { addresses.first() } else { addresses.last() }.cloned(),
                description.clone(),
            );
            address.map(|address| view! { img(class="printed-figure", src=address, alt=description) }).into()
        }
        Err(cause) => view! { p(class="hint") { (cause) } },
    });
    view! {
        section {
            h2 { span(class="badge") { (number) } (title) }
            (text) (task) (figure)
            div(class="question", hidden=!(has_question || has_answer && has_answers.get())) {
                (question)
                div(class="answer", hidden=!has_answer || !has_answers.get()) { strong { "Answer" } (answer) }
            }
        }
    }
}

fn sheet(app: App, is_open: Signal<bool>) -> View {
    let (doc, was_dark) = (app.current().tidied(), theme::is_dark(app));
    let lesson = doc.open_lesson().unwrap_or_default().resolved(|index| CATALOGUE[index].outline());
    let (steps, has_answers, count) =
        (create_signal(Vec::<Printed>::new()), create_signal(false), lesson.steps.len());
    let (is_done, addresses) = (create_signal(false), std::rc::Rc::new(std::cell::RefCell::new(Vec::new())));
    theme::apply(app, false);
    let _ = fit::root().set_attribute("inert", "");
    let (work, made) = (gather(app, doc.clone(), steps), addresses.clone());
    page::spawn(async move {
        let outcome = work.await;
        app.pose(None);
        if is_done.is_alive() {
            is_done.set(true);
        }
        outcome
    });
    on_cleanup(move || {
        let _ = fit::root().remove_attribute("inert");
        addresses.take().iter().for_each(|address: &String| _ = Url::revoke_object_url(address));
        crate::browser::after(0, move || theme::apply(app, was_dark));
    });
    listen(&window(), "keydown", move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            crate::browser::after(0, move || is_open.set(false));
        }
    });
    listen(&window(), "hashchange", move |_: web_sys::Event| {
        crate::browser::after(0, move || is_open.set(false))
    });
    let status = selector(move || match is_done.get() {
        true => format!("{} ready", downhill_common::format::counted(steps.with(Vec::len), "step")),
        false => format!("Drawing step {} of {count}…", (steps.with(Vec::len) + 1).min(count)),
    });
    let answers = switch("With answers", *has_answers, move |is_on| has_answers.set(is_on));
    let close = button("button", "Close", move || is_open.set(false));
    let summary = live(move || {
        steps.with(|steps| steps.first().map(|first| typeset_html(&first.html.summary, &Default::default())))
    });
    let step = move |printed: Printed| {
        made.borrow_mut().extend(printed.figures.iter().flatten().cloned());
        step(printed, &doc, has_answers)
    };
    let title = lesson.title;
    view! {
        div(class="handout", role="dialog", aria-label="Handout") {
            div(class="handout-bar") {
                span(role="status") { (status) }
                label { "With answers" (answers) }
                button(class="button primary", disabled=!is_done.get(), on:click=|_| _ = window().print()) { "Print" }
                (close)
            }
            article(tabindex="0") { h1 { (title) } (summary) Indexed(list=steps, view=step) }
        }
    }
}

/// It lies outside the page, which is not printed.
pub fn handout(app: App, is_open: Signal<bool>) -> View {
    when(*is_open, move || {
        let sheet = sheet(app, is_open);
        view! { Portal2(selector="body") { (sheet) } }
    })
}
