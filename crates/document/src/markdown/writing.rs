//! Writes a lesson, leaving as they were the parts that have not been changed.

use super::{ANSWER_WORD, COMMENT, FENCE, Lesson, QUESTION_WORDS, Step, opens_part};

impl Step {
    /// The block that adds its settings to the `shared` ones, if it has any to add.
    fn run_block(&self, shared: &Self) -> String {
        let run = self.run.strip_prefix(&shared.run).unwrap_or(&self.run).trim_start_matches('&');
        // A damaged first field could be taken for another kind of line.
        let starts_with_key = run.chars().take_while(|&c| c != '=').all(char::is_alphanumeric);
        let lines = [
            (!run.is_empty()).then(|| format!("{}{run}", if starts_with_key { "" } else { "&" })),
            (self.controls != shared.controls).then(|| format!("controls: {}", self.controls.join(", "))),
            (!self.clicker.is_empty()).then(|| format!("clicker: {}", self.clicker)),
        ];
        let claims = self.claims.iter().map(|claim| format!("claim: {claim}"));
        let lines = lines.into_iter().flatten().chain(claims).chain(self.is_cover.then(|| "cover".into()));
        let lines: String = lines.map(|line| line + "\n").collect();
        if lines.is_empty() { lines } else { format!("{FENCE}run\n{lines}{FENCE}") }
    }

    fn comment(&self) -> String {
        let notes = inert(&self.speaker_notes.replace(COMMENT[1], "→"));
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
            format!("## {}", self.title),
            self.run_block(shared),
            inert(&unmarked(&self.text, true)),
            inert(&unmarked(&question, false)),
            inert(&answer),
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

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Each part ends with an empty line, unless it is the last.
fn joined(parts: impl Iterator<Item = String>) -> String {
    let parts = parts.filter(|part| !part.is_empty());
    parts.fold(String::new(), |text, part| {
        let ending = text.chars().rev().filter(|&c| c != '\r').take(2).take_while(|&c| c == '\n').count();
        let gap = if text.is_empty() { 0 } else { 2 - ending };
        text + &"\n".repeat(gap) + &part
    })
}

impl Lesson {
    pub fn write(&self) -> String {
        let original = &self.original;
        let is_head_kept = !original.head.is_empty()
            && (&self.title, &self.summary) == (&original.title, &original.shared.text);
        let head = if is_head_kept { original.head.clone() } else { self.head(&original.shared) };
        let text = |step: &Step| match original.steps.iter().find(|(read, _)| read == step) {
            Some((_, text)) => text.clone(),
            None => step.write(&original.shared) + "\n",
        };
        let kept =
            joined([head].into_iter().chain(self.steps.iter().map(text)).chain([original.rest.clone()]));
        // A step that has been moved or added may no longer follow from the shared settings above it.
        let has_run =
            |(read, step): (&Step, &Step)| (&read.run, &read.controls) == (&step.run, &step.controls);
        let read = Self::read(&kept).steps;
        if read.len() >= self.steps.len() && read.iter().zip(&self.steps).all(has_run) {
            return kept;
        }
        let (none, rest) = (Step::default(), original.rest.clone());
        let steps = self.steps.iter().map(|step| step.write(&none) + "\n");
        joined([self.head(&none)].into_iter().chain(steps).chain([rest]))
    }

    fn head(&self, shared: &Step) -> String {
        let head = paragraphs([
            format!("# {}", self.title),
            inert(&self.summary),
            shared.run_block(&Step::default()),
        ]);
        if head == "# " { String::new() } else { head + "\n" }
    }
}
