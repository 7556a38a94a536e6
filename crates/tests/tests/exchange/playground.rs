use downhill_core::Position;
use downhill_document::{Document, Parsed, Setting, link};
use downhill_views::prediction::Prediction;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use super::run;

const CLEAN: &str = "https://playground.tensorflow.org/#activation=relu&regularization=L2&batchSize=25\
    &dataset=xor&regDataset=reg-gauss&learningRate=0.1&regularizationRate=0&noise=5&networkShape=3,2&seed=0.12300\
    &sinX=true&problem=classification&initZero=false";

fn ours(link: &str) -> String {
    link::write(&link::read(link).doc).unwrap()
}

#[derive(Deserialize)]
struct Reference {
    link: String,
    epochs: u32,
    start: [f64; 2],
    end: [f64; 2],
    right: Option<f64>,
}

#[test]
fn an_import_follows_the_reference_through_its_own_link() {
    let references: Vec<Reference> =
        serde_json::from_str(include_str!("../../../../tests/reference/playground.json")).unwrap();
    for Reference { link, epochs, start, end, right } in references {
        assert_eq!(link::read(&link).notices, [""; 0], "{link}");
        let mut run = run(&ours(&link));
        for (epoch, [train, test]) in [(0, start), (epochs, end)] {
            run.go_to(Position::epoch(epoch)).unwrap();
            let now = run.now();
            assert!((now.train.loss - train).abs() + (now.test.unwrap().loss - test).abs() < 1e-9, "{link}");
        }
        assert_eq!(run.now().test.unwrap().right, right, "{link}");
    }
}

#[test]
fn it_becomes_a_short_link_with_the_seed_as_text() {
    let expected = "#v=1&data=xor&noise=0.05&points=500&test=0.5&playground=0.12300&hidden=3,2&activation=relu\
        &features=x1,x2,sin1&signed=true&init=playground&precision=f64&batch=25&shuffle=false";
    assert_eq!(ours(CLEAN), expected);
    assert_eq!(link::read(expected), link::read(CLEAN));
}

#[test]
fn damage_changes_nothing() {
    let damaged = [
        CLEAN.replace('&', "&amp;"),
        CLEAN.replace('&', "&amp;amp;"),
        CLEAN.replace('&', "&#038;"),
        CLEAN.replace('&', "\\u0026"),
        CLEAN.replace("&reg", "®"),
        CLEAN.replace("&reg", "%C2%AE"),
        CLEAN.replace("&reg", "&reg;"),
        CLEAN.replace('&', "\\&").replace('#', "\\#"),
        CLEAN.replace(',', "%2C").replace('#', "%23"),
        CLEAN.replace("Shape", "Sh\r\nape"),
        CLEAN.to_lowercase(),
        CLEAN.replace("initZero=false", "initZero=fa"),
        CLEAN.replace("initZero=false", "init"),
        format!("[{CLEAN}]({CLEAN})."),
        format!("[[{CLEAN}]]"),
        format!("<a href=\"{CLEAN}\">try it</a>"),
        format!("{CLEAN} and press play"),
        format!("{CLEAN}&animationSpeed=3"),
    ];
    for link in damaged {
        assert_eq!(link::read(&link).doc, link::read(CLEAN).doc, "{link}");
        assert!(link::is_link(&link), "{link}");
    }
}

#[test]
fn a_link_is_found_inside_a_redirect() {
    let escaped = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let filtered =
        |link: &str| format!("https://filter.example/?url={}&data=05%7C01&reserved=0", escaped(link));
    for plain in [CLEAN, "https://example.org/downhill/#v=1&data=formula&function=sin%283x%29&epoch=70"] {
        let sparingly = plain.replace('%', "%25").replace('#', "%23").replace('&', "%26");
        for wrapped in [
            filtered(plain),
            filtered(plain).replace('&', "&amp;"),
            filtered(&filtered(plain)),
            format!("https://search.example/url?sa=D&q={}&ust=17", sparingly.replace('=', "%3D")),
            format!("https://course.example/out?to={sparingly}&seed=5"),
            format!("https://course.example/out?to={}", plain.replace('#', "%23")),
        ] {
            assert_eq!(link::read(&wrapped), link::read(plain), "{wrapped}");
            assert!(link::is_link(&wrapped), "{wrapped}");
        }
    }
    let elsewhere =
        format!("https://example.org/?from={}#v=1&data=ring", escaped("https://course.example/#week=3"));
    assert_eq!(link::read(&elsewhere), link::read("#data=ring"));
}

