//! Sets the open step's task with menus and boxes.

use std::rc::Rc;

use downhill_common::Choice;
use downhill_coursework::claims::{Claim, Measure, Relation, Sum};
use downhill_coursework::tasks::{MOST_OPTIONS, Trial};
use downhill_document::{Document, Exercise, Page, Step, Task};
use sycamore::prelude::*;

use super::{rewrite, rewritten, text_box};
use crate::author::page;
use crate::engine;
use crate::reactive::{derived, effect, fixed, live, selector, when};
use crate::state::App;
use crate::widgets::{Icon, Options, button, choices, icon_button, menu, only_if};

const KINDS: [(&str, &str); 6] = [
    ("", "None"),
    ("goal", "A goal to reach"),
    ("number", "A number"),
    ("practice", "A problem by hand"),
    ("choice", "A choice"),
    ("written", "A written answer"),
];
/// The option of a menu of measures that gives a box to type in.
const TYPED: &str = "typed";

fn change(app: App, change: impl FnOnce(&mut Step)) {
    rewrite(app, |lesson, open| {
        change(&mut lesson.steps[open]);
        None
    });
}

/// A box for a part of the task, which is kept at every key.
fn part(
    app: App,
    label: impl Into<String>,
    value: ReadSignal<String>,
    put: impl Fn(&mut Step, String) + 'static,
) -> View {
    text_box(label, 1, value, move |text| {
        let (doc, _) = rewritten(app, |lesson, open| {
            put(&mut lesson.steps[open], text.trim().into());
            None
        })?;
        app.replace_within(doc, true);
        Ok(())
    })
}

fn measures(app: App) -> Vec<Measure> {
    app.setup.with(|doc| Measure::usual().filter(|measure| measure.need(&doc.run).is_none()).collect())
}

fn measure_menu(app: App, name: String, chosen: ReadSignal<String>, report: impl Fn(&str) + 'static) -> View {
    let options = selector(move || {
        let named = measures(app).into_iter().map(|measure| (measure.name().into(), measure.label().into()));
        named.chain([(TYPED.into(), "Something else…".into())]).collect::<Options>()
    });
    menu(name, "boxed", options, chosen, report)
}

fn first_claim(app: App) -> String {
    let first = measures(app)[0];
    if first.is_share() { format!("{} > 95%", first.name()) } else { format!("{} < 0.1", first.name()) }
}

pub fn task(app: App, step: ReadSignal<Step>) -> View {
    let (kind, open) = (
        derived(step, |step| step.task.as_ref().map_or("", Task::kind).to_owned()),
        app.watch(|doc| doc.lesson.step),
    );
    let kinds = menu(
        "Task",
        "boxed",
        fixed(KINDS.map(|(name, label)| (name.into(), label.into())).into()),
        kind,
        move |kind| {
            let task = match kind {
                "goal" => Some(Task::Goal(vec![first_claim(app)])),
                "number" => Task::read(kind, Measure::Loss.name()),
                "practice" => Task::read(kind, Exercise::default().name()),
                "choice" => Some(Task::Choice(vec![(String::new(), true), (String::new(), false)])),
                _ => Task::read(kind, ""),
            };
            change(app, |step| step.task = task);
        },
    );
    let fields = live(on((kind, open), move || match &*kind.get_clone() {
        "goal" => vec![goal(app, step), trial(app)].into(),
        "number" => vec![number(app, step), trial(app)].into(),
        "practice" => {
            let chosen = derived(step, |step| {
                if let Some(Task::Practice(name)) = &step.task { name.clone() } else { String::new() }
            });
            menu("Problem", "boxed", choices::<Exercise>(), chosen, move |name| {
                change(app, |step| step.task = Task::read("practice", name))
            })
        }
        "choice" => options(app, step),
        _ => View::default(),
    }));
    let points = derived(step, |step| if step.points.is_empty() { "1".into() } else { step.points.clone() });
    let points = part(app, "Points", points, |step, text| step.points = text);
    let rest = only_if(
        move || !kind.with(String::is_empty),
        view! {
            (fields) label(class="row") { "Points" (points) }
            p(class="hint") { "Ask for it in the notes. Keys, answers and speaker notes stay out of the students' copy." }
        },
    );
    view! { div(class="task-editor") { div(class="row") { "Task" (kinds) } (rest) } }
}

