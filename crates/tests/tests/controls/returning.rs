//! Going there and back restores the run.

use downhill_document::{EditLog, Setting};

use super::{after, link_of};
use crate::support::{doc, random, random_settings, random_text};

#[test]
fn what_an_edit_displaced_comes_back() {
    for (start, moves) in [
        ("#epoch=500", "learner=delta-rule learner=backpropagation"),
        (
            "#epoch=500",
            "learner=finite-differences learner=delta-rule learner=perceptron learner=backpropagation",
        ),
        ("#learner=delta-rule&batch=1", "learner=backpropagation learner=delta-rule"),
        ("#data=digits&activation=relu", "pretrain=1 pretrain=2 pretrain=5 pretrain=3 pretrain=0"),
        ("#hidden=5,6,7&epoch=300", "data=digits data=mnist data=spiral"),
        ("#data=digits&hidden=5,6,7", "data=spiral data=digits"),
        ("#data=ring&learner=perceptron", "data=wave data=ring"),
        ("#hidden=3,3,3&activation=relu,tanh,elu", "hidden=3,3 hidden=3 hidden=3,3,3"),
        ("#changes=w3:2@0;rate:0.01@7", "hidden=8,9 hidden=8,8"),
        ("#data=iris&predict=2&columns=1,3", "data=penguins predict=3 data=iris"),
    ] {
        assert_eq!(after(&doc(start), moves), doc(start), "{start} {moves}");
    }
}

#[test]
fn what_the_user_chose_meanwhile_stays() {
    let end = |start, moves| link_of(&after(&doc(start), moves));
    assert_eq!(end("#", "learner=delta-rule batch=4 learner=backpropagation"), "#v=1&batch=4");
    assert_eq!(
        end("#hidden=5,6,7", "data=digits rate=0.3 data=ring"),
        "#v=1&data=ring&hidden=5,6,7&rate=0.3"
    );
    assert_eq!(
        end("#changes=w3:2@0", "learner=perceptron features=x1 learner=backpropagation"),
        "#v=1&features=x1"
    );
}

#[test]
fn an_undone_edit_is_passed_over() {
    let (start, learner, mut log) = (doc("#"), Setting::named("learner").unwrap(), EditLog::default());
    let delta = log.edit(&start, learner, "delta-rule", false).unwrap().0;
    log.edit(&delta, learner, "perceptron", false).unwrap();
    assert_eq!(log.edit(&delta, learner, "backpropagation", false).unwrap().0, start);
}

#[test]
fn any_control_moved_away_and_back_leaves_the_run_as_it_was() {
    let controls: Vec<Setting> = Setting::all().filter(|setting| setting.shapes_run()).collect();
    for seed in 0..300 {
        let (start, random) = (random_settings(seed), &mut random(seed));
        let often = Setting::named(["data", "learner", "hidden"][random.below(3)]).unwrap();
        for setting in [often, controls[random.below(controls.len())]] {
            let (mut log, mut now) = (EditLog::default(), start.clone());
            let texts =
                [random_text(setting, random), random_text(setting, random), Some(setting.text(&start))];
            for text in texts.iter().flatten() {
                now = log.edit(&now, setting, text, false).map_or(now, |(next, _)| next);
            }
            assert_eq!(
                now.config(),
                start.config(),
                "{} by {texts:?} from {}",
                setting.key(),
                link_of(&start)
            );
        }
    }
}

#[test]
fn with_from_here_off_a_control_sets_the_starting_value() {
    let end = |start, moves| link_of(&after(&doc(start), moves));
    assert_eq!(
        end("#changes=rate:0.3@500&epoch=500", "rate=10"),
        "#v=1&rate=10&changes=rate:0.3@500&epoch=500"
    );
    assert_eq!(
        end("#changes=batch:3@0;batch:5@9&epoch=20", "batch=7"),
        "#v=1&batch=7&changes=batch:5@9&epoch=20"
    );
}
