//! What a worker sends to the page.

use std::cell::Cell;

use downhill_core::{Learner, Position};
use downhill_data::DataSet;
use downhill_document::{Document, Setting, link};
use downhill_export::Export;
use downhill_run::sweep::SweepData;
use downhill_run::{Config, Ending, Place, Share};
use downhill_views::Snapshot;
use downhill_worker::{Job, Reply, Request, Session, join, workers_for_race};

use crate::support::{assert_close, changed, doc, random, random_settings, random_text, run};

struct Page {
    session: Session,
    sent: Document,
    time: Cell<f64>,
}

impl Page {
    fn new() -> Self {
        Self { session: Session::default(), sent: Document::default(), time: 0.0.into() }
    }

    /// The clock runs fast, so that work is interrupted often.
    fn ask(&mut self, doc: &Document, job: Job) -> Reply {
        let edits = doc.differences(&std::mem::replace(&mut self.sent, doc.clone()));
        self.session.respond(Request { edits, job }, &|| self.time.replace(self.time.get() + 9.0))
    }

    fn show(&mut self, doc: &Document) -> Snapshot {
        loop {
            match self.ask(doc, Job::Show) {
                Reply::Done(snapshot) => return *snapshot,
                Reply::Working(..) => {}
                other => panic!("{other:?} for {}", link::write(doc).unwrap()),
            }
        }
    }

    fn sweep(link: &str) -> SweepData {
        Self::sweep_from(link, false)
    }

    fn sweep_from(link: &str, from_here: bool) -> SweepData {
        let (mut page, doc) = (Self::new(), doc(link));
        loop {
            match page.ask(&doc, Job::Sweep { share: Share::WHOLE, from_here }) {
                Reply::Swept(picture) if picture.is_complete => return picture,
                reply => assert!(matches!(reply, Reply::Swept(_))),
            }
        }
    }
}

/// Cuts a run down to what a quick test can afford.
fn brief(mut doc: Document) -> Option<Document> {
    (doc.at.position.epoch, doc.run.epochs) = (doc.at.position.epoch % 4, 4);
    (doc.run.data.points, doc.run.pretrain, doc.run.leaps) =
        (doc.run.data.points.min(60), doc.run.pretrain.min(2), 3);
    doc.repair();
    let is_large = |s: &Config| {
        s.data.shape().rows > 500 && (s.data.set != DataSet::Digits || s.learner != Learner::Backpropagation)
    };
    (!is_large(&doc.run) && doc.compared_runs().iter().all(|compared_run| !is_large(&compared_run.config)))
        .then_some(doc)
}

#[test]
fn any_accepted_settings_train_and_are_drawn() {
    for doc in (0..400).map(random_settings).filter_map(brief) {
        let standing = Page::new().show(&doc).summary.standing;
        let is_readable = standing.now.train.loss.is_finite() || standing.now.epochs == 0.0;
        assert!(is_readable, "{}", link::write(&doc).unwrap());
    }
}

#[test]
fn after_a_storm_of_edits_the_picture_is_that_of_the_link() {
    for seed in 0..25 {
        let (mut page, mut doc, random) =
            (Page::new(), brief(Document::default()).unwrap(), &mut random(seed));
        for _ in 0..40 {
            let setting = Setting::all().nth(random.below(Setting::all().count())).unwrap();
            let edited = random_text(setting, random)
                .and_then(|text| doc.edited(setting, &text, random.below(2) == 0).ok());
            doc = edited.and_then(|(edited, _)| brief(edited)).unwrap_or(doc);
            doc.at.position.epoch = random.below(4) as u32;
            page.ask(&doc, Job::Show);
        }
        let link = link::write(&doc.tidied()).unwrap();
        let [stormy, fresh] = [page.show(&doc), Page::new().show(&link::read(&link).doc)]
            .map(|snapshot| format!("{snapshot:?}"));
        assert!(stormy == fresh, "{link}");
    }
}

#[test]
fn playing_there_gives_the_picture_of_opening_there() {
    let (mut page, mut doc) = (Page::new(), doc("#points=40&race=rate:0.1;rate:1&pin=data:ring"));
    while doc.at.position.epoch < 600 {
        if let Reply::Done(snapshot) = page.ask(&doc, Job::Play(Position::epoch(600))) {
            doc.travel_to(snapshot.summary.reached());
        }
    }
    assert_eq!((doc.at.position.epoch, doc.run.epochs), (600, 1000));
    assert!(page.show(&doc) == Page::new().show(&doc));
}

