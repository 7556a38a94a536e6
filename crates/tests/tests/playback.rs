//! The player, with a real session for its worker and a clock that the test moves.

use std::assert_matches;

use downhill_document::{Document, Setting, SliderScale};
use downhill_run::Share;
use downhill_worker::{
    Controls, Download, Effects, Job, Lookahead, Outcome, Playback, Player, Reply, Request, Session, Status,
};

use crate::support::{changed, doc};

struct Bench {
    player: Player,
    controls: Controls,
    session: Session,
    sent: Document,
}

impl Bench {
    fn new(link: &str) -> Self {
        let doc = doc(link);
        let controls = Controls {
            timeline: doc.timeline().into(),
            doc: doc.into(),
            playback: Playback::Paused,
            speed: 1.0,
            is_dragging: false,
            now: 0.0,
        };
        Self { player: Player::default(), controls, session: Session::default(), sent: Document::default() }
    }

    fn open(&mut self, doc: Document) {
        (self.controls.timeline, self.controls.doc) = (doc.timeline().into(), doc.into());
    }

    fn play(&mut self, playback: Playback) {
        self.controls.playback = playback;
        self.player.restart_pace(&self.controls);
    }

    fn ask(&mut self) -> Option<Outcome> {
        let order = self.player.next_order(&self.controls, 1)?;
        let request = Request { edits: order.doc.differences(&self.sent), job: order.job(Share::WHOLE) };
        self.sent = Document::clone(&order.doc);
        Some(Outcome::Replied(self.session.respond(request, &|| 0.0)))
    }

    fn obey(&mut self, effects: Effects) {
        if let Some(place) = effects.travel_to {
            self.open(changed(&self.controls.doc, |doc| doc.travel_to(place)));
        }
        if effects.pause {
            self.controls.playback = Playback::Paused;
        }
    }

    fn hear(&mut self, outcome: Outcome) {
        let effects = self.player.hear(outcome, &self.controls);
        self.obey(effects);
    }

    /// Each lasts 20 ms, and the worker answers within it.
    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.controls.now += 20.0;
            self.ask().into_iter().for_each(|outcome| self.hear(outcome));
            let effects = self.player.frame(&self.controls);
            self.obey(effects);
        }
    }

    /// The next order ends like this, whatever the worker would have said.
    fn answer_with(&mut self, outcome: Outcome) {
        self.player.next_order(&self.controls, 1).expect("there is work to do");
        self.hear(outcome);
    }

    fn status(&self) -> Status {
        self.player.status(&self.controls.doc)
    }

    fn epoch(&self) -> u32 {
        self.player.shown().unwrap().snapshot.summary.position.epoch
    }
}

#[test]
fn a_picture_is_asked_for_once_and_the_camera_asks_for_none() {
    let mut bench = Bench::new("#points=20&epoch=3");
    assert_eq!(bench.status(), Status::Computing(None));
    bench.frames(1);
    assert_eq!((bench.status(), bench.epoch(), bench.ask()), (Status::Current, 3, None));
    bench.open(changed(&bench.controls.doc, |doc| doc.camera.turn = 90.0));
    assert_eq!((bench.status(), bench.ask()), (Status::Current, None));
    bench.open(doc("#points=20&epoch=3&rate=0.3"));
    assert!(bench.status().is_stale());
}

#[test]
fn the_timeline_takes_eight_seconds_and_time_away_is_not_made_up() {
    let mut bench = Bench::new("#points=20&epochs=80");
    bench.play(Playback::ToTheEnd);
    bench.frames(202);
    assert_eq!(bench.epoch(), 40);
    bench.controls.now += 60_000.0;
    bench.frames(1);
    assert!((41..=42).contains(&bench.epoch()));
    bench.frames(250);
    assert_eq!(
        (bench.epoch(), bench.controls.playback, bench.status()),
        (80, Playback::Paused, Status::Current)
    );
}

#[test]
fn lines_play_at_one_a_second() {
    let mut bench = Bench::new("#data=xor-table&views=algorithm&stride=line");
    let third = bench.controls.timeline.moved(bench.controls.doc.place(), 3);
    bench.play(Playback::Playing);
    bench.frames(160);
    assert_eq!(bench.controls.doc.place(), third);
}

#[test]
fn a_reply_that_arrives_after_a_pause_moves_nothing() {
    let mut bench = Bench::new("#points=20");
    bench.frames(1);
    bench.play(Playback::Playing);
    bench.controls.now += 50.0;
    let outcome = bench.ask().unwrap();
    bench.controls.playback = Playback::Paused;
    bench.hear(outcome);
    bench.frames(2);
    assert_eq!((bench.epoch(), bench.controls.doc.position().epoch, bench.status()), (0, 0, Status::Current));
}

