//! A typed value is used as its notice says, or refused.

use downhill_core::Position;
use downhill_data::TypedTable;
use downhill_document::{Range, Setting, enter_cell, read_typed};
use downhill_run::Edit;

use crate::support::doc;

#[test]
fn a_notice_names_the_value_that_was_applied() {
    // Of changes on the way, the notice names the one that was left out.
    for setting in Setting::all().filter(|&setting| setting != Setting::Changes) {
        for text in ["10.5", "0", "0,05", "-3", "1e99", "1,000"] {
            let Ok((edited, notices)) = doc("#").edited(setting, text, false) else { continue };
            if let [notice] = &notices[..]
                && let Some((_, used)) = notice.split_once(&format!("{}={text}: ", setting.key()))
            {
                assert!(used.ends_with(&format!("Using {}.", setting.text(&edited))), "{notice}");
            }
        }
    }
    for (text, epochs, notices) in [("10.5", 11, 1), ("0", 1, 1), ("1,000", 1000, 0)] {
        let mut run = doc("#epoch=500");
        assert_eq!(
            (run.end_at(text).unwrap().len(), run.run.epochs, run.at.position.epoch),
            (notices, epochs, epochs)
        );
    }
}

#[test]
fn a_comma_before_three_digits_groups_thousands() {
    let read = |text| read_typed::<f64>("x", text, Range::ANY).map(|(number, _)| number).ok();
    let read = ["1,000", "−12,345.5", "1,234,567", "0,125", "1,5", "1234,567", "1,2,3"].map(read);
    assert_eq!(
        read,
        [Some(1e3), Some(-12345.5), Some(1234567.0), Some(0.125), Some(1.5), Some(1234.567), None]
    );

    let (edited, notices) = doc("#").edited(Setting::named("points").unwrap(), "1,000", false).unwrap();
    assert_eq!((edited.run.data.points, notices.len()), (1000, 0));
    let mut table = TypedTable::of(&doc("#data=xor-table").run.data).unwrap();
    assert!(enter_cell(&mut table, 0, 0, "1,000").unwrap()[0].ends_with("group thousands. Using 1000."));
    assert_eq!(table.cells[0][0], 1000.0);
}

#[test]
fn what_is_no_count_is_refused() {
    for text in ["", "abc", "none", "3,4,5"] {
        assert!(read_typed::<u32>("units", text, Range::between(1.0, 1024.0)).is_err(), "{text}");
    }
}

#[test]
fn the_length_of_pretraining_is_shared_among_its_layers() {
    let mut run = doc("#data=digits&hidden=8,8&activation=sigmoid&pretrain=5&phase=pretraining&epoch=3");
    assert_eq!(run.end_pretraining_at("16"), Ok(vec![]));
    assert_eq!((run.run.pretrain, run.run.epochs, run.at.position.epoch), (8, 500, 3));
    assert!(run.end_pretraining_at("7").unwrap()[0].ends_with("Using 8 epochs."));
    assert_eq!(run.run.pretraining_epochs(), 8);
}

#[test]
fn a_change_that_would_do_nothing_is_refused_or_has_no_mark() {
    let mut solved = doc("#learner=linear-programming&changes=w1:2@0");
    assert!(
        solved.run.edit_from(Position::epoch(1), Edit::Weight { index: 0, value: 3.0 }).is_err()
            && solved.start_from((1.0, 1.0)).is_err()
    );
    let marks = |link| doc(link).run.changes_in_effect().len();
    assert_eq!(solved.run.changes_in_effect(), []);
    assert_eq!(marks("#optimizer=lbfgs&changes=rate:0.3@5"), 0);
    assert_eq!(marks("#optimizer=lbfgs&changes=rate:0.3@5;optimizer:sgd@9"), 2);
}