#[test]
fn lanes_share_their_data_and_start() {
    let snapshot = Page::new().show(&doc("#points=40&race=optimizer:sgd;optimizer:adam~rate:0.01&epoch=20"));
    let [plain, adam] = &snapshot.summary.compared[..] else { panic!() };
    assert!(plain.is_current && !adam.is_current);
    assert_eq!(plain.standing.curves.train[..2], adam.standing.curves.train[..2]);
    assert_eq!(adam.standing.now.train.loss, run("#points=40&optimizer=adam&rate=0.01&epoch=20").loss());
}

#[test]
fn the_loss_curve_stays_short() {
    let snapshot = Page::new().show(&doc("#data=xor-table&hidden=2&epoch=1000000"));
    assert!(snapshot.summary.standing.curves.train.pairs().count() < 3500);
}

#[test]
fn the_sweep_gives_each_rates_final_loss() {
    let sweep = Page::sweep("#points=40&epochs=30&rate=0.07");
    assert_eq!(sweep.losses.pairs().count(), 41);
    assert_eq!(
        sweep.losses.pairs().find(|sample| sample.0 == 0.01).unwrap().1,
        run("#points=40&rate=0.01&epoch=30").loss()
    );
    assert_eq!(sweep.loss_at(0.07), Some(run("#points=40&rate=0.07&epoch=30").loss()));
    assert_eq!(sweep.limit, None);
}

#[test]
fn the_sweep_marks_the_exact_limit_of_a_linear_unit() {
    // With x = ±2 and a bias, the Hessian of the summed loss is diag(2, 8).
    let sweep = Page::sweep("#data=own&rows=-2:1;2:3&learner=delta-rule&batch=all&reduce=sum&epochs=200");
    assert_close(&[sweep.limit.unwrap()], &[0.25], 1e-9);
    assert_eq!(sweep.worse_ranges(), [(sweep.limit.unwrap(), 10.0)]);
    assert!(sweep.summary().contains("worse than it began from 0.251 to 10."), "{}", sweep.summary());
    assert!(sweep.diverges());
    let changed = "#data=own&rows=-2:1;2:3&learner=delta-rule&batch=all&epochs=20&changes=optimizer:adam@5";
    assert_eq!(Page::sweep(changed).limit, None);
}

#[test]
fn a_lane_that_diverges_in_a_longer_update_is_held_back() {
    // The lane's one update takes w from 10¹⁴ to −10¹⁶, while the current run is half way through its epoch.
    let link = "#data=own&rows=1:0;1:0&hidden=none&output=linear&bias=none&weights=1e14&precision=f64&batch=1\
        &race=batch:all~rate:101&update=1";
    let Reply::Done(snapshot) = Page::new().ask(&doc(link), Job::Show) else { panic!("it never arrives") };
    let lane_run = &snapshot.summary.compared[0].standing;
    assert!(matches!(lane_run.ending, Some(Ending::Diverged { epoch: 1, .. })) && lane_run.now.epochs == 0.0);
}

/// Each share's last reply, from a worker of its own, joined.
fn shared(doc: &Document, of: usize, job: fn(Share) -> Job) -> Reply {
    let finish = |index| {
        let mut page = Page::new();
        loop {
            match page.ask(doc, job(Share { index, of })) {
                Reply::Working(..) | Reply::Swept(SweepData { is_complete: false, .. }) => {}
                reply => return reply,
            }
        }
    };
    (1..of).fold(finish(0), |earlier, index| join(earlier, finish(index), index))
}

#[test]
fn several_workers_give_the_picture_that_one_gives() {
    for link in [
        "#points=40&epochs=9&epoch=7&race=rate:1;rate:0.1;batch:1;batch:1;hidden:3&pin=data:ring&views=race,result",
        "#data=line&hidden=none&epochs=30&epoch=30&race=rate:9;rate:0.01;rate:0.02&stop=loss&goal=0.1",
    ] {
        let race = doc(link);
        let (alone, swept) =
            (Reply::Done(Box::new(Page::new().show(&race))), Reply::Swept(Page::sweep(link)));
        for of in 2..=4 {
            assert_eq!(shared(&race, of, Job::Race), alone, "{link} among {of}");
            assert_eq!(
                shared(&race, of, |share| Job::Sweep { share, from_here: false }),
                swept,
                "{link} among {of}"
            );
        }
    }
}

