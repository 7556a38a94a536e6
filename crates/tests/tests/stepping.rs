//! Stepping by example and by line: the timeline's stops, the bits of the run, and published numbers.

use downhill_common::Choice;
use downhill_core::Position;
use downhill_document::{Document, link};
use downhill_run::{Place, Run, Stride, Timeline};
use downhill_views::Snapshot;
use downhill_views::steps::StepData;
use downhill_worker::{Job, Reply, Request, Session};

use crate::support::changed;

pub const MAZUR: &str = "data=own&rows=0.05,0.1:0.01,0.99&hidden=2&activation=sigmoid&output=sigmoid&loss=squared\
    &bias=fixed&weights=0.35,0.15,0.2,0.35,0.25,0.3,0.6,0.4,0.45,0.6,0.5,0.55&rate=0.5&batch=1&precision=f64";

const RUNS: [&str; 14] = [
    "data=xor-table&learner=perceptron",
    "data=line&points=7&test=0&learner=delta-rule&batch=3&bias=none",
    "data=line&points=4&test=0&learner=delta-rule&batch=1&l1=0.1",
    "data=and-table&hidden=none&batch=all&reduce=sum",
    "data=xor-table&hidden=3,2&batch=3&optimizer=adam&l2=0.01&dropout=0.3",
    "data=xor-table&hidden=2&batch=1&activation=prelu&changes=batch:3@1",
    "data=encoder&hidden=3&batch=5&loss=squared&output=softmax",
    "data=bars&points=4&test=0&filters=2&hidden=2&batch=2&dropout=0.2",
    "data=xor-table&hidden=2&learner=perturbation&activation=prelu",
    "data=xor-table&hidden=2&learner=finite-differences&bias=fixed",
    "data=xor-table&hidden=2&learner=finite-differences&activation=prelu",
    "data=xor-table&hidden=2&optimizer=lbfgs",
    "data=xor-table&hidden=2&members=2&batch=2",
    MAZUR,
];

pub fn stepped(run: &str) -> Document {
    link::read(&format!("#{run}&epochs=2&stride=line&views=signals,numbers,algorithm")).doc
}

pub fn show(session: &mut Session, doc: &Document, place: Place) -> Snapshot {
    let mut edits = doc.differences(&Document::default());
    let Place { position: Position { epoch, update, .. }, example, line } = place;
    let moves = [("epoch", epoch), ("update", update), ("example", example), ("line", line)];
    edits.extend(moves.map(|(key, value)| (key.into(), value.to_string())));
    match session.respond(Request { edits, job: Job::Show }, &|| 0.0) {
        Reply::Done(snapshot) => *snapshot,
        other => panic!("{other:?}"),
    }
}

pub fn picture(run: &str) -> StepData {
    let doc = stepped(run);
    show(&mut Session::default(), &doc, doc.place()).views.steps.unwrap()
}

fn tag<'a>(picture: &'a StepData, name: &str) -> &'a str {
    picture.diagram.tags.iter().find(|tag| tag.name == name).map_or("absent", |tag| &tag.value)
}

/// The working without its markup.
pub fn working(picture: &StepData) -> String {
    let text: String =
        picture.working.iter().flatten().map(|row| format!("{}{} ", row.left, row.right)).collect();
    let marks =
        ["\\num", "\\pos", "\\neg", "\\accent", "\\boxed", "\\,", "{", "}", "$", "_", "*", "\u{200b}"];
    marks.iter().fold(text, |text, mark| text.replace(mark, ""))
}

#[track_caller]
fn assert_shows(picture: &StepData, wanted: &str) {
    assert!(working(picture).contains(wanted), "{wanted} is not in {}", working(picture));
}

#[test]
fn every_stop_has_one_place_and_they_come_in_order() {
    for (run, stride) in RUNS.iter().flat_map(|run| Stride::all().map(move |stride| (run, stride))) {
        let timeline = Timeline::new(&stepped(run).run, stride, Place::default());
        for stop in 0..timeline.last_stop() {
            let (place, next) = (timeline.place_of(stop), timeline.place_of(stop + 1));
            assert!(place < next, "{run} {stride:?} {stop}");
            assert_eq!((timeline.stop_at(place), timeline.settle_place(place)), (stop, place), "{run}");
            assert_eq!((timeline.moved(place, 1), timeline.moved(next, -1)), (next, place), "{run}");
        }
    }
}

#[test]
fn a_short_last_batch_has_fewer_stops() {
    // Batches of 3, 3 and 1, with two lines before the examples, three for each and one after.
    let stops = |stride| Timeline::new(&stepped(RUNS[1]).run, stride, Place::default()).last_stop();
    assert_eq!([Stride::Epoch, Stride::Update, Stride::Example, Stride::Line].map(stops), [2, 6, 14, 60]);
}

