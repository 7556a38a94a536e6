//! A lesson as one Markdown file. Only its headings and `run` blocks are read here; the prose stays Markdown.

/// `docs/writing-lessons.md` describes the format.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    pub title: String,
    /// The prose before the first step.
    pub summary: String,
    /// Never empty.
    pub steps: Vec<Step>,
    /// Its text went on beyond [`MOST_STEPS`].
    pub is_cut: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub title: String,
    pub text: String,
    /// Something to try or predict, beginning with that word.
    pub question: String,
    pub answer: String,
    /// The fields of a link, with those that all steps share first.
    pub run: String,
    /// The keys of the settings that get a control.
    pub controls: Vec<String>,
    /// What the text says of the run, in a form that a test can check.
    pub claims: Vec<String>,
    /// Its run illustrates the lesson in the index.
    pub is_cover: bool,
}

/// Each step gets a copy of the shared run and controls, so a short text could otherwise fill the memory.
pub const MOST_STEPS: usize = 100;
const MOST_CONTROLS: usize = 100;

const FENCE: &str = "```";
pub const QUESTION_WORDS: [&str; 2] = ["Try:", "Predict:"];
const ANSWER_WORD: &str = "Answer:";

fn items(list: &str, separator: char) -> impl Iterator<Item = &str> {
    list.split(separator).map(str::trim).filter(|item| !item.is_empty())
}

impl Step {
    /// Whether it asks for a prediction, which nothing on screen may then give away.
    pub fn asks_to_predict(&self) -> bool {
        self.question.starts_with(QUESTION_WORDS[1])
    }

    fn read_run_line(&mut self, line: &str) {
        match line.split_once(':').unwrap_or((line, "")) {
            ("controls", keys) => {
                self.controls = items(keys, ',').take(MOST_CONTROLS).map(String::from).collect()
            }
            ("claim", claim) => self.claims.push(claim.trim().into()),
            ("cover", _) => self.is_cover = true,
            _ => {
                for field in items(line.trim_start_matches('#'), '&') {
                    self.run.extend([if self.run.is_empty() { "" } else { "&" }, field]);
                }
            }
        }
    }

    fn read_prose_line(&mut self, line: &str, is_code: bool) {
        let (part, line) = match line.strip_prefix(ANSWER_WORD).filter(|_| !is_code && self.answer.is_empty())
        {
            Some(rest) => (&mut self.answer, rest),
            None if !self.answer.is_empty() => (&mut self.answer, line),
            None if !self.question.is_empty() => (&mut self.question, line),
            None if !is_code && QUESTION_WORDS.iter().any(|word| line.starts_with(word)) => {
                (&mut self.question, line)
            }
            None => (&mut self.text, line),
        };
        let unescaped = line.replacen("\\:", ":", 1);
        let was_escaped = !is_code && opens_part(&unescaped, true) && !opens_part(line, true);
        part.extend([if was_escaped { &unescaped } else { line }, "\n"]);
    }

    fn write(&self) -> String {
        let controls = (!self.controls.is_empty()).then(|| format!("controls: {}", self.controls.join(", ")));
        let claims = self.claims.iter().map(|claim| format!("claim: {claim}"));
        // A damaged first field could be taken for another kind of line.
        let starts_with_key = self.run.chars().take_while(|&c| c != '=').all(char::is_alphanumeric);
        let lines = [format!("{}{}", if starts_with_key { "" } else { "&" }, self.run)]
            .into_iter()
            .chain(controls)
            .chain(claims)
            .chain(self.is_cover.then(|| "cover".into()));
        let run = format!("{FENCE}run\n{}\n{FENCE}", lines.collect::<Vec<_>>().join("\n"));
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
            run,
            inert(&unmarked(&self.text, true)),
            inert(&unmarked(&question, false)),
            inert(&answer),
        ])
    }
}

/// Whether a line opens the answer or, if it `is_text`, the question.
fn opens_part(line: &str, is_text: bool) -> bool {
    line.starts_with(ANSWER_WORD) || (is_text && QUESTION_WORDS.iter().any(|word| line.starts_with(word)))
}

/// Prose in which no line does that. Markdown shows `\:` as a colon.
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

impl Lesson {
    /// Any text is a lesson. Without headings, it is one step.
    pub fn read(source: &str) -> Self {
        let (mut title, mut shared, mut steps) = (None, Step::default(), Vec::<Step>::new());
        let (mut is_run, mut is_code, mut is_cut) = (false, false, false);
        for line in source.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')) {
            let is_prose = !is_run && !is_code;
            if let Some(heading) =
                line.strip_prefix("##").filter(|rest| is_prose && (rest.is_empty() || rest.starts_with(' ')))
            {
                is_cut = steps.len() == MOST_STEPS;
                if is_cut {
                    break;
                }
                let (run, controls) = (shared.run.clone(), shared.controls.clone());
                steps.push(Step { title: heading.trim().into(), run, controls, ..Step::default() });
                continue;
            }
            let is_top = steps.is_empty() && title.is_none();
            let step = steps.last_mut().unwrap_or(&mut shared);
            match line.strip_prefix(FENCE).map(str::trim) {
                Some("run") if is_prose => is_run = true,
                Some(_) if is_run => is_run = false,
                None if is_run => step.read_run_line(line.trim()),
                None if is_prose && is_top && line.starts_with("# ") => {
                    title = Some(line[2..].trim().to_owned())
                }
                fence => {
                    step.read_prose_line(line, is_code);
                    is_code ^= fence.is_some();
                }
            }
        }
        let summary = if steps.is_empty() { String::new() } else { shared.text.trim().into() };
        if steps.is_empty() {
            steps.push(shared);
        }
        for part in steps.iter_mut().flat_map(|step| [&mut step.text, &mut step.question, &mut step.answer]) {
            *part = part.trim().into();
        }
        Self { title: title.unwrap_or_default(), summary, steps, is_cut }
    }

    pub fn write(&self) -> String {
        let head = [format!("# {}", self.title), inert(&self.summary)];
        paragraphs(head.into_iter().chain(self.steps.iter().map(Step::write))) + "\n"
    }

    /// Without its steps' prose and claims: all that is needed to open a link to it.
    pub fn outline(mut self) -> Self {
        for step in &mut self.steps {
            step.question = if step.asks_to_predict() { QUESTION_WORDS[1].into() } else { String::new() };
            (step.text, step.answer, step.claims) = Default::default();
        }
        self
    }
}
