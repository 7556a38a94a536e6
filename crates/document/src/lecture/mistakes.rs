//! What in a lesson's Markdown will not do as its author meant, line by line.

use downhill_common::{Choice, excerpt};

use crate::catalogue::CATALOGUE;
use crate::clicker::Action;
use crate::fields::{chooses_step, read_fields};
use crate::markdown::{Lesson, Line, MOST_STEPS, Step, Task, lines};
use crate::settings::{Document, OpenLesson, Page, Setting, image_names};
use crate::step::{key_of, table_name};

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// From 1.
    pub line: usize,
    pub text: String,
}

/// `of_task` finds those in a step's task, given the step and its run. They are put at the task's first line.
pub fn mistakes(lesson: &OpenLesson, of_task: fn(&Step, &Document) -> Vec<String>) -> Vec<Mistake> {
    let (steps, mut found) = (Lesson::read(&lesson.notes).steps, Vec::new());
    let has_headings = lines(&lesson.notes).iter().any(|(_, line)| matches!(line, Line::Step(_)));
    let (mut count, mut open_block, mut kind) = (0_usize, None, None);
    for ((_, line), number) in lines(&lesson.notes).into_iter().zip(1..) {
        let texts = match line {
            Line::Step(_) => {
                (count, kind) = (count + 1, None);
                match steps.get(count - 1) {
                    Some(step) => of_step(step, lesson),
                    None if count == MOST_STEPS + 1 => vec![format!(
                        "The limit is {MOST_STEPS} steps. Those from here on are kept, but not shown."
                    )],
                    None => Vec::new(),
                }
            }
            Line::RunStart | Line::RunEnd => {
                open_block = (line == Line::RunStart).then_some(number);
                Vec::new()
            }
            // All that follows would be reported too.
            Line::Run(text) if text.starts_with("## ") => break,
            Line::Run(text) if let Some(task) = task_in(text) => match kind.replace(task.kind()) {
                _ if count == 0 && has_headings => vec!["A task belongs in a step's own run block.".into()],
                Some(before) if before != task.kind() || !matches!(task, Task::Goal(_) | Task::Choice(_)) => {
                    vec!["A step can have only one task.".into()]
                }
                None if let Some(step) = steps.get(count.saturating_sub(1)) => {
                    of_task(step, &step.open(&lesson.tables).doc)
                }
                _ => Vec::new(),
            },
            Line::Run(text) => of_run_line(text, lesson),
            Line::Prose(text) => of_prose(text, lesson),
            Line::Title(_) | Line::LaterTitle | Line::FrontMatter(_) | Line::Code(_) => Vec::new(),
        };
        found.extend(texts.into_iter().map(|text| Mistake { line: number, text }));
    }
    if let Some(line) = open_block {
        found.retain(|mistake| mistake.line < line);
        found.push(Mistake { line, text: "This run block is never closed with ```.".into() });
    }
    found
}

fn task_in(line: &str) -> Option<Task> {
    let mut step = Step::default();
    step.read_run_line(line);
    step.task
}

/// Conflicts between settings that are each in order.
fn of_step(step: &Step, lesson: &OpenLesson) -> Vec<String> {
    let named = read_fields(step.run.split('&').filter(|field| key_of(field) == "step"), Document::default());
    let beyond = step.reference().filter(|(_, last)| named.doc.lesson.step as usize > last + 1);
    let beyond = beyond
        .map(|(index, last)| format!("The lesson {} has only {} steps.", CATALOGUE[index].name, last + 1));
    step.open(&lesson.tables).doc.repair().into_iter().chain(beyond).collect()
}

fn of_run_line(text: &str, lesson: &OpenLesson) -> Vec<String> {
    let mut step = Step::default();
    step.read_run_line(text);
    let of_field = |field: &str| match (table_name(field), key_of(field)) {
        (Some(name), _) if lesson.tables.get(name).is_none() => {
            vec![format!("The lecture has no table “{}”.", excerpt(name))]
        }
        (Some(_), _) => Vec::new(),
        (_, key) if chooses_step(key) && !["lesson", "step"].contains(&key) => {
            vec![format!("{key} cannot be given in a step.")]
        }
        _ => {
            let read = read_fields([field].into_iter(), Document::default());
            let page = Some(read.doc.screen.page)
                .filter(|page| !matches!(page, Page::Playground | Page::Activations));
            read.notices
                .into_iter()
                .chain(page.map(|page| format!("A step cannot show page={}.", page.name())))
                .collect()
        }
    };
    let controls = step.controls.iter().filter(|key| Setting::named(key).is_none());
    let controls = controls.map(|key| format!("There is no control “{}”.", excerpt(key)));
    let clicker = !step.clicker.is_empty() && Action::named(&step.clicker).is_none();
    let clicker = clicker.then(|| "clicker takes “play”, “nothing”, or “step” and a count up to 100.".into());
    step.run.split('&').flat_map(of_field).chain(controls).chain(clicker).collect()
}

fn of_prose(text: &str, lesson: &OpenLesson) -> Vec<String> {
    let missing = image_names(text).any(|name| lesson.images.get(name).is_none());
    let is_elsewhere = text
        .split("![")
        .skip(1)
        .any(|rest| rest.split_once(']').is_some_and(|(_, after)| after.starts_with('(')));
    let lacks_space =
        text.strip_prefix("##").is_some_and(|rest| !rest.is_empty() && !rest.starts_with([' ', '#']));
    let texts = [
        (lacks_space, "A step begins with ## and an ordinary space."),
        (
            text.len() > 2 && text.bytes().all(|byte| byte == b'='),
            "An underlined heading is only text. Begin the title with #, and each step with ##.",
        ),
        (missing, "This image is not in the lecture. Paste it again."),
        (is_elsewhere, "An image is not loaded from elsewhere. Paste or drop it into the notes."),
    ];
    texts.into_iter().filter(|(is_so, _)| *is_so).map(|(_, text)| text.into()).collect()
}