#[test]
fn a_race_is_not_shared_if_a_view_needs_it_whole_or_its_data_is_large() {
    let workers = |fields: &str| workers_for_race(&doc(&format!("#race=seed:1;seed:2;{fields}")), 16);
    assert_eq!(["seed:3", "seed:3&views=surface", "points:200000"].map(workers), [3, 1, 1]);
}

#[test]
fn a_worker_that_once_had_the_whole_race_goes_back_with_its_share() {
    let mut workers = [Page::new(), Page::new()];
    let race = doc("#points=40&race=rate:0.01;rate:0.3&epoch=40");
    let rewound = changed(&race, |doc| (doc.run.rate, doc.at) = (0.01, Place::default()));
    // The second worker then holds the current run, at epoch 40, and does not train it.
    workers[1].show(&race);
    let [first, second] = [0, 1].map(|index| workers[index].ask(&rewound, Job::Race(Share { index, of: 2 })));
    assert_eq!(join(first, second, 1), Reply::Done(Box::new(Page::new().show(&rewound))));
}

#[test]
fn the_track_is_of_the_runs_that_the_slider_would_give() {
    let at = |sweep: &SweepData, rate| sweep.losses.pairs().find(|sample| sample.0 == rate).unwrap().1;
    let (link, end) = ("#points=40&changes=rate:0.3@10&epochs=30&epoch=20", "&points=40&epoch=30");
    let (off, on) = (Page::sweep_from(link, false), Page::sweep_from(link, true));
    assert_eq!(at(&off, 1.0), run(&format!("#rate=1&changes=rate:0.3@10{end}")).loss());
    assert_eq!(at(&on, 1.0), run(&format!("#changes=rate:0.3@10;rate:1@20{end}")).loss());
    let loss = run(&format!("#changes=rate:0.3@10{end}")).loss();
    assert_eq!([off.loss_at(0.1), on.loss_at(0.3)], [Some(loss); 2]);
}

#[test]
fn there_is_no_sweet_spot_where_no_rate_beats_one_answer_for_all() {
    // Inputs this large saturate every unit. The targets' variance is 152,000, and the loss is half of that.
    let houses = Page::sweep("#data=own&rows=1000:1100;1300:1500;1600:1300;1900:2000;2200:2100&hidden=4");
    assert_close(&[houses.constant_loss], &[0.5 * 152_000.0], 1e-6);
    assert_eq!(houses.best_range(), None);
    assert_eq!(Page::sweep("#data=xor&hidden=none&points=100&epochs=50").best_range(), None);
    assert!(Page::sweep("#data=xor&hidden=4&points=100&epochs=50").best_range().is_some());
    assert!(Page::sweep("#data=own&rows=2,5,3:850&learner=delta-rule").best_range().is_some());
}

#[test]
fn a_race_of_learners_is_plotted_by_error_rate() {
    let snapshot =
        Page::new().show(&doc("#points=40&race=learner:backpropagation;learner:delta-rule&epoch=9"));
    let wrong = |link| 1.0 - run(link).now().train.right.unwrap();
    let ends: Vec<f64> =
        snapshot.summary.compared.iter().map(|lane| *lane.standing.curves.train.last().unwrap()).collect();
    assert_eq!(ends, [wrong("#points=40&epoch=9"), wrong("#points=40&learner=delta-rule&epoch=9")]);
}

#[test]
fn the_loss_history_holds_every_compared_run() {
    let race = doc("#points=40&race=rate:0.01;rate:0.3&pin=data:wave~points:40&epoch=2");
    let Reply::Exported(file) = Page::new().ask(&race, Job::Export(Export::Losses)) else { panic!() };
    let file = String::from_utf8(file).unwrap();
    let rows: Vec<Vec<&str>> = file.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((&rows[0][..2], rows[0][4], rows.len()), (&["run", "epoch"][..], "training_loss", 13));
    let names = ["This run", "Rate 0.01", "Rate 0.3", "Pinned: Wave"];
    for ((last, name), fields) in
        rows[1..].chunks(3).map(|rows| &rows[2]).zip(names).zip(["", "&rate=0.01", "&rate=0.3", "&data=wave"])
    {
        assert_eq!(
            (last[0], last[4].parse().unwrap()),
            (name, run(&format!("#points=40&epoch=2{fields}")).loss())
        );
    }
}
