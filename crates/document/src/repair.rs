//! Conflicts that go beyond one run.

use downhill_common::limits;

use crate::settings::{Compared, Document};

impl Document {
    /// Resolves every conflict, and says what it changed.
    pub fn repair(&mut self) -> Vec<String> {
        let mut notices = self.run.repair();
        if let Some(cause) = self.excess_weights() {
            self.compared = Compared::default();
            notices.push(cause + " Showing this run alone.");
        }
        if let Some((steps, cause, remedy)) = self.missing_step() {
            self.lesson.step = steps;
            notices.push(format!("{cause} {remedy}"));
        }
        notices
    }

    /// The first conflict, if there is one.
    pub fn check(&self) -> Result<(), String> {
        self.run.check()?;
        self.excess_weights().or(self.missing_step().map(|(_, cause, _)| cause)).map_or(Ok(()), Err)
    }

    fn excess_weights(&self) -> Option<String> {
        let others = self.compared_runs().into_iter().filter(|other| other.config != self.config());
        let count =
            self.run.total_weights() + others.map(|other| other.config.total_weights()).sum::<usize>();
        (count > limits::WEIGHTS)
            .then(|| format!("race and pin make {count} parameters in all, and the limit is 2 million."))
    }

    /// The last step that there is, with what is wrong and what will be done.
    fn missing_step(&self) -> Option<(u32, String, &'static str)> {
        let lesson = (self.lesson.step > 1).then(|| self.open_lesson())?;
        match lesson.map(|lesson| lesson.steps.len() as u32) {
            Some(steps) if self.lesson.step <= steps => None,
            Some(steps) => {
                Some((steps, format!("step cannot be more than this lesson's {steps}."), "Showing the last."))
            }
            None => Some((1, "step needs a lesson.".into(), "It was ignored.")),
        }
    }
}
