//! Workers that each do a share of one job, and answer as one.

use std::cell::RefCell;
use std::rc::Rc;

use downhill_lab::messages::{Job, Reply};
use downhill_lab::settings::Settings;
use downhill_lab::sharing::{self, Share};
use sycamore::web::window;

use super::worker::{Outcome, Then, Worker};

pub fn cores() -> usize {
    window().navigator().hardware_concurrency() as usize
}

#[derive(Default)]
struct Member {
    worker: Rc<Worker>,
    outcome: Option<Outcome>,
}

#[derive(Default)]
pub struct Crew {
    members: RefCell<Vec<Member>>,
    /// The settings of a job that only some members have finished. They are not asked for it again.
    unfinished: RefCell<Option<Rc<Settings>>>,
    then: RefCell<Option<Then>>,
}

impl Crew {
    pub fn is_busy(&self) -> bool {
        self.then.borrow().is_some()
    }

    pub fn ask(self: &Rc<Self>, settings: Rc<Settings>, size: usize, job: &dyn Fn(Share) -> Job, then: Then) {
        let members = &mut *self.members.borrow_mut();
        let carries_on = self.unfinished.take().as_ref() == Some(&settings) && members.len() == size;
        members.iter().skip(size).for_each(|spare| spare.worker.stop());
        members.resize_with(size, Member::default);
        self.then.replace(Some(then));
        for (index, member) in members.iter_mut().enumerate() {
            if carries_on
                && matches!(member.outcome, Some(Outcome::Replied(Reply::Done(_) | Reply::Raced(..))))
            {
                continue;
            }
            member.outcome = None;
            let (this, asked) = (self.clone(), settings.clone());
            let job = job(Share { index, of: size });
            member.worker.ask(settings.clone(), job, move |outcome| this.hear(asked, index, outcome));
        }
    }

    fn hear(&self, asked: Rc<Settings>, index: usize, outcome: Outcome) {
        let mut members = self.members.borrow_mut();
        members[index].outcome = Some(outcome);
        if members.iter().any(|member| member.outcome.is_none()) {
            return;
        }
        let is_working =
            |member: &Member| matches!(member.outcome, Some(Outcome::Replied(Reply::Working(..))));
        let is_unfinished = members.iter().any(is_working);
        let outcomes = members.iter_mut().filter_map(|member| match member.outcome {
            Some(Outcome::Replied(Reply::Done(_) | Reply::Raced(..))) if is_unfinished => {
                Some(Outcome::Replied(Reply::Working(1.0, None)))
            }
            _ => member.outcome.take(),
        });
        let joined = outcomes.enumerate().reduce(|(_, earlier), (index, next)| match (earlier, next) {
            (Outcome::Replied(earlier), Outcome::Replied(next)) => {
                (index, Outcome::Replied(sharing::join(earlier, next, index)))
            }
            (Outcome::Replied(_), loss) | (loss, _) => (index, loss),
        });
        drop(members);
        self.unfinished.replace(is_unfinished.then_some(asked));
        if let (Some(then), Some((_, outcome))) = (self.then.take(), joined) {
            then(outcome);
        }
    }
}
