//! What a clicker's two buttons do. Forwards: play or step, open the answer, move on. Backwards undoes each in turn.

use downhill_core::Position;
use downhill_run::{Place, Stride};

use crate::markdown::Step;
use crate::settings::{ControlName, Document};

/// More presses than this would be a film.
const MOST_PRESSES: u32 = 100;

/// What a step's run does before its answer opens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Nothing,
    Play,
    Steps(u32),
}

impl Action {
    /// Reads what follows `clicker:`.
    pub fn named(text: &str) -> Option<Self> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["nothing"] => Some(Self::Nothing),
            ["play"] => Some(Self::Play),
            ["step"] => Some(Self::Steps(1)),
            ["step", count] => {
                count.parse().ok().filter(|count| (1..=MOST_PRESSES).contains(count)).map(Self::Steps)
            }
            _ => None,
        }
    }

    /// That of a step which has just been opened as `start`.
    fn of(step: &Step, start: &Document) -> Self {
        let timeline = start.timeline();
        let is_in_update =
            |stops: &u32| timeline.moved(start.place(), (*stops).into()).position == start.position();
        match Self::named(&step.clicker) {
            _ if start.is_slide() => Self::Nothing,
            Some(action) => action,
            None if start.view.stride == Stride::Line => {
                Self::Steps((1..=MOST_PRESSES).take_while(is_in_update).count().max(1) as u32)
            }
            None if start.hides(ControlName::Play) => Self::Nothing,
            None => Self::Play,
        }
    }
}

/// What the page knows beyond the document.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub is_playing: bool,
    /// The run has stopped by itself.
    pub has_ended: bool,
    pub is_answer_open: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Click {
    Play,
    Seek(Place),
    Answer { is_open: bool },
    Open { step: Box<Document>, is_answer_open: bool },
}

impl Document {
    /// The open step's action, and the places at which it starts and ends.
    fn action(&self) -> Option<(Action, Place, Place)> {
        let start = self.at_step(self.lesson.step);
        let (action, first) = (Action::of(&self.open_step()?, &start), start.place());
        let last = match action {
            Action::Nothing => first,
            Action::Play => Position::epoch(self.last_epoch()).into(),
            Action::Steps(stops) => self.timeline().moved(first, stops.into()),
        };
        Some((action, first, last))
    }

    /// The same once a clicker has gone through its step's action.
    pub fn finished(mut self) -> Self {
        if let Some((.., last)) = self.action() {
            self.travel_to(last);
        }
        self
    }

    /// `None` at either end of the lesson.
    pub fn click(&self, is_forwards: bool, progress: Progress) -> Option<Click> {
        let has_answer = |doc: &Self| doc.open_step().is_some_and(|step| !step.answer.is_empty());
        let ((action, first, last), place) = (self.action()?, self.place());
        let by = |stops| Click::Seek(self.timeline().moved(place, stops));
        let is_due = place < last && !progress.has_ended && !progress.is_answer_open;
        Some(match (is_forwards, action) {
            (true, Action::Play) if is_due && progress.is_playing => Click::Seek(last),
            (true, Action::Play) if is_due => Click::Play,
            (true, Action::Steps(_)) if is_due => by(1),
            (true, _) if has_answer(self) && !progress.is_answer_open => Click::Answer { is_open: true },
            (true, _) => Click::Open { step: self.neighbouring_step(true)?.into(), is_answer_open: false },
            (false, _) if progress.is_answer_open => Click::Answer { is_open: false },
            (false, Action::Steps(_)) if place > last => Click::Seek(last),
            (false, Action::Steps(_)) if place > first => by(-1),
            (false, Action::Play) if place > first => Click::Seek(first),
            (false, _) => {
                let step = self.neighbouring_step(false)?.finished();
                Click::Open { is_answer_open: has_answer(&step), step: step.into() }
            }
        })
    }
}
