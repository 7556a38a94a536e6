use downhill_core::Position;
use downhill_document::{Control, Document, Setting, link};
use downhill_run::{Ending, Run};

use crate::support::{assert_close, data_of, doc, random, run};

#[test]
fn the_spiral_is_solved_from_most_starts() {
    let right =
        |seed| run(&format!("#seed={seed}&sample={seed}&epoch=500")).now().test.unwrap().right.unwrap();
    assert!(right(1) >= 0.95);
    assert!((2..22).filter(|&seed| right(seed) >= 0.95).count() >= 16);
}

#[test]
fn hintons_cafeteria_opens_from_a_link() {
    let link = "#data=own&rows=2,5,3:850&learner=delta-rule&bias=none&weights=50,50,50&rate=1/35&precision=f64&epoch=1";
    assert_close(&run(link).weights(), &[70.0, 100.0, 80.0], 1e-9);
}

#[test]
fn mazurs_network_opens_from_a_link() {
    let link = "#data=own&rows=0.05,0.1:0.01,0.99&hidden=2&activation=sigmoid&output=sigmoid&loss=squared&bias=fixed\
        &weights=0.35,0.15,0.2,0.35,0.25,0.3,0.6,0.4,0.45,0.6,0.5,0.55&rate=0.5&precision=f64";
    let after = run(&format!("{link}&epoch=1"));
    assert_close(&[run(link).loss(), after.loss()], &[0.298371109, 0.291027774], 1e-9);
    let hidden = [0.35, 0.149780716, 0.199561432, 0.35, 0.249751144, 0.299502287];
    let output = [0.6, 0.358916480, 0.408666186, 0.6, 0.511301270, 0.561370121];
    assert_close(&after.weights(), &[hidden, output].concat(), 1e-9);
}

#[test]
fn two_relus_compute_xor_from_a_link() {
    let xor = run("#data=xor-table&hidden=2&activation=relu&output=linear&weights=0,1,1,-1,1,1,0,1,-2");
    assert_eq!(xor.predict(&[0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0]), [0.0, 1.0, 1.0, 0.0]);
    assert_eq!(xor.loss(), 0.0);
}

#[test]
fn mitchells_encoder_opens_from_a_link() {
    let link = "#data=encoder&hidden=3&activation=sigmoid&output=sigmoid&loss=squared&init=uniform&spread=0.1&rate=0.3&batch=1";
    assert_eq!(run(&format!("{link}&epoch=5000")).now().train.right, Some(1.0));
}

#[test]
fn linear_programming_agrees_with_the_perceptron() {
    let mut verdicts = [0, 0];
    for sample in 0..30 {
        let data = format!("#data=blobs&points=30&test=0&noise=0.45&sample={sample}");
        let solved = run(&format!("{data}&learner=linear-programming&epoch=1"));
        let perceptron = run(&format!("{data}&learner=perceptron&epoch=20000"));
        let is_separable = solved.separation().unwrap().is_separable();
        assert_eq!(is_separable, perceptron.has_ended(), "{data}");
        assert_eq!(is_separable, solved.now().train.right == Some(1.0), "{data}");
        verdicts[usize::from(is_separable)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 5), "{verdicts:?}");
}

#[test]
fn linear_programming_finds_the_least_violation() {
    // XOR's four constraints add up to Σ ξ ≥ 4. With 0 and 2 against 1 they give ξ₀ + 2ξ₁ + ξ₂ ≥ 4, so 2.
    for (data, least) in
        [("data=xor-table", 4.0), ("data=own&rows=0:1;1:0;2:1", 2.0), ("data=and-table", 0.0)]
    {
        let solved = run(&format!("#{data}&learner=linear-programming&epoch=1"));
        assert_close(&[solved.separation().unwrap().violation], &[least], 1e-6);
        assert_eq!(solved.ending().unwrap().to_string().starts_with("Not separable"), least > 0.0);
    }
    assert!(
        link::read("#learner=linear-programming&bias=fixed").notices[0].contains("cannot keep a bias fixed")
    );
}