fn claims(step: &mut Step) -> Option<&mut Vec<String>> {
    if let Some(Task::Goal(claims)) = &mut step.task { Some(claims) } else { None }
}

/// A claim's measure, relation and bound, if it is no more than that.
fn parts(claim: &str) -> Option<[String; 3]> {
    let (name, rest) = claim.split_at(claim.find(['<', '>', '=', '≈'])?);
    let relation = Relation::all()
        .filter(|relation| rest.starts_with(relation.name()))
        .max_by_key(|relation| relation.name().len())?;
    let is_plain = Measure::usual().any(|measure| measure.name() == name.trim())
        && Claim::parse_all(claim).map_or(0, |all| all.len()) <= 1;
    is_plain.then(|| [name.trim(), relation.name(), rest[relation.name().len()..].trim()].map(String::from))
}

fn goal(app: App, step: ReadSignal<Step>) -> View {
    let all = derived(step, |step| claims(&mut step.clone()).cloned().unwrap_or_default());
    let count = derived(all, Vec::len);
    let rows = live(on(count, move || {
        (0..count.get()).map(|index| condition(app, all, index)).collect::<Vec<View>>()
    }));
    let add = button("more", view! { (Icon::Plus) "Add a condition" }, move || {
        let most =
            format!("{} <= {}", Measure::Parameters.name(), app.current().run.architecture().weight_count());
        change(app, |step| claims(step).into_iter().for_each(|claims| claims.push(most.clone())));
    });
    vec![rows, add].into()
}

fn condition(app: App, all: ReadSignal<Vec<String>>, index: usize) -> View {
    let claim = derived(all, move |all| all.get(index).cloned().unwrap_or_default());
    let put = move |step: &mut Step, text: String| {
        claims(step)
            .and_then(|claims| claims.get_mut(index))
            .into_iter()
            .for_each(|claim| claim.clone_from(&text))
    };
    let with = move |at: usize, text: &str| {
        let mut parts = parts(&claim.get_clone_untracked()).unwrap_or_default();
        parts[at] = text.into();
        parts.join(" ")
    };
    let (of, number) = (
        move |at: usize| derived(claim, move |claim| parts(claim).unwrap_or_default()[at].clone()),
        index + 1,
    );
    let is_typed = create_signal(parts(&claim.get_clone()).is_none());
    let fields = live(on(is_typed, move || {
        if is_typed.get() {
            return part(app, format!("Condition {number}"), claim, put);
        }
        let measure = measure_menu(app, format!("Measure {number}"), of(0), move |name| match name {
            TYPED => is_typed.set(true),
            _ => change(app, |step| put(step, with(0, name))),
        });
        let relation =
            menu(format!("Relation {number}"), "boxed", choices::<Relation>(), of(1), move |name| {
                change(app, |step| put(step, with(1, name)))
            });
        vec![
            measure,
            relation,
            part(app, format!("Bound {number}"), of(2), move |step, text| put(step, with(2, &text))),
        ]
        .into()
    }));
    let remove = only_if(
        move || all.with(Vec::len) > 1,
        icon_button(Icon::Close, format!("Remove condition {number}"), move || {
            change(app, |step| claims(step).into_iter().for_each(|claims| _ = claims.remove(index)))
        }),
    );
    view! { div(class="condition") { (fields) (remove) } }
}

