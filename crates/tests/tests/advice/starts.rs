use downhill_data::{DataSet, Task, TypedTable};
use downhill_document::{Document, Setting, Workspace, enter_cells, link};
use downhill_run::{Config, suggest};

use super::trained;
use crate::support::{assert_close, changed, data_of, doc};
use crate::tables::table;

fn suggested(config: &Config) -> Config {
    suggest(config).unwrap()
}

#[test]
fn slow_typed_rows_and_formulas_learn_at_once() {
    for (link, at, expected, within) in [
        ("own&rows=1:2;2:4;3:6;4:8;5:10", &[2.0, 6.0][..], &[4.0, 12.0][..], 0.1),
        (
            "own&rows=3,2,1400:1700;3,3,1550:1900;2,1,900:1200;4,3,2200:2600;1,1,600:900",
            &[1.0, 1.0, 600.0],
            &[900.0],
            80.0,
        ),
        ("own&rows=0:0;20:0;49:0;80:0;123:0;140:0;160:1;198:1;240:1;299:1", &[49.0, 240.0], &[0.0, 1.0], 0.2),
        ("own&rows=-40:-40;-10:14;0:32;8:46.4;38:100.4&hidden=none", &[100.0], &[212.0], 0.1),
        ("own&rows=1:1;2:4;3:9;4:16;5:25;6:36;7:49", &[2.0, 4.5], &[4.0, 20.25], 1.5),
        ("own&rows=1990:5.3e9;2000:6.1e9;2010:7e9;2020:7.8e9", &[2005.0], &[6.55e9], 1e8),
        ("own&rows=0.001:0.00002;0.002:0.00004;0.004:0.00008", &[0.003], &[0.00006], 2e-6),
        ("own&rows=0,0:0;0,100:1;100,0:1;100,100:0", &[0.0, 100.0, 100.0, 100.0], &[1.0, 0.0], 0.15),
        ("own&rows=-1,-1:-1;-1,1:1;1,-1:1;1,1:-1", &[1.0, -1.0, 1.0, 1.0], &[1.0, -1.0], 0.2),
        ("formula&function=x/1000", &[1.5], &[0.0015], 0.0002),
        ("formula&function=x^2&span=10", &[3.0, 9.0], &[9.0, 81.0], 2.0),
        ("formula&function=sin(x)&span=10", &[1.57, 4.71, -7.85], &[1.0, -1.0, -1.0], 0.25),
        ("formula&function=exp(x)&span=5", &[0.0, 4.0], &[1.0, 54.6], 3.0),
        ("formula&function=x1*x2&span=20", &[10.0, -10.0], &[-100.0], 15.0),
    ] {
        println!("{link}");
        assert_close(&trained(&suggested(&doc(&format!("#data={link}")).run)).predict(at), expected, within);
    }
}

#[test]
fn what_is_worked_by_hand_built_in_or_chosen_stays() {
    let rows = "#data=own&rows=10,200:1;20,100:0;30,300:1";
    for link in [
        "#data=ring".into(),
        format!("{rows}&learner=perceptron"),
        format!("{rows}&learner=delta-rule"),
        format!("{rows}&hidden=none&weights=0,1,1"),
    ] {
        assert_eq!(suggested(&doc(&link).run), doc(&link).run, "{link}");
    }
    let chosen = suggested(&doc(&format!("{rows}&hidden=3&rate=0.5")).run);
    assert_eq!((chosen.standardise, &chosen.hidden.0[..], chosen.rate), (true, &[3][..], 0.5));
}

fn on_rows(rows: &[[f64; 4]]) -> Document {
    let lines: String = rows.iter().map(|[a, b, c, y]| format!("{a},{b},{c},{y}\n")).collect();
    let mut doc = Document::default().with_table(table(&format!("a,b,c,y\n{lines}"), "t"));
    doc.run.data.columns = vec![1, 2, 3];
    doc
}

#[test]
fn slow_changing_the_test_rows_changes_no_suggestion() {
    for has_classes in [false, true] {
        let random = &mut crate::support::random(3);
        let row = |_| {
            let [a, b, c] = [(); 3].map(|()| random.normal());
            [a, b, c, if has_classes { f64::from(a * b > 0.0) } else { a * b + 0.1 * c }]
        };
        let mut rows: Vec<[f64; 4]> = (0..120).map(row).collect();
        let first = suggested(&on_rows(&rows).run);
        for &at in &data_of(&first.clone().into()).unwrap().sources[2] {
            // Other classes would make a stratified split choose other rows.
            rows[at] = [
                1e3 * random.normal(),
                0.0,
                7.0,
                if has_classes { rows[at][3] } else { 1e4 * random.normal() },
            ];
        }
        let mut second = suggested(&on_rows(&rows).run);
        second.data.table = first.data.table.clone();
        assert_eq!(second, first);
        assert!(trained(&first).scores().judged() > 0.8);
    }
}

