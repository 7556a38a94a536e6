//! Any text is a lesson. Without headings, it is one step.

use super::{ANSWER_WORD, COMMENT, FENCE, Lesson, MOST_STEPS, Original, QUESTION_WORDS, Step, opens_part};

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
    let (mut read, mut later_title) = (Vec::new(), None::<usize>);
    for whole in pieces {
        let (text, is_prose) = (whole.trim_end_matches(['\r', '\n']), !is_run && !is_code);
        let heading =
            text.strip_prefix("##").filter(|rest| is_prose && (rest.is_empty() || rest.starts_with(' ')));
        let line = match (heading, text.strip_prefix(FENCE).map(str::trim)) {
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

fn items(list: &str, separator: char) -> impl Iterator<Item = &str> {
    list.split(separator).map(str::trim).filter(|item| !item.is_empty())
}

impl Step {
    pub(crate) fn read_run_line(&mut self, line: &str) {
        match line.split_once(':').unwrap_or((line, "")) {
            ("controls", keys) => {
                self.controls = items(keys, ',').take(MOST_CONTROLS).map(String::from).collect()
            }
            ("clicker", action) => self.clicker = action.trim().into(),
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

    /// Moves a line's comments to the speaker's notes. `is_open` carries a comment from line to line.
    fn read_commented_line(&mut self, mut line: &str, is_open: &mut bool) {
        let (mut shown, mut has_comment) = (String::new(), false);
        loop {
            if *is_open {
                let (note, rest) = line.split_once(COMMENT[1]).map_or((line, None), |(a, b)| (a, Some(b)));
                self.speaker_notes.extend([note.trim(), "\n"]);
                (has_comment, *is_open, line) = (true, rest.is_none(), rest.unwrap_or_default());
            }
            let is_outside_code = |at: &usize| line[..*at].matches('`').count().is_multiple_of(2);
            let Some(at) = line.match_indices(COMMENT[0]).map(|(at, _)| at).find(is_outside_code) else {
                break;
            };
            shown += &line[..at];
            (*is_open, line) = (true, &line[at + COMMENT[0].len()..]);
        }
        shown += line;
        if !has_comment || !shown.trim().is_empty() {
            self.read_prose_line(&shown, false);
        }
    }

    fn trimmed(mut self) -> Self {
        for part in [&mut self.text, &mut self.question, &mut self.answer, &mut self.speaker_notes] {
            *part = part.trim().into();
        }
        self
    }
}

impl Lesson {
    pub fn read(source: &str) -> Self {
        let (mut original, mut later, mut steps) = (Original::default(), None, Vec::<(Step, String)>::new());
        let (mut is_in_step, mut is_in_comment) = (false, false);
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
            if let Line::Step(title) = line {
                let (run, controls) = (shared.run.clone(), shared.controls.clone());
                steps.push((Step { title: title.into(), run, controls, ..Step::default() }, String::new()));
                (is_in_step, is_in_comment) = (true, false);
            }
            let (step, text) = match steps.last_mut() {
                Some((step, text)) => (if is_in_step { step } else { shared }, text),
                None => (shared, &mut original.head),
            };
            *text += whole;
            match line {
                Line::Title(title) => original.title = title.into(),
                Line::Run(fields) => step.read_run_line(fields),
                Line::Code(code) if !is_in_comment => step.read_prose_line(code, true),
                Line::Prose(prose) | Line::Code(prose) => step.read_commented_line(prose, &mut is_in_comment),
                Line::Step(_) | Line::LaterTitle | Line::RunStart | Line::RunEnd => {}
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