#[test]
fn pausing_a_slow_run_makes_its_picture_current_at_once() {
    let mut bench = Bench::new("#points=20");
    bench.frames(1);
    bench.play(Playback::Playing);
    bench.controls.now += 50.0;
    bench.answer_with(Outcome::Replied(Reply::Working(0.25, None)));
    assert_eq!(bench.status(), Status::Advancing(0.25));
    bench.controls.playback = Playback::Paused;
    assert_eq!((bench.ask(), bench.status()), (None, Status::Current));
}

#[test]
fn after_a_move_there_and_back_the_picture_on_its_way_is_not_shown() {
    let mut bench = Bench::new("#points=20&epoch=3");
    bench.frames(1);
    bench.open(doc("#points=20&epoch=9"));
    let outcome = bench.ask().unwrap();
    bench.open(doc("#points=20&epoch=3"));
    bench.hear(outcome);
    bench.player.frame(&bench.controls);
    assert_eq!((bench.epoch(), bench.status()), (3, Status::Current));
}

#[test]
fn a_download_and_its_failure_mark_the_old_picture_until_a_retry_works() {
    let mut bench = Bench::new("#points=20");
    bench.frames(1);
    bench.open(doc("#points=30"));
    bench.answer_with(Outcome::Waiting(Download::Mnist(0.5)));
    assert_eq!((bench.status().is_stale(), bench.status().progress()), (true, Some(0.5)));
    bench.answer_with(Outcome::NeverStarted("Offline.".into()));
    assert_eq!((bench.status(), bench.ask()), (Status::Failed("Offline.".into()), None));
    bench.player.retry();
    bench.frames(1);
    assert_eq!(bench.status(), Status::Current);
}

#[test]
fn a_replaced_worker_is_asked_again_and_the_third_crash_is_a_failure() {
    let mut bench = Bench::new("#points=20");
    for end in [Outcome::Abandoned, Outcome::Abandoned, Outcome::Died, Outcome::Abandoned, Outcome::Died] {
        bench.answer_with(end);
    }
    assert_eq!(bench.status(), Status::Computing(None));
    bench.answer_with(Outcome::Died);
    assert_matches!(bench.status(), Status::Failed(_));
    bench.open(doc("#points=30"));
    assert_eq!(bench.status(), Status::Computing(None));
}

#[test]
fn a_failed_run_says_so_again_after_a_visit_to_one_that_never_finished() {
    let (failing, failed) = ("#points=20&epoch=3", || Outcome::Replied(Reply::Failed("No.".into())));
    let mut bench = Bench::new(failing);
    bench.answer_with(failed());
    bench.open(doc("#data=iris"));
    bench.answer_with(Outcome::Waiting(Download::Part));
    bench.open(doc(failing));
    bench.answer_with(failed());
    assert_eq!(bench.status(), Status::Failed("No.".into()));
}

#[test]
fn the_picture_follows_a_blank_page_going() {
    let mut bench = Bench::new("#points=20&tool=draw&blank=classes");
    bench.frames(1);
    bench.open(doc("#points=20&tool=draw"));
    bench.frames(1);
    assert_eq!(bench.player.shown().unwrap().doc, bench.controls.doc);
}

#[test]
fn a_drag_gets_the_same_run_with_a_rougher_curve_and_letting_go_completes_it() {
    let [mut dragged, mut plain] = [(); 2].map(|()| Bench::new("#points=20&epoch=500"));
    dragged.controls.is_dragging = true;
    [&mut dragged, &mut plain].into_iter().for_each(|bench| bench.frames(2));
    let snapshot = |bench: &Bench| bench.player.shown().unwrap().snapshot.clone();
    let (rough, fine) = (snapshot(&dragged), snapshot(&plain));
    assert!(rough.summary.is_rough && dragged.status() == Status::Current);
    assert_eq!((rough.summary.standing.now, &rough.views), (fine.summary.standing.now, &fine.views));

    dragged.controls.is_dragging = false;
    let outcome = dragged.ask().unwrap();
    assert_eq!(dragged.status(), Status::Advancing(0.0));
    dragged.hear(outcome);
    dragged.frames(1);
    assert_eq!((dragged.status(), snapshot(&dragged), dragged.ask()), (Status::Current, fine, None));
}

/// Has a worker of its own make up to `count` pictures. Returns their rates.
fn look_ahead(lookahead: &mut Lookahead, doc: &Document, count: usize) -> Vec<f64> {
    let (mut session, mut sent) = (Session::default(), Document::default());
    let next = |_| {
        let next = lookahead.next(doc, SliderScale::decades((0.001, 10.0)))?;
        let request = Request { edits: next.differences(&sent), job: Job::ShowRoughly };
        lookahead.keep(&session.respond(request, &|| 0.0), 1.0);
        sent = next;
        Some(sent.run.rate)
    };
    (0..count).map_while(next).collect()
}

fn at_rate(doc: &Document, rate: f64) -> Document {
    doc.edited(Setting::Rate, &rate.to_string(), false).unwrap().0
}

