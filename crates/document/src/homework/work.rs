//! What a student has done in a lesson, as the browser keeps it and as it is handed in. `docs/homework.md` describes the
//! format.

use downhill_common::{excerpt, limits};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::fields::unescape;
use crate::markdown::MOST_STEPS;

const SIGNATURE: &str = "Downhill hand-in ";
const VERSION: &str = "1";
const END: &str = "end";
/// With all that is not ASCII, so that no editor or mail program can change its encoding.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');
/// The largest problem has 18 lines.
const MOST_ANSWERS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    /// The lesson's.
    pub title: String,
    pub student: String,
    /// When it last changed, in milliseconds since 1970 by the student's clock.
    pub saved: u64,
    pub steps: Vec<StepWork>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StepWork {
    /// See [`Lesson::key_of`](crate::Lesson::key_of).
    pub key: String,
    /// The fields that lead from the step's start to where it was left.
    pub run: String,
    /// The same for the latest run that met its goal.
    pub met: Option<String>,
    pub answers: Vec<String>,
    /// When its answers or `met` last changed.
    pub answered: u64,
    /// It has a tick in the list of steps. Marking takes no notice of this.
    pub is_done: bool,
}

/// Work with the link to its homework, so that it opens anywhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HandIn {
    pub work: Work,
    pub link: String,
}

impl Work {
    pub fn step(&self, key: &str) -> StepWork {
        let found = self.steps.iter().find(|step| step.key == key).cloned();
        found.unwrap_or(StepWork { key: key.into(), ..StepWork::default() })
    }

    pub fn put(&mut self, step: StepWork) {
        match self.steps.iter_mut().find(|old| old.key == step.key) {
            Some(old) => *old = step,
            None => self.steps.push(step),
        }
    }

    /// Of two states of one student's work, the later answer to each task.
    pub fn merged(self, other: Self) -> Self {
        let (earlier, mut later) = if self.saved <= other.saved { (self, other) } else { (other, self) };
        for step in earlier.steps {
            let same = later.step(&step.key);
            if step.answered > same.answered
                || (step.answered == same.answered && same.run.is_empty() && !same.is_done)
            {
                later.put(step);
            }
        }
        later
    }
}

impl HandIn {
    pub const ENDING: &str = "handin";

    pub fn write(&self) -> String {
        let (Self { work, link }, mut text) = (self, format!("{SIGNATURE}{VERSION}\n"));
        let mut line =
            |name: &str, value: &str| text += &format!("{name}: {}\n", utf8_percent_encode(value, ESCAPED));
        line("title", &work.title);
        line("student", &work.student);
        line("saved", &work.saved.to_string());
        for step in &work.steps {
            line("step", &step.key);
            line("run", &step.run);
            step.met.iter().for_each(|met| line("met", met));
            step.answers.iter().for_each(|answer| line("answer", answer));
            line("answered", &step.answered.to_string());
            line("done", &step.is_done.to_string());
        }
        line("homework", link);
        text + END + "\n"
    }

    pub fn begins(text: &str) -> bool {
        text.trim_start_matches(['\u{feff}', ' ', '\r', '\n']).starts_with(SIGNATURE)
    }

    pub fn read(text: &str) -> Result<Self, String> {
        if !Self::begins(text) {
            return Err("It is not a hand-in.".into());
        }
        if text.len() > limits::HAND_IN_BYTES {
            return Err("The limit for a hand-in is 2 MB.".into());
        }
        let (mut read, mut has_version) = (Self::default(), false);
        let lines =
            text.trim_start_matches('\u{feff}').split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        for line in lines {
            match line.trim().strip_prefix(SIGNATURE) {
                Some(VERSION) if !has_version => has_version = true,
                Some(_) if !has_version => return Err("It is from a newer release of Downhill.".into()),
                _ if line.trim() == END => return Ok(read),
                _ => read.take(line).ok_or_else(|| format!("It is damaged at “{}”.", excerpt(line)))?,
            }
        }
        Err("It is cut short.".into())
    }

    fn take(&mut self, line: &str) -> Option<()> {
        let (name, value) = line.split_once(':')?;
        // Only in an answer can spaces at the ends be the student's.
        let value = if name == "answer" { value.trim_prefix(' ') } else { value.trim() };
        let (value, work) = (unescape(value), &mut self.work);
        let has_room = work.steps.len() < 10 * MOST_STEPS;
        match (name.trim(), work.steps.last_mut()) {
            ("title", _) => work.title = value,
            ("student", _) if value.chars().count() <= limits::ID_CHARACTERS => work.student = value,
            ("saved", _) => work.saved = value.parse().ok()?,
            ("homework", _) => self.link = value,
            ("step", _) if has_room => work.steps.push(StepWork { key: value, ..StepWork::default() }),
            ("run", Some(step)) => step.run = value,
            ("met", Some(step)) => step.met = Some(value),
            ("answer", Some(step))
                if step.answers.len() < MOST_ANSWERS
                    && value.chars().count() <= limits::ANSWER_CHARACTERS =>
            {
                step.answers.push(value)
            }
            ("answered", Some(step)) => step.answered = value.parse().ok()?,
            ("done", Some(step)) => step.is_done = value == "true",
            _ => return None,
        }
        Some(())
    }
}
