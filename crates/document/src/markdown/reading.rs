//! Any text is a lesson. Without headings, it is one step.

use super::{
    ANSWER_WORD, COMMENT, FENCE, Lesson, MOST_STEPS, Original, QUESTION_WORDS, Step, Task, opens_part,
};

const MOST_CONTROLS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Line<'a> {
    Title(&'a str),
    /// The title of a lesson that was pasted after another, and has shared settings of its own.
    LaterTitle,
    Step(&'a str),
    RunStart,
    Run(&'a str),
    RunEnd,
    /// The block of YAML with which other programs' files begin.
    FrontMatter(&'a str),
    Code(&'a str),
    Prose(&'a str),
}

/// Each line with its line ending, and what it is.
pub(crate) fn lines(source: &str) -> Vec<(&str, Line<'_>)> {
    let pieces = source.split_inclusive('\n').flat_map(|line| {
        let body = line.trim_end_matches(['\r', '\n']).len();
        let last = line[..body].rfind('\r').map_or(0, |at| at + 1);
        line[..last].split_inclusive('\r').chain([&line[last..]])
    });
    let (mut is_run, mut is_code, mut is_top, mut has_run) = (false, false, true, false);
    let (mut read, mut later_title, mut is_comment, mut end) = (Vec::new(), None::<usize>, false, 0);
    let front_matter = source
        .strip_prefix("---\n")
        .filter(|rest| rest.lines().next().is_some_and(|line| line.contains(": ")));
    let front_matter =
        front_matter.and_then(|rest| rest.find("\n---\n")).map_or(0, |at| at + "---\n\n---\n".len());
    for whole in pieces {
        end += whole.len();
        let (text, is_prose) = (whole.trim_end_matches(['\r', '\n']), !is_run && !is_code);
        let heading =
            text.strip_prefix("##").filter(|rest| is_prose && (rest.is_empty() || rest.starts_with(' ')));
        let line = match (heading, text.strip_prefix(FENCE).map(str::trim)) {
            _ if end <= front_matter => Line::FrontMatter(text),
            _ if is_comment => Line::Prose(text),
            (Some(title), _) => Line::Step(title.trim()),
            (_, Some("run")) if is_prose => Line::RunStart,
            (_, Some(_)) if is_run => Line::RunEnd,
            _ if is_run => Line::Run(text.trim()),
            (_, None) if is_prose && is_top && text.starts_with("# ") => Line::Title(text[2..].trim()),
            (_, None) if is_prose => Line::Prose(text),
            (_, fence) => {
                is_code ^= fence.is_some();
                Line::Code(text)
            }
        };
        if let Line::Prose(text) | Line::Step(text) | Line::Title(text) = line {
            let was_comment = is_comment;
            split_comments(text, &mut is_comment);
            // One that is never closed ends with its step, and cannot hide the rest.
            let is_closed =
                || source[end..].split(COMMENT[0]).next().is_some_and(|rest| rest.contains(COMMENT[1]));
            is_comment = is_comment && ((was_comment && !text.contains(COMMENT[1])) || is_closed());
            if was_comment {
                read.push((whole, line));
                continue;
            }
        }
        match line {
            Line::Title(_) => is_top = false,
            Line::Step(_) => (is_top, has_run, later_title) = (false, false, None),
            Line::Prose(text) if has_run && text.starts_with("# ") => later_title = Some(read.len()),
            Line::RunStart => {
                is_run = true;
                has_run = read.iter().rev().any(|(_, line)| matches!(line, Line::Step(_)));
                if let Some(at) = later_title.take() {
                    read[at] = (read[at].0, Line::LaterTitle);
                }
            }
            Line::RunEnd => is_run = false,
            _ => {}
        }
        read.push((whole, line));
    }
    read
}

/// What is shown of a line, and the comments in it. `is_open` carries a comment from line to line.
fn split_comments<'a>(mut line: &'a str, is_open: &mut bool) -> (String, Vec<&'a str>) {
    let (mut shown, mut comments) = (String::new(), Vec::new());
    loop {
        if *is_open {
            let (comment, rest) = line.split_once(COMMENT[1]).map_or((line, None), |(a, b)| (a, Some(b)));
            comments.push(comment.trim());
            (*is_open, line) = (rest.is_none(), rest.unwrap_or_default());
        }
        let mut is_code = false;
        let opens = |&(at, letter): &(usize, char)| {
            is_code ^= letter == '`';
            !is_code && line[at..].starts_with(COMMENT[0])
        };
        let Some((at, _)) = line.char_indices().find(opens) else { return (shown + line, comments) };
        shown += &line[..at];
        (*is_open, line) = (true, &line[at + COMMENT[0].len()..]);
    }
}

/// Without the marks that may close a heading.
fn heading(text: &str) -> String {
    text.trim_end().trim_end_matches('#').strip_suffix(' ').unwrap_or(text).trim().into()
}

fn items(list: &str, separator: char) -> impl Iterator<Item = &str> {
    list.split(separator).map(str::trim).filter(|item| !item.is_empty())
}

impl Step {
    pub(crate) fn read_run_line(&mut self, line: &str) {
        let (key, text) = line.split_once(':').unwrap_or((line, ""));
        match (key.trim().to_ascii_lowercase().as_str(), text) {
            (key, text) if let Some(next) = Task::read(key, text) => {
                self.task = Some(self.task.take().map_or(next.clone(), |task| task.followed_by(next)))
            }
            ("points", points) => self.points = points.trim().into(),
            ("controls", keys) => {
                self.controls = items(keys, ',').take(MOST_CONTROLS).map(String::from).collect()
            }
            ("clicker", action) => self.clicker = action.trim().into(),
            ("claim", claim) => self.claims.push(claim.trim().into()),
            ("cover", _) => self.is_cover = true,
            _ => {
                // Fields hold no code, so a backtick does not protect a comment.
                let fields = line.split(COMMENT[0]).next().unwrap_or_default();
                for field in items(fields.trim_start_matches('#'), '&') {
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

    /// Moves a line's comments to the speaker's notes, and gives the rest unless they were all that it had.
    fn uncommented(&mut self, line: &str, is_open: &mut bool) -> Option<String> {
        let (shown, comments) = split_comments(line, is_open);
        self.speaker_notes.extend(comments.iter().flat_map(|comment| [comment, "\n"]));
        (comments.is_empty() || !shown.trim().is_empty()).then_some(shown)
    }

    /// One that refers to a built-in step takes nothing from its own lesson's shared settings.
    pub(super) fn is_reference(&self, shared: &Self) -> bool {
        self.run.trim_prefix(&shared.run).split('&').any(|field| field.starts_with("lesson="))
    }

    fn trimmed(mut self) -> Self {
        // Without its indent, such a line would open a block that it did not.
        let first = self.text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let is_indented = first.trim_start().starts_with(FENCE) && !first.starts_with(FENCE);
        for part in [&mut self.text, &mut self.question, &mut self.answer, &mut self.speaker_notes] {
            *part = part.trim().into();
        }
        self.text.insert_str(0, if is_indented { " " } else { "" });
        self
    }
}

pub(super) fn leaves_comment_open(prose: &str) -> bool {
    let mut is_open = false;
    for (_, line) in lines(prose) {
        match line {
            Line::Code(_) if !is_open => {}
            Line::Prose(text) | Line::Code(text) => _ = split_comments(text, &mut is_open),
            _ => {}
        }
    }
    is_open
}

impl Lesson {
    pub fn read(source: &str) -> Self {
        let (mut original, mut later, mut steps) = (Original::default(), None, Vec::<(Step, String)>::new());
        let (mut is_in_step, mut is_in_comment, mut inherited) = (false, false, None::<Step>);
        let mut is_fence_hidden = false;
        for (whole, line) in lines(source.trim_start_matches('\u{feff}')) {
            if !original.rest.is_empty() || (matches!(line, Line::Step(_)) && steps.len() == MOST_STEPS) {
                original.rest += whole;
                continue;
            }
            let shared = match line {
                Line::LaterTitle => later.insert(Step::default()),
                _ => later.as_mut().unwrap_or(&mut original.shared),
            };
            is_in_step &= line != Line::LaterTitle;
            if let Line::Step(_) = line {
                let (run, controls) = (shared.run.clone(), shared.controls.clone());
                inherited = Some(Step { run, controls, ..Step::default() });
                steps.extend(inherited.clone().map(|step| (step, String::new())));
                (is_in_step, is_in_comment) = (true, false);
            }
            let (step, text) = match steps.last_mut() {
                Some((step, text)) => (if is_in_step { step } else { shared }, text),
                None => (shared, &mut original.head),
            };
            *text += whole;
            // A block whose fence is in a comment is no block.
            is_fence_hidden = matches!(line, Line::Code(_)) && (is_fence_hidden || is_in_comment);
            match line {
                Line::FrontMatter(entry) if let Some(title) = entry.strip_prefix("title:") => {
                    original.title = title.trim().trim_matches(['"', '\'']).into()
                }
                Line::Title(title) => {
                    original.title = heading(&step.uncommented(title, &mut is_in_comment).unwrap_or_default())
                }
                Line::Step(title) => {
                    step.title = heading(&step.uncommented(title, &mut is_in_comment).unwrap_or_default())
                }
                Line::Run(fields) if let Some(fields) = step.uncommented(fields, &mut false) => {
                    step.read_run_line(fields.trim())
                }
                Line::Code(code) if !is_fence_hidden => step.read_prose_line(code, true),
                Line::Prose(prose) | Line::Code(prose)
                    if let Some(shown) = step.uncommented(prose, &mut is_in_comment) =>
                {
                    // What a comment leaves behind must not become a fence.
                    let escape = if shown.starts_with(FENCE) { "\\" } else { "" };
                    step.read_prose_line(&format!("{escape}{shown}"), false)
                }
                _ => {}
            }
            if let Some(shared) = inherited
                .take_if(|shared| is_in_step && matches!(line, Line::Run(_)) && step.is_reference(shared))
            {
                step.run = step.run[shared.run.len()..].trim_start_matches('&').into();
                if step.controls == shared.controls {
                    step.controls.clear();
                }
            }
        }
        original.shared = original.shared.trimmed();
        original.steps = steps.into_iter().map(|(step, text)| (step.trimmed(), text)).collect();
        let mut steps: Vec<Step> = original.steps.iter().map(|(step, _)| step.clone()).collect();
        if steps.is_empty() {
            steps.push(std::mem::take(&mut original.shared));
            original.head.clear();
        }
        Self { title: original.title.clone(), summary: original.shared.text.clone(), steps, original }
    }
}
