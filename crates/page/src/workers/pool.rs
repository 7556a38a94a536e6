//! Workers that each do a share of one job, and answer as one.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use downhill_document::Document;
use downhill_run::Share;
use downhill_worker::{Job, Outcome, Pool};
use sycamore::web::window;

use super::trainer::Trainer;

pub fn cores() -> usize {
    window().navigator().hardware_concurrency() as usize
}

type Then = Box<dyn FnOnce(Outcome)>;

#[derive(Default)]
pub struct Workers {
    trainers: RefCell<Vec<Rc<Trainer>>>,
    pool: RefCell<Pool>,
    then: Cell<Option<Then>>,
}

impl Workers {
    pub fn is_busy(&self) -> bool {
        self.pool.borrow().is_busy()
    }

    pub fn ask(self: &Rc<Self>, doc: Rc<Document>, size: usize, job: &dyn Fn(Share) -> Job, then: Then) {
        let trainers = &mut *self.trainers.borrow_mut();
        trainers.iter().skip(size).for_each(|spare| spare.stop());
        trainers.resize_with(size, Trainer::new);
        self.then.set(Some(then));
        let shares = self.pool.borrow_mut().begin(doc.clone(), size);
        for share in shares {
            let this = self.clone();
            trainers[share.index]
                .ask(doc.clone(), job(share), move |outcome| this.hear(share.index, outcome));
        }
    }

    pub fn cancel(&self) {
        self.trainers.borrow().iter().for_each(Trainer::cancel);
    }

    fn hear(&self, index: usize, outcome: Outcome) {
        let joined = self.pool.borrow_mut().hear(index, outcome);
        if let Some(outcome) = joined
            && let Some(then) = self.then.take()
        {
            then(outcome);
        }
    }
}