#[test]
fn stepping_forwards_and_back_gives_the_bits_of_training() {
    for run in RUNS {
        let doc = changed(&stepped(run), |doc| doc.view.selected.unit = 4);
        let (timeline, mut session) = (doc.timeline(), Session::default());
        let places: Vec<Place> = (0..=timeline.last_stop()).map(|stop| timeline.place_of(stop)).collect();
        let forwards: Vec<Snapshot> = places.iter().map(|&place| show(&mut session, &doc, place)).collect();
        for (&place, seen) in places.iter().zip(&forwards).rev() {
            let again = show(&mut session, &doc, place);
            assert_eq!(
                (&again.views.steps, &again.views.network),
                (&seen.views.steps, &seen.views.network),
                "{run} {place:?}"
            );
            assert!(!format!("{:?}", seen.views.steps).contains('—'), "{run} {place:?}");

            let mut straight = Run::new(&doc.run).unwrap();
            straight.go_to(timeline.completed_by(place).unwrap_or(place.position)).unwrap();
            assert_eq!(
                [again.summary.standing.now, seen.summary.standing.now].map(|now| now.train.loss),
                [straight.now().train.loss; 2]
            );
        }
    }
}

#[test]
fn finite_differences_agree_with_every_delta_shown() {
    for run in [RUNS[1], RUNS[3], RUNS[5], RUNS[6], MAZUR] {
        let doc = stepped(run);
        let last = doc.timeline().program(Position::epoch(0)).unwrap().update_line();
        for unit in 0..20 {
            assert_shows(&picture(&format!("{run}&line={last}&unit={unit}")), "agrees");
        }
    }
    let resampled =
        "data=wave&hidden=2&learner=finite-differences&members=2&resample=true&precision=f64&line=7";
    assert_shows(&picture(resampled), "Backpropagation agrees");
}

/// The numbers of Matt Mazur's “A Step by Step Backpropagation Example”, rounded. His δ has the other sign.
#[test]
fn mazurs_example_shows_his_numbers() {
    let at = |place: &str| picture(&format!("{MAZUR}&{place}"));
    let forward = at("line=3&unit=5");
    assert_eq!(
        ["Unit 3", "Unit 4", "Unit 5", "Unit 6"].map(|unit| tag(&forward, unit)),
        ["0.593", "0.597", "0.751", "0.773"]
    );
    assert_eq!([tag(&forward, "Error 5"), tag(&forward, "δ 5")], ["−0.741", "absent"]);
    assert_shows(&forward, "=0.6+0.4·0.593+0.45·0.597=1.11");

    let outputs = at("line=4");
    assert_eq!(["δ 5", "δ 6", "δ 3"].map(|delta| tag(&outputs, delta)), ["−0.138", "0.0381", "absent"]);
    assert_shows(&outputs, "w53←0.4+(−0.0411)=0.3589");

    let hidden = at("line=5");
    assert_shows(&hidden, "=0.593·0.407·(0.4·(−0.1385)+0.5·0.0381)=−0.00877");
    assert_shows(&hidden, "w31←0.15+(−0.000219)=0.149781");

    let updated = at("line=6");
    let weights =
        ["Weight 53", "Weight 54", "Weight 63", "Weight 64", "Bias 50"].map(|weight| tag(&updated, weight));
    assert_eq!(weights, ["0.359", "0.409", "0.511", "0.561", "0.600"]);
}

#[test]
fn hintons_cafeteria_shows_his_numbers() {
    let run =
        format!("data=own&rows=2,5,3:850&learner=delta-rule&bias=none&weights=50,50,50&rate={}", 1.0 / 35.0);
    let error = picture(&format!("{run}&line=4&unit=4&input=2"));
    assert_eq!([tag(&error, "Unit 4"), tag(&error, "Error 4")], ["500", "+350"]);
    assert_shows(&error, "=0.02857·350·5=50.0");
    let updated = picture(&format!("{run}&line=5"));
    assert_eq!(["Weight 1", "Weight 2", "Weight 3"].map(|weight| tag(&updated, weight)), ["70", "100", "80"]);
}

#[test]
fn a_network_of_3_4_4_2_is_shown_whole() {
    let diagram = picture("data=own&rows=0.5,-1,2:1,0&hidden=4,4&line=3").diagram;
    let rows: Vec<usize> = diagram.columns.iter().map(|column| column.rows).collect();
    assert_eq!((rows, diagram.wires.len(), diagram.is_abridged), (vec![3, 4, 4, 2], 36, false));
}

#[test]
fn a_neuron_shows_its_inputs_weights_sum_and_output() {
    let neuron = picture("data=own&rows=1,2:1&hidden=none&weights=0.5,1,-0.25&line=4").neuron;
    let rows = neuron
        .inputs
        .iter()
        .map(|(input, weight)| format!("{}·{}", input.value, weight.as_ref().unwrap().0.value));
    assert_eq!(rows.collect::<Vec<_>>(), ["1·0.5", "1·1", "2·−0.25"]);
    // σ(1) = 0.7311
    assert_eq!([neuron.net.value, neuron.output.value], ["1", "0.731"]);
}
