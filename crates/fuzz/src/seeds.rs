//! Where the search starts, and the words that it may insert.

use downhill_data::Table;
use downhill_document::homework::Work;
use downhill_document::link::demo;
use downhill_document::{CATALOGUE, Control, Document, SOURCES, Setting, lecture, link};
use downhill_formula::FUNCTIONS;
use downhill_worker::typesetting;
use downhill_worker::typesetting::TypesetJob;

const PLAYGROUND: &str = "https://playground.tensorflow.org/#activation=relu&regularization=L2&batchSize=7\
    &dataset=xor&regDataset=reg-gauss&learningRate=0.03&regularizationRate=0.01&noise=5&networkShape=4,2\
    &seed=0.5&percTrainData=50&x=true&sinY=true&problem=classification&initZero=false&noise_hide=true";

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

pub fn links() -> Vec<String> {
    let released = include_str!("../../tests/tests/released/links.txt").lines().chain([PLAYGROUND]);
    let steps = CATALOGUE.iter().flat_map(|entry| entry.outline().steps);
    released.map(String::from).chain(steps.map(|step| format!("#{}", step.run))).collect()
}

pub fn demos() -> Vec<String> {
    let demo = |doc: Document| demo::write(&doc).expect("the seeds hold their tables");
    let iris = link::read("#data=iris").doc;
    let table = iris.run.data.table_in_use().expect("iris is a table");
    let outline = Table::parse(table.outline().into()).expect("it has an outline");
    let large = format!(
        "Downhill demo 1\n{}\n{}",
        demo::link(&Document::default().with_table(outline)),
        table.text()
    );
    let linked = links().into_iter().take(36).map(|address| demo(link::read(&address).doc));
    linked.chain([large]).collect()
}

pub fn lessons() -> Vec<String> {
    let start = |source: String| source[..source.floor_char_boundary(1500)].to_owned();
    (0..CATALOGUE.len())
        .flat_map(|index| {
            typesetting::fulfil(TypesetJob::Source { built_in: index, notation: String::new() })
        })
        .map(start)
        .chain([HOMEWORK.into()])
        .chain(["## A\n```run\nlesson=xor&step=2\nclicker: step 2\n```\n<!-- note -->\n![a][b]\n# Two\n```run\nviews=none\n```\n## B\n[b]: data:image/gif;base64,AAAA\n".into()])
        .collect()
}

pub fn tables() -> Vec<String> {
    owned(&[
        "id,size,kind\n1,1.5,cat\n2,NA,dog\n3,2e3,Cat\n4,-1,\"dog, big\"\n5,7,cat\n",
        "\u{feff}Survey\r\n\r\nday;price;n\r\n01.02.2024;1.234,5 €;1\r\n13.02.2024;(2,5);2\r\nTotal;3;3\r\n",
        "# note\n1  2.5  a b\n2  3.5  c d\n3  1.0  a b\n",
        "| a | b |\n|---|---|\n| 1 | x |\n| 2 | y |\n",
        "a\tb\tc\nr1\t1\t5%\t1/2/2020 3:04 PM\nr2\t0\t6%\t1/13/2020 1:00 AM\n",
        "@relation r\n@attribute a real\n@data\n1,2,a\n?,3,b\n4,1,a\n",
        ",1990,1991,1992\na,1,2,3\nb,4,6,5\nc,9,8,7\n",
    ])
}

pub fn formulas() -> Vec<String> {
    owned(&["x + sin(x)^2", "-x^2 + 3x1 x2", "max(0.1x, x) / |x|", "y = 2πe^(−x²) * 1e-3", "sqrt(ln(x))**-2"])
}

pub fn words() -> Vec<String> {
    let mut words = owned(&[
        "```run\n",
        "```\n",
        "\n## ",
        "\nTry:",
        "\nAnswer:",
        "$$",
        "\\frac{",
        "\\text{",
        "\\operatorname{",
        "](#",
        "<img>",
        "%23",
        "%25",
        "&amp;",
        "1e15",
        "1e-320",
        "-0",
        "4294967295",
        "none",
        "all",
        "NA",
        "\r\n",
        "…",
        "−",
    ]);
    words.extend(FUNCTIONS.iter().map(|function| format!("{}(", function.0)));
    for setting in Setting::all() {
        let (key, range) = (setting.key(), setting.spec().range);
        words.extend([format!("&{key}="), format!("{key}:")]);
        match setting.control(&Document::default()) {
            Control::Menu(options) | Control::Chips(options) => {
                words.extend(options.iter().map(|(name, _)| format!("&{key}={name}")));
            }
            Control::Slider { .. } => {
                words.extend([range.min, range.max].map(|end| format!("&{key}={end:e}")))
            }
            Control::Switch => words.push(format!("&{key}=true")),
            Control::Text => {}
        }
    }
    words
}

pub fn claims() -> Vec<String> {
    let lines = SOURCES.iter().flat_map(|source| source.lines());
    lines.filter_map(|line| line.strip_prefix("claim: ")).map(String::from).collect()
}

/// One task of each kind, on runs that take no time.
pub const HOMEWORK: &str = "# T\n```run\npoints=8&hidden=2&epochs=2\n```\n## A\n```run\ncontrols: l2, learner, hidden\ngoal: loss < 1\n```\n\
    ## B\n```run\nnumber: loss\n```\n## C\n```run\npractice: backpropagation\n```\n## D\n```run\nchoice: a\nright: b\n```\n\
    ## E\n```run\nwritten\n```\nAnswer: this";

pub fn hand_ins() -> Vec<String> {
    let doc = Document { lesson: lecture::read(HOMEWORK).expect("it is a lecture"), ..Document::default() };
    let mut hand_in = doc.hand_in(Work { title: "T".into(), student: "s1".into(), ..Work::default() });
    for step in &mut hand_in.work.steps {
        (step.run, step.answers) = ("l2=0.1&hidden=3&epoch=2".into(), vec!["2".into(), "0.5".into()]);
    }
    vec![hand_in.write()]
}
