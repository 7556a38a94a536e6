//! A lesson as Markdown. Only its headings, comments and `run` blocks are read here; the prose stays Markdown.

mod reading;
mod task;
mod writing;

pub(crate) use reading::{Line, lines};
pub use task::Task;

/// `docs/writing-lessons.md` describes the format.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    pub title: String,
    /// The prose before the first step.
    pub summary: String,
    /// Never empty.
    pub steps: Vec<Step>,
    original: Original,
}

/// The text as its author wrote it, so that what has not been changed is written back as it was.
#[derive(Clone, Debug, Default, PartialEq)]
struct Original {
    head: String,
    /// What the head says: the title, and the summary with the run that all steps share.
    title: String,
    shared: Step,
    steps: Vec<(Step, String)>,
    /// Whatever comes after [`MOST_STEPS`].
    rest: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub title: String,
    pub text: String,
    /// Something to try or predict, beginning with that word.
    pub question: String,
    pub answer: String,
    /// Its HTML comments, which only the lecturer sees.
    pub speaker_notes: String,
    /// The fields of a link, with those that all steps share first.
    pub run: String,
    /// The keys of the settings that get a control.
    pub controls: Vec<String>,
    /// What a clicker does before it opens the answer, or nothing for the usual.
    pub clicker: String,
    /// What the text says of the run, in a form that a test can check.
    pub claims: Vec<String>,
    /// Its run illustrates the lesson in the index.
    pub is_cover: bool,
    pub task: Option<Task>,
    /// What its task is worth, or nothing for one point.
    pub points: String,
}

/// Each step gets a copy of the shared run and controls, so a short text could otherwise fill the memory.
pub const MOST_STEPS: usize = 100;

const FENCE: &str = "```";
pub const QUESTION_WORDS: [&str; 2] = ["Try:", "Predict:"];
const ANSWER_WORD: &str = "Answer:";
const COMMENT: [&str; 2] = ["<!--", "-->"];

/// Whether a line opens the answer or, if it `is_text`, the question.
fn opens_part(line: &str, is_text: bool) -> bool {
    line.starts_with(ANSWER_WORD) || (is_text && QUESTION_WORDS.iter().any(|word| line.starts_with(word)))
}

impl Step {
    /// Whether it asks for a prediction, which nothing on screen may then give away.
    pub fn asks_to_predict(&self) -> bool {
        self.question.starts_with(QUESTION_WORDS[1])
    }
}

impl Lesson {
    /// Whether its text goes on beyond [`MOST_STEPS`].
    pub fn is_cut(&self) -> bool {
        !self.original.rest.is_empty()
    }

    /// The fields that its head gives to every step.
    pub fn shared_run(&self) -> &str {
        &self.original.shared.run
    }

    /// Without its steps' prose and claims: all that is needed to open a link to it, and to move through it.
    pub fn outline(mut self) -> Self {
        for step in &mut self.steps {
            step.question = if step.asks_to_predict() { QUESTION_WORDS[1].into() } else { String::new() };
            step.answer = if step.answer.is_empty() { String::new() } else { "?".into() };
            (step.text, step.speaker_notes, step.claims) = Default::default();
        }
        self
    }

    pub fn has_tasks(&self) -> bool {
        self.steps.iter().any(|step| step.task.is_some())
    }

    /// As students may get it. What is not shown to them is left out, wherever it stands.
    pub fn for_students(mut self) -> Self {
        if self.has_tasks() {
            // A line that is no field may be a mistyped key.
            let is_field = |field: &&str| field.split_once('=').is_some_and(|(key, _)| !key.contains(':'));
            for step in &mut self.steps {
                (step.answer, step.claims) = Default::default();
                step.task.iter_mut().for_each(Task::remove_key);
                step.run = step.run.split('&').filter(is_field).collect::<Vec<_>>().join("&");
            }
            self.original = Original::default();
        }
        self.steps.iter_mut().for_each(|step| step.speaker_notes.clear());
        self.original.shared.speaker_notes.clear();
        self.original.rest.clear();
        self.original.steps.retain(|(_, text)| !text.contains(COMMENT[0]));
        self.original.head =
            if self.original.head.contains(COMMENT[0]) { String::new() } else { self.original.head };
        self
    }
}
