use downhill_data::{DataSet, DataSpec};

use crate::read;

fn spec(header: &str, row: impl Fn(usize) -> String) -> DataSpec {
    let text = (0..60).map(row).fold(header.to_owned(), |text, row| text + "\n" + &row);
    DataSpec {
        set: DataSet::Table,
        table: read(text).unwrap().table("", &mut |_| {}).unwrap(),
        ..DataSpec::default()
    }
}

fn chosen(spec: &DataSpec) -> (usize, Vec<usize>) {
    spec.selection().map(|chosen| (chosen.target, chosen.inputs)).unwrap()
}

#[test]
fn an_input_that_gives_the_target_away_starts_unticked_whichever_the_target() {
    let mut titanic = spec("survived,pclass,class,alive", |at| {
        format!(
            "{},{},{},{}",
            at % 2,
            at % 3 + 1,
            ["First", "Second", "Third"][at % 3],
            ["no", "yes"][at % 2]
        )
    });
    assert_eq!(chosen(&titanic), (0, vec![1, 2]));
    titanic.choose_target(2);
    assert_eq!(chosen(&titanic), (2, vec![0, 3]));
    let prices =
        spec("area,euros,price", |at| format!("{},{},{}", at * 7 % 41, 0.9 * (at * at) as f64, at * at));
    assert_eq!(chosen(&prices), (2, vec![0]));
}

#[test]
fn without_a_header_a_last_count_is_the_target_and_otherwise_a_first_category() {
    let abalone = spec("M,0.5,0.1,9", |at| {
        format!("{},0.{},0.{},{}", ["M", "F", "I"][at % 3], at * 7 % 53, at * 5 % 47, at * 11 % 23)
    });
    assert_eq!(chosen(&abalone).0, 3);
    let letters = spec("A,1,2,3", |at| {
        format!("{},{},{},{}", ["A", "B", "C"][at % 3], at * 7 % 16, at * 5 % 17, at * 11 % 19)
    });
    assert_eq!(chosen(&letters).0, 0);
}

#[test]
fn a_column_of_ticks_and_blanks_is_two_categories() {
    let spec =
        spec("size,member,cost", |at| format!("{},{},{}", at * 7 % 41, ["", "x", ""][at % 3], at * 5 % 37));
    assert_eq!(chosen(&spec), (2, vec![0, 1]));
    assert_eq!(
        (spec.table.headings[1].levels.join(" "), spec.table.headings[1].missing),
        ("(blank) x".into(), 0)
    );
}
