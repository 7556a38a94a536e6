//! Marks hand-ins against the lecturer's own copy. A file gives only a student's ID, settings and answers: every run is
//! trained again here.

mod files;
mod report;

use downhill_common::{Notation, excerpt, format};
use downhill_document::homework::{HandIn, StepWork, Work, normal_id, seed_of};
use downhill_document::{CATALOGUE, Document, OpenLesson, Page, Step, Task, lecture, link};
pub use files::Pile;
pub use report::*;

use crate::claims::{Evidence, Sum};
use crate::practice::{Problem, Verdict};
use crate::{goal, tasks};

struct SetTask {
    number: u32,
    step: Step,
    key: String,
    points: f64,
}

pub struct Homework {
    doc: Document,
    title: String,
    tasks: Vec<SetTask>,
}

impl Homework {
    /// Fails if any task could not be marked.
    pub fn new(lesson: OpenLesson) -> Result<Self, String> {
        let mut doc = Document { lesson, ..Document::default() };
        let lesson = doc.open_lesson().filter(|lesson| lesson.has_tasks()).ok_or("It has no tasks.")?;
        if !doc.has_keys()
            && lesson
                .steps
                .iter()
                .any(|step| matches!(step.task, Some(Task::Choice(_) | Task::Number { .. })))
        {
            return Err("It is the students' copy, which has no keys. Open your own.".into());
        }
        let mut tasks = Vec::new();
        for (index, step) in lesson.steps.iter().enumerate().filter(|(_, step)| step.task.is_some()) {
            let number = index as u32 + 1;
            if let Some(mistake) = tasks::mistakes(step, &doc.start_of(number, None)).first() {
                return Err(format!("Step {number} has a mistake. {mistake}"));
            }
            let (key, points) = (lesson.key_of(index, &doc.lesson.tables), tasks::points(step)?);
            tasks.push(SetTask {
                number,
                step: step.clone().resolved(|index| CATALOGUE[index].outline()),
                key,
                points,
            });
        }
        doc.lesson.images = Default::default();
        Ok(Self { doc, title: lesson.title, tasks })
    }

    /// From its Markdown file.
    pub fn read(file: &str) -> Result<Self, String> {
        Self::new(lecture::read(file)?)
    }

    /// Each task's step as its author left it.
    pub fn starts(&self) -> impl Iterator<Item = Document> {
        self.tasks.iter().map(|task| self.doc.start_of(task.number, None))
    }

    /// A report with no students yet.
    pub fn blank_report(&self) -> Report {
        let heading = |(task, start): (&SetTask, Document)| TaskHeading {
            step: task.number,
            title: task.step.title.clone(),
            kind: task.step.task.as_ref().map_or("", Task::kind).into(),
            key: task.key.clone(),
            points: task.points,
            model_answer: task.step.answer.clone(),
            table: link::table_field(&start),
        };
        Report {
            title: self.title.clone(),
            tasks: self.tasks.iter().zip(self.starts()).map(heading).collect(),
            ..Report::default()
        }
    }

    /// `progress` hears the share that is done.
    pub fn mark(&self, pile: Pile, progress: &mut dyn FnMut(f64)) -> Report {
        let (mut report, mut works) =
            (Report { set_aside: pile.set_aside, ..self.blank_report() }, Vec::new());
        for (file, text) in pile.hand_ins {
            match self.accept(&text) {
                Ok(work) => works.push((normal_id(&work.student), file, work)),
                Err((cause, text)) => report.set_aside.push(SetAside { file, cause, text }),
            }
        }
        // Each student's latest comes first.
        works.sort_by(|a, b| (&a.0, b.2.saved, &a.1).cmp(&(&b.0, a.2.saved, &b.1)));
        for own in works.chunk_by(|a, b| a.0 == b.0) {
            let (_, latest_file, latest) = &own[0];
            let marked = self.mark_student(latest_file, latest);
            for (_, file, work) in &own[1..] {
                let text = match work.steps == latest.steps {
                    true => format!("It is the same as {latest_file}."),
                    false => format!("{latest_file} has the same ID and is no older, so that was marked."),
                };
                report.set_aside.push(SetAside { file: file.clone(), cause: Cause::Duplicate, text });
            }
            report.students.push(marked);
            progress(report.students.len() as f64 / works.len() as f64);
        }
        report
    }

    fn accept(&self, text: &str) -> Result<Work, (Cause, String)> {
        let work = HandIn::read(text).map_err(|cause| (Cause::Damaged, cause))?.work;
        let has_task = work.steps.iter().any(|step| self.tasks.iter().any(|task| task.key == step.key));
        match () {
            _ if work.title != self.title => {
                Err((Cause::OtherAssignment, format!("It is for “{}”.", excerpt(&work.title))))
            }
            _ if !has_task => {
                Err((Cause::OtherAssignment, "It has this title, but none of these tasks.".into()))
            }
            _ if seed_of(&work.student).is_none() => Err((Cause::Damaged, "It has no student ID.".into())),
            _ => Ok(work),
        }
    }

