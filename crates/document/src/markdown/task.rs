//! The lines of a `run` block that set a task. Their texts are kept as written, and are checked where they are used.

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// Claims that must all hold of the student's run.
    Goal(Vec<String>),
    /// The students' copy has no `expression`.
    Number {
        expression: String,
        tolerance: String,
    },
    /// The name of an exercise.
    Practice(String),
    /// Each option, and whether it is right.
    Choice(Vec<(String, bool)>),
    Written,
}

impl Task {
    pub fn read(key: &str, text: &str) -> Option<Self> {
        let text = text.trim().to_owned();
        Some(match key {
            "goal" => Self::Goal(vec![text]),
            "number" => {
                let (expression, tolerance) =
                    text.split_once('±').or(text.split_once("+/-")).unwrap_or((&text, ""));
                Self::Number { expression: expression.trim().into(), tolerance: tolerance.trim().into() }
            }
            "practice" => Self::Practice(text),
            "choice" | "right" => Self::Choice(vec![(text, key == "right")]),
            "written" => Self::Written,
            _ => return None,
        })
    }

    /// With the next line's task, which takes its place unless it adds a claim or an option.
    pub(super) fn followed_by(self, next: Self) -> Self {
        match (self, next) {
            (Self::Goal(mut claims), Self::Goal(more)) => {
                claims.extend(more);
                Self::Goal(claims)
            }
            (Self::Choice(mut options), Self::Choice(more)) => {
                options.extend(more);
                Self::Choice(options)
            }
            (_, next) => next,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Goal(_) => "goal",
            Self::Number { .. } => "number",
            Self::Practice(_) => "practice",
            Self::Choice(_) => "choice",
            Self::Written => "written",
        }
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let line = |key: &str, text: &str| format!("{key}: {}", text.trim()).trim_end().to_owned();
        match self {
            Self::Goal(claims) => claims.iter().map(|claim| line("goal", claim)).collect(),
            Self::Number { expression, tolerance } if tolerance.is_empty() => {
                vec![line("number", expression)]
            }
            Self::Number { expression, tolerance } => {
                vec![line("number", &format!("{expression} ± {tolerance}"))]
            }
            Self::Practice(exercise) => vec![line("practice", exercise)],
            Self::Choice(options) => options
                .iter()
                .map(|(text, is_right)| line(if *is_right { "right" } else { "choice" }, text))
                .collect(),
            Self::Written => vec!["written".into()],
        }
    }

    pub(super) fn remove_key(&mut self) {
        match self {
            Self::Number { expression, .. } => expression.clear(),
            Self::Choice(options) => options.iter_mut().for_each(|(_, is_right)| *is_right = false),
            Self::Goal(_) | Self::Practice(_) | Self::Written => {}
        }
    }
}