#[test]
fn scrubbing_anywhere_gives_the_same_bits_as_training_straight_there() {
    for link in [
        "#points=40&optimizer=adam&rate=0.01&dropout=0.2&changes=rate:0.1@30;w3:2@40.1;batch:4@300",
        "#points=40&activation=rrelu&members=2&resample=true&schedule=adaptive&early=true&patience=200",
        "#points=20&hidden=3&learner=perturbation",
        "#points=20&hidden=3&optimizer=lbfgs",
        "#data=wave&points=12&hidden=2&learner=bayesian&leaps=3",
        "#data=bars&points=20&hidden=4&activation=sigmoid&pretrain=3",
        "#data=line&hidden=none&batch=all&rate=2.5",
    ] {
        let (doc, random) = (doc(link), &mut random(1));
        let mut scrubbed = Run::new(&doc.run).unwrap();
        for _ in 0..12 {
            let position =
                Position { update: random.below(2) as u32, ..Position::epoch(random.below(700) as u32) };
            let position = doc.timeline().settle(position);
            let mut straight = Run::new(&doc.run).unwrap();
            straight.go_to(position).unwrap();
            while !scrubbed.advance(position, &mut (random.below(50_000) as u64 + 1)).unwrap() {}
            let state = |run: &Run| (run.weights(), run.loss(), run.ending());
            assert_eq!(state(&scrubbed), state(&straight), "{link} at {position:?}");
        }
    }
}

#[test]
fn a_change_on_the_way_is_a_new_run_from_those_weights() {
    let start = "#data=ring&hidden=3&batch=all&precision=f64";
    let mut halfway = run(&format!("{start}&epoch=20")).weights();
    halfway[2] = 1.5;
    let given = halfway.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
    let changed = run(&format!("{start}&changes=rate:0.5@20;w2:1.5@20&epoch=50"));
    assert_eq!(changed.weights(), run(&format!("{start}&weights={given}&rate=0.5&epoch=30")).weights());
}

#[test]
fn a_run_that_diverges_keeps_its_last_good_state() {
    // With x = 1, t = 0 and η = 11, each update multiplies w by −10. It passes 10¹⁵ in the sixteenth.
    let diverged = run(
        "#data=own&rows=1:0&hidden=none&output=linear&bias=none&weights=1&rate=11&precision=f64&epoch=100",
    );
    assert!(
        matches!(diverged.ending(), Some(Ending::Diverged { epoch: 16, cause }) if cause.contains("learning rate"))
    );
    assert_eq!((diverged.position().epoch, diverged.weights()), (15, vec![-1e15]));
}

#[test]
fn each_random_stream_leaves_the_others_alone() {
    let data = |link| data_of(&doc(link)).unwrap();
    assert_eq!(data("#seed=2&hidden=3&dropout=0.5"), data(""));
    assert_ne!(data("#sample=2").train, data("").train);
    assert_eq!(run("#sample=2&points=50&shuffle=false").weights(), run("").weights());
    assert_ne!(run("#seed=2").weights(), run("").weights());
}

#[test]
fn the_split_keeps_its_parts_apart() {
    let data = data_of(&doc("#data=digits&test=0.25&labels=200&early=true&validation=0.1")).unwrap();
    let sizes = [&data.train, &data.validation, &data.test, &data.unlabelled].map(|rows| rows.len());
    assert_eq!(sizes, [180, 20, 449, 1348]);
    let parts = [&data.train, &data.validation, &data.test];
    let mut images: Vec<_> =
        parts.iter().flat_map(|rows| rows.inputs.chunks(64)).map(|image| format!("{image:?}")).collect();
    images.sort();
    images.dedup();
    assert_eq!(images.len(), 649);

    let [right, wrong] =
        ["", "&wrong=0.2"].map(|wrong| data_of(&doc(&format!("#data=digits&labels=200{wrong}"))).unwrap());
    assert_eq!((0..200).filter(|&row| right.train.class(row) != wrong.train.class(row)).count(), 40);
    assert_eq!((0..200).filter(|&row| right.train.class(row) == 7).count(), 20);
    assert_eq!(right.test, wrong.test);
}