#[test]
fn a_tiny_table_holds_nothing_out() {
    let xor = Document::default().with_table(table("a,b,t\n0,0,0\n0,1,1\n1,0,1\n1,1,0", "xor"));
    let scores = trained(&suggested(&xor.run)).scores();
    assert_eq!((scores.train, scores.test), (1.0, None));
}

#[test]
fn typed_targets_can_be_classes() {
    let and = doc("#data=own&rows=-1,-1:-1;-1,1:-1;1,-1:-1;1,1:1&learner=perceptron");
    assert_eq!(
        (trained(&and.run).scores().train, and.run.data.class_names()),
        (1.0, vec!["-1".into(), "1".into()])
    );
    let three = "#data=own&rows=0,0:0;0,1:1;1,0:2";
    assert_eq!(doc(three).run.data.shape().task, Task::Regression);
    assert_eq!(trained(&doc(&format!("{three}&task=classes")).run).scores().train, 1.0);
}

#[test]
fn a_suggestion_follows_its_data_and_leaves_with_it() {
    let (mut workspace, start) = (Workspace::default(), doc("#data=own&rows=1:200;2:400;3:600&seed=5"));
    let edits = |pairs: &[(&str, &str)]| {
        pairs.iter().map(|&(key, text)| (key.into(), text.into())).collect::<Vec<_>>()
    };
    let (first, notice) =
        workspace.suggestions.apply(&start, &edits(&[("standardise", "true"), ("hidden", "none")]));
    assert_eq!(notice.unwrap(), "Chosen to suit this data: standardised numbers and no hidden layer.");
    let (raw, _) = workspace.edit(&first, Setting::Standardise, "false", false).unwrap();
    let (second, _) = workspace.suggestions.apply(&raw, &edits(&[("standardise", "true"), ("rate", "0.03")]));
    assert_eq!(second, changed(&start, |doc| doc.run.rate = 0.03));
    let (ring, _) = workspace.edit(&second, Setting::Data, "ring", false).unwrap();
    assert_eq!(link::write(&ring.tidied()).unwrap(), "#v=1&data=ring&seed=5");
    assert!(workspace.suggestions.is_due(&ring, &second));

    // A link's own settings come back as they were.
    let mut workspace = Workspace::default();
    let (ring, _) = workspace.edit(&start, Setting::Data, "ring", false).unwrap();
    assert!(!workspace.suggestions.is_due(&ring, &start));
}

#[test]
fn cells_from_a_spreadsheet_go_into_the_typed_table() {
    let mut xor = doc("#data=xor-table");
    let mut cells = TypedTable::of(&xor.run.data).unwrap();
    enter_cells(&mut cells, 0, 0, "area\tprice\r\n50\t1,200\r\n70\t1500\r\n").unwrap();
    enter_cells(&mut cells, 2, 0, "90\t1800").unwrap();
    xor.take_typed(&cells).unwrap();
    assert_eq!(
        (xor.run.data.set, Setting::Rows.text(&xor)),
        (DataSet::Own, "50:1200;70:1500;90:1800".into())
    );
    assert!(enter_cells(&mut cells, 0, 0, &"1\t2\n".repeat(65)).unwrap_err().contains("64 rows"));
    assert!(enter_cells(&mut cells, 1, 0, "1\t2\nx\t3").unwrap_err().contains("Row 3: “x”"));
    assert!(!Setting::Filters.is_shown(&doc("#data=own&rows=1,2,3:1;3,2,1:0")));
}

#[test]
fn a_link_is_found_under_a_line_of_text_but_not_in_a_table() {
    let address = "https://playground.tensorflow.org/#activation=relu&tutorial=x&dataset=xor";
    let found = link::find_link(&format!("Have a look:\n{address}\nSee you soon")).unwrap();
    assert_eq!((&found[..], link::read(&found).notices.concat().contains("tutorial")), (address, false));
    assert_eq!(link::find_link(&format!("name\tlink\nA\t{address}")), None);
}