#[test]
fn a_picture_made_in_advance_is_the_one_that_a_drag_would_get() {
    for link in [
        "#points=20&epoch=300",
        "#data=line&hidden=none&points=16&epoch=5&views=surface,contours,weights,gradients",
        "#data=xor-table&hidden=2&batch=1&stride=line&epoch=2&line=5&views=signals,numbers",
        "#points=20&epoch=9&race=seed:1;seed:2&views=race,loss",
    ] {
        let ([mut helped, mut plain], mut lookahead) =
            ([(); 2].map(|()| Bench::new(link)), Lookahead::default());
        let rate = look_ahead(&mut lookahead, &doc(link), 3)[2];
        for bench in [&mut helped, &mut plain] {
            bench.frames(2);
            bench.controls.is_dragging = true;
            bench.open(at_rate(&doc(link), rate));
        }
        helped.player.take_from(&lookahead, &helped.controls);
        assert_eq!(helped.ask(), None, "{link}");
        let [made, asked] = [&mut helped, &mut plain].map(|bench| {
            bench.frames(2);
            (bench.status(), Reply::Done(bench.player.shown().unwrap().snapshot.clone().into()).to_bytes())
        });
        assert!(made == asked && made.0 == Status::Current, "{link}");
    }
}

#[test]
fn a_late_reply_does_not_replace_a_picture_made_in_advance_and_letting_go_completes_it() {
    let (mut bench, mut lookahead) = (Bench::new("#points=20&epoch=300"), Lookahead::default());
    let start = Document::clone(&bench.controls.doc);
    let rate = look_ahead(&mut lookahead, &start, 1)[0];
    bench.controls.is_dragging = true;
    bench.open(at_rate(&start, 2.0));
    let late = bench.ask().unwrap();
    bench.open(at_rate(&start, rate));
    bench.player.take_from(&lookahead, &bench.controls);
    bench.hear(late);
    assert_eq!(bench.ask(), None);
    bench.frames(1);
    assert_eq!((bench.status(), bench.player.shown().unwrap().doc.run.rate), (Status::Current, rate));

    bench.controls.is_dragging = false;
    bench.player.take_from(&lookahead, &bench.controls);
    bench.frames(2);
    assert!(!bench.player.shown().unwrap().snapshot.summary.is_rough);
}

#[test]
fn the_lookahead_goes_the_way_of_the_pointer_and_ends() {
    let (start, mut lookahead) =
        (doc("#points=8&hidden=none&epoch=1&rate=0.5&views=loss"), Lookahead::default());
    // The notches are 10^(1/50) apart, to two digits.
    assert_eq!(look_ahead(&mut lookahead, &start, 3), [0.52, 0.55, 0.58]);
    assert_eq!(look_ahead(&mut lookahead, &at_rate(&start, 0.05), 3), [0.048, 0.046, 0.044]);
    assert!((150..=195).contains(&look_ahead(&mut lookahead, &start, 999).len()));
}

#[test]
fn the_lookahead_serves_no_other_run_and_takes_on_no_heavy_one() {
    let (link, mut lookahead) = ("#points=20&epoch=3", Lookahead::default());
    let rate = look_ahead(&mut lookahead, &doc(link), 1)[0];
    assert!(lookahead.snapshot(&at_rate(&doc(link), rate)).is_some());
    for other in ["#points=20&epoch=4", "#points=20&epoch=3&seed=9", "#points=20&epoch=3&views=loss"] {
        assert!(lookahead.snapshot(&at_rate(&doc(other), rate)).is_none(), "{other}");
    }
    for heavy in ["#epoch=0", "#hidden=64,64&epoch=500", "#data=mnist&epoch=1", "#points=500000&epoch=1"] {
        assert!(look_ahead(&mut lookahead, &doc(heavy), 1).is_empty(), "{heavy}");
    }
}

#[test]
fn a_run_that_takes_over_the_examples_of_the_last_is_the_same_as_a_fresh_one() {
    let mut kept = Bench::new("");
    for settings in [
        "",
        "rate=0.3",
        "standardise=true",
        "precision=f64",
        "precision=f64&rate=1",
        "learner=perceptron",
        "output=softmax",
        "features=x1,x1x2",
        "early=true",
        "test=0.5",
        "race=rate:1;standardise:true",
        "",
    ] {
        let mut fresh = Bench::new(&format!("#points=20&epoch=3&{settings}"));
        kept.open(Document::clone(&fresh.controls.doc));
        let outcome = kept.ask().unwrap();
        assert_matches!(outcome, Outcome::Replied(Reply::Done(_)));
        assert!(Some(&outcome) == fresh.ask().as_ref(), "{settings}");
        kept.hear(outcome);
    }
}

#[test]
fn the_lookahead_has_room_for_every_notch_of_the_default_run() {
    // A picture's size hardly depends on the epoch.
    let [all, default] = ["#points=8&hidden=none&epoch=1&views=loss", "#epoch=1"]
        .map(|link| look_ahead(&mut Lookahead::default(), &doc(link), 999).len());
    assert_eq!(default, all);
}