    fn mark_student(&self, file: &str, work: &Work) -> Student {
        let (seed, mut evidence) = (seed_of(&work.student), Evidence::default());
        let mut mark = |task: &SetTask| match work.steps.iter().find(|step| step.key == task.key) {
            // A hand-in lists every task that its student saw.
            None => Mark::unmarked("The student's copy does not have this task as it now stands."),
            Some(step) => {
                self.mark_task(&mut evidence, task, step, seed).unwrap_or_else(|cause| Mark::unmarked(&cause))
            }
        };
        Student {
            id: work.student.clone(),
            file: file.into(),
            marks: self.tasks.iter().map(&mut mark).collect(),
        }
    }

    fn mark_task(
        &self,
        evidence: &mut Evidence,
        task: &SetTask,
        work: &StepWork,
        seed: Option<u32>,
    ) -> Result<Mark, String> {
        let (start, answer) =
            (self.doc.start_of(task.number, seed), work.answers.first().map_or("", |answer| answer.trim()));
        let (mut shown, mut answer) = (start.with_changes(&work.run), answer.to_owned());
        let (share, remark) = match task.step.task.as_ref().unwrap_or(&Task::Written) {
            Task::Goal(lines) => {
                shown = start.with_changes(work.met.as_ref().unwrap_or(&work.run));
                let judgement = goal::judge(evidence, (&task.step, lines), &start, &shown)?;
                let found = judgement
                    .conditions
                    .iter()
                    .map(|condition| format!("{}: {}.", condition.wanted, condition.found));
                let objection = judgement
                    .objection
                    .as_ref()
                    .map(|objection| format!("The run does not count. {objection}"));
                (
                    Some(judgement.is_met().into()),
                    objection.unwrap_or_else(|| found.collect::<Vec<_>>().join(" ")),
                )
            }
            Task::Number { expression, tolerance } => {
                let sum = Sum::parse(expression)?;
                let value = tasks::value(evidence, &sum, &start)?;
                shown = start.clone().finished();
                let is_right = tasks::Tolerance::parse(tolerance)?.accepts(&answer, &sum, value);
                (Some(is_right.into()), format!("The engine gives {}.", goal::value_text(&sum, value, 4)))
            }
            Task::Practice(name) => {
                let problem =
                    Problem::of_student(tasks::exercise(name)?, seed.unwrap_or_default(), &task.key);
                let (share, remark) = mark_lines(&problem, &work.answers);
                let line = |(&line, answer): (_, &String)| {
                    format!("{} = {}", problem.name(line, Notation::Mitchell), excerpt(answer))
                };
                answer = problem.lines.iter().zip(&work.answers).map(line).collect::<Vec<_>>().join(", ");
                shown = problem.doc;
                (Some(share), remark)
            }
            Task::Choice(options) => {
                let chosen =
                    answer.parse::<usize>().ok().and_then(|number| options.get(number.checked_sub(1)?));
                answer = chosen.map_or_default(|(text, _)| text.clone());
                (Some(chosen.is_some_and(|(_, is_right)| *is_right).into()), String::new())
            }
            Task::Written => (answer.is_empty().then_some(0.0), String::new()),
        };
        let link = if shown.is_slide() {
            String::new()
        } else {
            link::without_table(&shown.on_page(Page::Playground))
        };
        Ok(Mark {
            points: share.map(|share: f64| (100.0 * share * task.points).round() / 100.0),
            answer,
            remark,
            link,
        })
    }
}

/// The share of the lines that earn credit, and what is wrong with the others.
fn mark_lines(problem: &Problem, answers: &[String]) -> (f64, String) {
    let verdicts = problem.check(answers);
    let count =
        |is_counted: fn(Verdict) -> bool| verdicts.iter().filter(|&&verdict| is_counted(verdict)).count();
    let (credited, carried) = (count(Verdict::earns_credit), count(|verdict| verdict == Verdict::Follows));
    let mut remark = format!("{credited} of {} lines earn credit", verdicts.len());
    remark += &if carried > 0 { format!(", {carried} of them after a slip.") } else { ".".into() };
    for (&line, verdict) in problem.lines.iter().zip(&verdicts) {
        if matches!(verdict, Verdict::Wrong(_) | Verdict::Unreadable) {
            let (name, truth) =
                (problem.name(line, Notation::Mitchell), format::quantity(problem.truth(line)));
            remark += &format!(
                " {name} is {truth}. {}",
                if *verdict == Verdict::Wrong(None) { "" } else { verdict.text() }
            );
        }
    }
    (credited as f64 / verdicts.len() as f64, remark.trim().replace("  ", " "))
}
