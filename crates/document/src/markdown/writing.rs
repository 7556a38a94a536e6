//! Writes a lesson, leaving as they were the parts that have not been changed.

use super::reading::leaves_comment_open;
use super::{ANSWER_WORD, COMMENT, FENCE, Lesson, Original, QUESTION_WORDS, Step, opens_part};

impl Step {
    /// The block that adds its settings to the `shared` ones, if it has any to add.
    fn run_block(&self, shared: &Self) -> String {
        let shared = if self.is_reference(shared) { &Self::default() } else { shared };
        let run = self.run.trim_prefix(&shared.run).trim_start_matches('&');
        // A damaged first field could be taken for another kind of line.
        let starts_with_key = run.chars().take_while(|&c| c != '=').all(char::is_alphanumeric);
        let lines = [
            (!run.is_empty()).then(|| format!("{}{run}", if starts_with_key { "" } else { "&" })),
            (self.controls != shared.controls).then(|| format!("controls: {}", self.controls.join(", "))),
            (!self.clicker.is_empty()).then(|| format!("clicker: {}", self.clicker)),
        ];
        let claims = self.claims.iter().map(|claim| format!("claim: {claim}"));
        let lines = lines.into_iter().flatten().chain(claims).chain(self.is_cover.then(|| "cover".into()));
        let points = (!self.points.is_empty()).then(|| format!("points: {}", self.points));
        let lines = lines.chain(self.task.iter().flat_map(|task| task.lines())).chain(points);
        let lines: String = lines.map(|line| line + "\n").collect();
        if lines.is_empty() { lines } else { format!("{FENCE}run\n{lines}{FENCE}") }
    }

    fn comment(&self) -> String {
        let notes = self.speaker_notes.replace(COMMENT[1], "→").replace(COMMENT[0], "<!–");
        if notes.is_empty() { notes } else { format!("{}\n{notes}\n{}", COMMENT[0], COMMENT[1]) }
    }

    fn write(&self, shared: &Self) -> String {
        let is_introduced =
            self.question.is_empty() || QUESTION_WORDS.iter().any(|word| self.question.starts_with(word));
        let question = if is_introduced {
            self.question.clone()
        } else {
            format!("{} {}", QUESTION_WORDS[0], self.question)
        };
        let answer =
            if self.answer.is_empty() { String::new() } else { format!("{ANSWER_WORD} {}", self.answer) };
        paragraphs([
            closed(format!("## {}", self.title)),
            self.run_block(shared),
            closed(inert(&unmarked(&self.text, true))),
            closed(inert(&unmarked(&question, false))),
            closed(inert(&answer)),
            self.comment(),
        ])
    }
}

/// Prose in which no line opens another part. Markdown shows `\:` as a colon.
fn unmarked(prose: &str, is_text: bool) -> String {
    let mut is_code = false;
    let line = |line: &str| {
        is_code ^= line.starts_with(FENCE);
        if opens_part(line, is_text) && !is_code { line.replacen(':', "\\:", 1) } else { line.to_owned() }
    };
    prose.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// Prose that cannot be taken for a run or the start of another step, nor swallow the steps after it.
fn inert(prose: &str) -> String {
    let mut is_code = false;
    let line = |line: &str| {
        is_code ^= line.starts_with(FENCE);
        if line.strip_prefix(FENCE).map(str::trim) == Some("run") {
            format!("{FENCE}text")
        } else if !is_code && (line.starts_with("## ") || line == "##") {
            format!("#{line}")
        } else {
            line.to_owned()
        }
    };
    let text = prose.lines().map(line).collect::<Vec<_>>().join("\n");
    if is_code { format!("{text}\n{FENCE}") } else { text }
}

/// Prose whose last comment cannot swallow the part after it.
fn closed(prose: String) -> String {
    if leaves_comment_open(&prose) { format!("{prose}\n{}", COMMENT[1]) } else { prose }
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Adds a part on a new line or, if it has been written afresh, after an empty one.
fn append(text: &mut String, part: &str, is_fresh: bool) {
    let ending = text.chars().rev().filter(|&c| c != '\r').take(2).take_while(|&c| c == '\n').count();
    if !text.is_empty() && !part.is_empty() {
        text.push_str(&"\n".repeat((1 + usize::from(is_fresh)).saturating_sub(ending)));
    }
    text.push_str(part);
}

impl Lesson {
    pub fn write(&self) -> String {
        let has_run =
            |(read, step): (&Step, &Step)| (&read.run, &read.controls) == (&step.run, &step.controls);
        let keeps_runs = |text: &String| {
            let read = Self::read(text).steps;
            // Steps beyond the limit move up when others are removed.
            let has_moved_up = read.len() > self.steps.len() && !self.original.rest.is_empty();
            (read.len() == self.steps.len() || has_moved_up) && read.iter().zip(&self.steps).all(has_run)
        };
        // A step that has been moved or added may no longer follow from the shared settings above it.
        let fresh = Original::default();
        let mut tries = [&self.original, &fresh].into_iter().map(|original| self.written(original));
        tries.find(keeps_runs).unwrap_or_else(|| self.clone().without_comment_marks().written(&fresh))
    }

    /// Comments and code blocks that open inside each other can swallow the steps after them.
    fn without_comment_marks(mut self) -> Self {
        let parts = self
            .steps
            .iter_mut()
            .flat_map(|step| [&mut step.title, &mut step.text, &mut step.question, &mut step.answer]);
        for part in parts.chain([&mut self.title, &mut self.summary]) {
            *part = part.replace(COMMENT[0], "<!–");
        }
        self
    }

    /// With whatever of `original` still holds.
    fn written(&self, original: &Original) -> String {
        let is_head_kept = (&self.title, &self.summary) == (&original.title, &original.shared.text);
        let mut follows_fresh = !is_head_kept || original.head.is_empty();
        let mut text = if follows_fresh { self.head(&original.shared) } else { original.head.clone() };
        for step in &self.steps {
            let kept = original.steps.iter().find(|(read, _)| read == step).map(|(_, text)| text.clone());
            let is_fresh = kept.is_none();
            append(
                &mut text,
                &kept.unwrap_or_else(|| step.write(&original.shared) + "\n"),
                is_fresh || follows_fresh,
            );
            follows_fresh = is_fresh;
        }
        append(&mut text, &self.original.rest, follows_fresh);
        text
    }

    fn head(&self, shared: &Step) -> String {
        let (title, summary) = (closed(format!("# {}", self.title)), closed(inert(&self.summary)));
        let head =
            paragraphs([title, summary, shared.run_block(&Step::default()), self.original.shared.comment()]);
        if head == "# " { String::new() } else { head + "\n" }
    }
}