fn number(app: App, step: ReadSignal<Step>) -> View {
    fn texts(step: &mut Step) -> Option<[&mut String; 2]> {
        if let Some(Task::Number { expression, tolerance }) = &mut step.task {
            Some([expression, tolerance])
        } else {
            None
        }
    }
    let of = move |at: usize| {
        derived(step, move |step| texts(&mut step.clone()).map_or_default(|texts| texts[at].clone()))
    };
    let put = |at: usize| {
        move |step: &mut Step, text: String| {
            texts(step).into_iter().for_each(|texts| texts[at].clone_from(&text))
        }
    };
    let is_plain = |text: &str| {
        Sum::parse(text).is_ok_and(|sum| Measure::usual().any(|measure| measure.name() == sum.text))
    };
    let (expression, is_typed) = (of(0), create_signal(!is_plain(&of(0).get_clone())));
    let chosen = selector(move || if is_typed.get() { TYPED.into() } else { expression.get_clone() });
    let measure = measure_menu(app, "Number at the end of the run".into(), chosen, move |name| {
        is_typed.set(name == TYPED);
        if name != TYPED {
            change(app, |step| put(0)(step, name.into()));
        }
    });
    let typed = when(*is_typed, move || {
        let field = part(app, "Expression", expression, put(0));
        view! { (field) p(class="hint") { "Such as weight@1[epoch=1], output@2,3 or test_loss - loss." } }
    });
    let tolerance = part(app, "Tolerance", of(1), put(1));
    view! { div(class="field") { "At the end of the run" (measure) } (typed) label(class="row") { "Within ± (or 1%)" (tolerance) } }
}

fn options(app: App, step: ReadSignal<Step>) -> View {
    fn listed(step: &mut Step, change: impl FnOnce(&mut Vec<(String, bool)>)) {
        if let Some(Task::Choice(options)) = &mut step.task {
            change(options);
        }
    }
    let all = derived(step, |step| {
        if let Some(Task::Choice(options)) = &step.task { options.clone() } else { Vec::new() }
    });
    let count = derived(all, Vec::len);
    let row = move |index: usize| {
        let (own, number) = (derived(all, move |all| all.get(index).cloned().unwrap_or_default()), index + 1);
        let text =
            part(app, format!("Option {number}"), derived(own, |own| own.0.clone()), move |step, text| {
                listed(step, |all| all[index].0 = text)
            });
        let choose = move |_| {
            change(app, |step| {
                listed(step, |all| all.iter_mut().enumerate().for_each(|(at, option)| option.1 = at == index))
            })
        };
        let remove = icon_button(Icon::Close, format!("Remove option {number}"), move || {
            change(app, |step| listed(step, |all| _ = all.remove(index)))
        });
        let remove = only_if(move || count.get() > 2, remove);
        view! {
            div(class="condition") {
                input(r#type="radio", name="right", aria-label=format!("Option {number} is right"), prop:checked=own.with(|own| own.1), on:change=choose)
                (text) (remove)
            }
        }
    };
    let rows = live(on(count, move || (0..count.get()).map(row).collect::<Vec<View>>()));
    let add = button("more", view! { (Icon::Plus) "Add an option" }, move || {
        change(app, |step| listed(step, |all| all.push(Default::default())))
    });
    vec![rows, only_if(move || count.get() < MOST_OPTIONS, add)].into()
}

/// What the engine makes of the task, at the end of the author's own run.
fn trial(app: App) -> View {
    let wanted = selector(move || {
        let mut doc: Document = app.doc.get_clone().tidied();
        doc.screen.page = Page::Playground;
        (Rc::new(doc.start_of(doc.lesson.step, None).finished()), None)
    });
    let tried = engine::trial(wanted).0;
    let is_solved =
        derived(tried, |tried| matches!(tried, Some((_, Ok(Trial::Goal(judgement)))) if judgement.is_met()));
    effect(move || {
        if is_solved.get() {
            page::notify(
                "This step now starts from settings that reach its goal. To try one without giving it away, undo and use “See it as the class will”.",
            );
        }
    });
    let words = derived(tried, |tried| match tried.as_ref().map(|(_, outcome)| outcome) {
        Some(Ok(Trial::Number(value))) => {
            format!("With your seeds it is {value}. Each student has their own.")
        }
        Some(Ok(Trial::Goal(judgement))) => {
            let found: Vec<String> =
                judgement.conditions.iter().map(|condition| condition.found.clone()).collect();
            let verdict = if judgement.is_met() {
                "which already reaches the goal"
            } else {
                "so the class has work to do"
            };
            format!("As it stands, the run ends at {}, {verdict}.", downhill_common::format::list(&found))
        }
        Some(Err(cause)) => cause.clone(),
        None => "Trying it…".into(),
    });
    view! { p(class="hint trial") { (words) } }
}
