//! A class's marks: the table, each mark's detail, the answers to mark by hand, and the files that were set aside.

use downhill_common::format;
use downhill_coursework::marking::{Report, SetAside};
use downhill_coursework::tasks::{points_text, typed_number};
use sycamore::prelude::*;
use web_sys::Event;

use super::kept;
use crate::author::page;
use crate::browser::field_of;
use crate::download::{download, file_name};
use crate::reactive::{derived, live, selector};
use crate::widgets::{Icon, button, dialog, typed};

/// A student and a task, by their places in the report.
type Cell = (usize, usize);

fn figure(points: Option<f64>) -> String {
    points.map_or("—".into(), format::axis_value)
}

pub fn results(mut report: Report) -> View {
    let cells = (0..report.tasks.len())
        .flat_map(|task| (0..report.students.len()).map(move |student| (student, task)));
    let by_hand: Vec<Cell> =
        cells.filter(|&(student, task)| report.students[student].marks[task].points.is_none()).collect();
    for &(student, task) in &by_hand {
        let points = kept::points(&kept::key(&report, student, task));
        report.students[student].marks[task].points =
            points.filter(|&points| points <= report.tasks[task].points);
    }
    let (set_aside, report) = (set_aside(&report.set_aside), create_signal(report));
    let summary = derived(*report, |report| {
        let left: usize = report.students.iter().map(|student| student.unmarked()).sum();
        let left = if left > 0 {
            format!(" {} left for you to mark.", format::counted(left, "answer"))
        } else {
            String::new()
        };
        format!("{} marked.{left}", format::counted(report.students.len(), "student"))
    });
    let save = button("button primary", view! { (Icon::Download) "Download CSV" }, move || {
        match report.with(Report::csv) {
            Ok(csv) => download(
                &report.with(|report| file_name(&format!("marks {}", report.title), "csv")),
                "text/csv",
                &csv,
            ),
            Err(cause) => page::notify(cause),
        }
    });
    let answers: Vec<View> =
        by_hand.chunk_by(|a, b| a.1 == b.1).map(|cells| answers(report, cells)).collect();
    let (title, table) = (report.with(|report| report.title.clone()), table(report));
    view! {
        section {
            div(class="index-head") { div { h3 { (title) } p(role="status") { (summary) } } (save) }
            (table)
        }
        (set_aside) (answers)
    }
}

fn table(report: Signal<Report>) -> View {
    let (whole, chosen, is_open) = (report.get_clone(), create_signal((0, 0)), create_signal(false));
    let heading = |task: &downhill_coursework::marking::TaskHeading| {
        let (title, points) = (format!("{}. {}", task.step, task.title), points_text(task.points));
        view! { th(scope="col") { (title) span(class="hint") { (points) } } }
    };
    let of_class = |name: &'static str, text: fn(&Report, usize) -> String| {
        let cell = |task| {
            let text = derived(*report, move |report| text(report, task));
            view! { td { (text) } }
        };
        let cells: Vec<View> = (0..whole.tasks.len()).map(cell).collect();
        view! { tr(class="of-class") { th(scope="row") { (name) } (cells) td {} td {} } }
    };
    let class = vec![
        of_class("Mean", |report, task| figure(report.standing(task).0)),
        of_class("Full marks", |report, task| {
            format!("{} of {}", report.standing(task).1, report.students.len())
        }),
    ];
    let row = |student: usize| {
        let cell = |task: usize| {
            let (points, most) = (
                derived(*report, move |report| report.students[student].marks[task].points),
                whole.tasks[task].points,
            );
            let share = move || {
                points.get().map_or("unmarked", |points| {
                    if points >= most {
                        "full"
                    } else if points > 0.0 {
                        "part"
                    } else {
                        "none"
                    }
                })
            };
            let show = move |_| {
                chosen.set((student, task));
                is_open.set(true);
            };
            view! { td { button(data-share=share(), on:click=show) { (figure(points.get())) } } }
        };
        let (cells, total) = (
            (0..whole.tasks.len()).map(cell).collect::<Vec<View>>(),
            derived(*report, move |report| figure(Some(report.students[student].total()))),
        );
        let (id, file) = (whole.students[student].id.clone(), whole.students[student].file.clone());
        view! { tr { th(scope="row") { (id) } (cells) td { strong { (total) } } td(class="file") { (file) } } }
    };
    let (headings, rows): (Vec<View>, Vec<View>) =
        (whole.tasks.iter().map(heading).collect(), (0..whole.students.len()).map(row).collect());
    let (most, detail) = (
        points_text(whole.points()),
        dialog("Mark", is_open, move || {
            report.with_untracked(|report| detail(report, chosen.get_untracked()))
        }),
    );
    view! {
        div(class="class-marks", tabindex="0", role="group", aria-label="Marks") {
            table {
                thead { tr { th(scope="col") { "Student" } (headings) th(scope="col") { "Total" span(class="hint") { (most) } } th(scope="col", class="file") { "File" } } }
                tbody { (class) (rows) }
            }
        }
        (detail)
    }
}

