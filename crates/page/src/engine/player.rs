//! Connects the [`Player`] to the controls, the workers and the browser's frames.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use downhill_worker::{Controls, Effects, Lookahead, Playback, Player};
use sycamore::prelude::*;

use crate::browser::{next_frame, now};
use crate::reactive::effect;
use crate::state::App;
use crate::workers::{Workers, cores};

struct Wiring {
    app: App,
    player: RefCell<Player>,
    lookahead: Rc<RefCell<Lookahead>>,
    workers: Rc<Workers>,
    is_frame_due: Cell<bool>,
}

pub fn connect(app: App, lookahead: Rc<RefCell<Lookahead>>) {
    let wiring = Rc::new(Wiring {
        app,
        player: RefCell::default(),
        lookahead,
        workers: Rc::default(),
        is_frame_due: false.into(),
    });
    let (on_start, on_retry, stride) = (wiring.clone(), wiring.clone(), app.watch(|doc| doc.view.stride));
    effect(on((app.playback, stride), move || {
        on_start.player.borrow_mut().restart_pace(&on_start.controls())
    }));
    effect(on(app.retries, move || {
        if app.retries.get() > 0 {
            on_retry.player.borrow_mut().retry();
            on_retry.advance();
        }
    }));
    effect(on((app.doc, app.playback, app.is_dragging), move || {
        if wiring.player.borrow().is_superseded_by(&app.current()) {
            wiring.workers.cancel();
        }
        wiring.advance();
    }));
}

impl Wiring {
    fn controls(&self) -> Controls {
        let App { doc, timeline, playback, speed, .. } = self.app;
        untrack(|| Controls {
            doc: doc.get_clone(),
            timeline: timeline.get_clone(),
            playback: playback.get(),
            speed: speed.get(),
            is_dragging: self.app.is_dragging.get(),
            now: now(),
        })
    }

    /// Starts whatever work is due, and tells the page how things stand.
    fn advance(self: &Rc<Self>) {
        self.start_work();
        if self.player.borrow().needs_frame(self.app.playback.get_untracked())
            && !self.is_frame_due.replace(true)
        {
            let this = self.clone();
            next_frame(move || this.frame());
        }
        let (shown, status) = {
            let player = self.player.borrow();
            (player.shown().cloned(), player.status(&self.app.current()))
        };
        self.app.show(shown, status);
    }

    fn start_work(self: &Rc<Self>) {
        self.player.borrow_mut().take_from(&self.lookahead.borrow(), &self.controls());
        let Some(order) = self.player.borrow_mut().next_order(&self.controls(), cores()) else { return };
        let this = self.clone();
        let hear = move |outcome| {
            let effects = this.player.borrow_mut().hear(outcome, &this.controls());
            this.obey(effects);
        };
        self.workers.ask(order.doc.clone(), order.workers, &|share| order.job(share), Box::new(hear));
    }

    fn frame(self: &Rc<Self>) {
        self.is_frame_due.set(false);
        // The worker gets its next slice first, so that it trains while the page draws.
        if self.app.playback.get_untracked() != Playback::Paused {
            self.start_work();
        }
        let effects = self.player.borrow_mut().frame(&self.controls());
        self.obey(effects);
    }

    fn obey(self: &Rc<Self>, Effects { travel_to, pause, notice }: Effects) {
        let app = self.app;
        batch(|| {
            if let Some(place) = travel_to {
                app.adjust(|doc| doc.travel_to(place));
            }
            if pause {
                app.pause();
            }
            if let Some(notice) = notice {
                app.notify(vec![notice.into()]);
            }
        });
        self.advance();
    }
}