#[test]
fn a_clean_spiral_has_the_stated_shape() {
    let train = data_of(&doc("#noise=0")).unwrap().train.clone();
    for row in 0..train.len() {
        let (x, y) = (train.input(row)[0], train.input(row)[1]);
        let angle = std::f64::consts::PI * (2.5 * (x.hypot(y) - 0.5) / 4.5 + train.class(row) as f64);
        assert_close(&[x / x.hypot(y), y / x.hypot(y)], &[angle.cos(), angle.sin()], 1e-9);
    }
}

#[test]
fn memory_is_flat_over_a_million_epochs() {
    let mut long = run("#data=xor-table&hidden=2");
    let bytes_at = |epoch| {
        long.go_to(Position::epoch(epoch)).unwrap();
        long.history_bytes()
    };
    let bytes = [255, 10_000, 1_000_000].map(bytes_at);
    assert!(bytes.iter().all(|&later| later <= bytes[0]), "{bytes:?}");
}

#[test]
fn a_change_past_the_last_update_of_its_epoch_comes_at_the_end() {
    // E = ½ w², so each epoch multiplies w by 1 − η: twice by ½, and then by ¼.
    let link = "#data=own&rows=1:0&hidden=none&output=linear&bias=none&weights=1&rate=0.5&epoch=3";
    assert_eq!(run(&format!("{link}&changes=rate:0.75@1.5")).weights(), [0.0625]);
}

#[test]
fn a_change_on_the_way_can_bring_any_setting_into_use() {
    // Nothing is learned, so the rate halves after each epoch but the first.
    let flat = "#data=xor-table&init=zero&rate=1&changes=schedule:plateau@1&patience=1&epoch=5";
    assert_eq!(run(flat).rate(), 0.125);

    for key in ["optimizer", "schedule"] {
        let changed = Setting::named(key).unwrap();
        let Control::Menu(options) = changed.control(&Document::default()) else { panic!("{key}") };
        for (option, _) in options {
            let start = if key == "optimizer" { "optimizer=lbfgs" } else { "" };
            let given =
                link::read(&format!("#{start}&changes={key}:{option}@1&shuffle=false&patience=3")).doc;
            let [wanted, kept] =
                [given.run.clone(), given.config()].map(|s| s.in_force(Position::epoch(1)).recipe());
            assert_eq!(kept, wanted, "{key}:{option}");
        }
    }
}

#[test]
fn a_loss_that_overflows_ends_the_run_even_while_its_weights_are_finite() {
    for link in [
        "#data=hills&activation=elu&rate=1&batch=all",
        "#data=xor&points=13&hidden=4,2&activation=rrelu&signed=true&l2=1000",
        "#data=wave&rate=1",
    ] {
        let mut stepped = run(link);
        for epoch in 1..12 {
            stepped.go_to(Position::epoch(epoch)).unwrap();
            let fresh = run(&format!("{link}&epoch={epoch}"));
            assert!(
                fresh.loss().is_finite() && (fresh.position().epoch == epoch || fresh.has_diverged()),
                "{link}"
            );
            assert_eq!((stepped.loss(), stepped.ending()), (fresh.loss(), fresh.ending()));
        }
        let ending = stepped.ending().unwrap().to_string();
        assert!(ending.contains("diverged") && !ending.contains("good"), "{ending}");
    }
    let huge = run("#data=own&rows=1e15:2&hidden=1&activation=linear&weights=0,1e15,0,1e15");
    assert!(huge.ending().unwrap().to_string().contains("before any training"));
}