fn run_link(report: &Report, (student, task): Cell) -> Option<View> {
    let address = crate::address::base() + &report.link(student, task)?;
    Some(
        view! { a(class="button", href=address, target="_blank", rel="noopener") { "Open their run" (Icon::Arrow) } },
    )
}

fn detail(report: &Report, cell @ (student, task): Cell) -> View {
    let (mark, heading) = (report.students[student].marks[task].clone(), &report.tasks[task]);
    let title = format!("{}: {}", report.students[student].id, heading.title);
    let (points, link) =
        (format!("{} of {}", figure(mark.points), points_text(heading.points)), run_link(report, cell));
    let answer =
        if mark.answer.is_empty() && heading.kind != "goal" { "No answer.".into() } else { mark.answer };
    let (has_answer, remark) = (!answer.is_empty(), mark.remark);
    view! {
        div(class="mark-detail") {
            h2(class="popup-title") { (title) }
            p { strong { (points) } }
            blockquote(hidden=!has_answer) { (answer) }
            p { (remark) }
            (link)
        }
    }
}

/// One task's answers that the lecturer must mark, each with its box.
fn answers(report: Signal<Report>, cells: &[Cell]) -> View {
    let heading = report.with(|report| report.tasks[cells[0].1].clone());
    let most = heading.points;
    let answer = |&(student, task): &Cell| {
        let (id, mark, key) = report.with(|all| {
            (
                all.students[student].id.clone(),
                all.students[student].marks[task].clone(),
                kept::key(all, student, task),
            )
        });
        let value = selector(move || {
            report.with(|report| {
                report.students[student].marks[task].points.map_or_default(|points| points.to_string())
            })
        });
        let is_refused = create_signal(false);
        let keep = move |event: Event| {
            let text = field_of(&event).value();
            let points = typed_number(&text).filter(|points| (0.0..=most).contains(points));
            is_refused.set(points.is_none() && !text.trim().is_empty());
            if !kept::keep_points(&key, points) {
                page::notify("This browser cannot keep your marks. Download the CSV before you leave.");
            }
            report.update(|report| report.students[student].marks[task].points = points);
        };
        let field = typed(format!("Points for {id} in step {}", heading.step), "text", value, |_| {});
        let refusal =
            live(
                move || {
                    if is_refused.get() { format!("Give a number from 0 to {most}.") } else { String::new() }
                },
            );
        let words = if mark.answer.is_empty() { mark.remark } else { mark.answer };
        view! {
            li {
                strong { (id) } blockquote { (words) }
                label(on:input=keep) { (field) " of " (figure(Some(most))) span(class="refusal", role="alert") { (refusal) } }
            }
        }
    };
    let (answers, title) = (
        cells.iter().map(answer).collect::<Vec<View>>(),
        format!("To mark by hand: {}. {}", heading.step, heading.title),
    );
    let (has_model, model) =
        (!heading.model_answer.is_empty(), format!("Your answer: {}", heading.model_answer));
    view! { section { h3 { (title) } p(class="hint", hidden=!has_model) { (model) } ul(class="by-hand") { (answers) } } }
}

fn set_aside(files: &[SetAside]) -> Option<View> {
    let item = |SetAside { file, text, .. }: SetAside| view! { li { strong { (file) } " " (text) } };
    let (items, title) = (
        files.iter().cloned().map(item).collect::<Vec<View>>(),
        format!("{} not marked", format::counted(files.len(), "file")),
    );
    (!files.is_empty())
        .then(|| view! { section { h3 { (title) } ul(class="set-aside", tabindex="0") { (items) } } })
}