#[test]
fn a_link_cut_anywhere_still_opens() {
    for end in CLEAN.find("&reg").unwrap()..CLEAN.len() {
        let Parsed { doc, .. } = link::read(&CLEAN[..end]);
        assert!(doc.run.data.has_playground_points() && doc.check().is_ok(), "{}", &CLEAN[..end]);
    }
}

#[test]
fn whatever_differs_has_a_notice() {
    for (fields, words) in [
        ("batchSize=7", "short last batch"),
        ("batchSize=300", "never updates"),
        ("regularization=L1&regularizationRate=0.01", "keeps a weight at 0"),
        ("regularization=L2&regularizationRate=0.01", "after each step"),
        ("noise=90", "Using 50"),
        ("learningRate=fast", "learningRate=fast"),
        ("networkShape=4,,2", "networkShape"),
        ("networkShape", "no value"),
        ("x=false&y=false", "at least one input"),
        ("optimizer=adam", "optimizer"),
    ] {
        let notices = link::read(&format!("{CLEAN}&sinX=false&{fields}")).notices;
        assert!(matches!(&notices[..], [only] if only.contains(words)), "{fields}: {notices:?}");
    }
    assert!(link::read(&format!("{CLEAN}&discretize=true")).doc.view.options.result.hard);
    assert!(link::read("#dataset=xor").notices[0].contains("no seed"));
}

#[test]
fn only_that_sites_links_are_imports() {
    for own in ["#activation=relu&noise=0.2&seed=3", "#v=1&dataset=xor", "#data=ring&hidden=3&x=1"] {
        assert_eq!(link::read(own).doc.run.data.playground, "", "{own}");
    }
    assert!(link::is_link("https://example.org/downhill/#v=1&data=ring"));
    for other in ["0.5", "x,y\n1,2", "x", "# x=1\ta\n1\t2", "https://example.org/#top", "y=sin(x)", ""] {
        assert!(!link::is_link(other), "{other}");
    }
}

#[test]
fn hide_flags_hide_controls_and_remove_inputs() {
    let flags =
        "sinX_hide=true&noise_hide=false&batchSize_hide=true&resetButton_hide=true&regularization_hide=true";
    let doc = link::read(&ours(&format!("{CLEAN}&{flags}"))).doc;
    assert_eq!([doc.text("hide"), doc.text("features")], ["l1,batch,rewind,seed", "x1,x2"]);
    assert!(link::read("#hide=rate,wings").notices[0].contains("no control “wings”"));
}

#[test]
fn controls_go_on_working_after_an_import() {
    let imported = link::read(CLEAN).doc;
    let edited = |key, text| {
        let (doc, notices): (Document, _) =
            imported.edited(Setting::named(key).unwrap(), text, false).unwrap();
        assert_eq!(notices, [""; 0]);
        run(&link::write(&doc.tidied()).unwrap())
    };
    let start = run(CLEAN);
    assert_eq!(edited("hidden", "6,6,6").data(), start.data());
    let (reseeded, redrawn) = (edited("seed", "2"), edited("sample", "2"));
    assert!(reseeded.data() == start.data() && reseeded.weights() != start.weights());
    assert!(redrawn.data() != start.data() && redrawn.weights() == start.weights());
    for (key, text) in
        [("data", "pinwheel"), ("data", "wave"), ("learner", "perceptron"), ("output", "softmax")]
    {
        let mut run = edited(key, text);
        let before = run.loss();
        run.go_to(Position::epoch(20)).unwrap();
        assert!(run.loss() < before || key == "learner", "{key}={text}");
        assert!(!run.config().has_signed_targets());
    }
}

#[test]
fn the_boundary_of_signed_targets_is_where_the_output_is_zero() {
    let run = run("#data=blobs&hidden=none&signed=true&weights=0,1,0");
    let Prediction::Map(map) = Prediction::of(&run, &[], 40) else { panic!("two inputs make a map") };
    assert!(map.boundary[0].pairs().all(|(x, _)| x.abs() < 1e-3));
    assert_eq!([map.field.shades()[0], map.field.shades()[39]], [-127, 127]);
}
