//! Past a limit the answer is a refusal that names it, and comes before much memory or time is taken.

#[path = "../../reader/tests/reader/xlsx.rs"]
mod xlsx;

use std::alloc::System;
use std::cell::Cell;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use cap::Cap;
use downhill_document::{Document, Parsed, Setting, link};
use downhill_worker::{Job, Reply, Request, Session};
use xlsx::workbook;

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

const MB: usize = 1 << 20;
/// Long enough for the slowest machine: it only tells a hang.
const PATIENCE: Duration = Duration::from_secs(120);

/// Taking more memory aborts the test. To see in which case, run it with `--nocapture`.
fn capped<T: Send + 'static>(case: &str, bytes: usize, work: impl FnOnce() -> T + Send + 'static) -> T {
    println!("{case}");
    let (sender, outcome) = mpsc::channel();
    MEMORY.set_limit(MEMORY.allocated() + bytes).unwrap();
    thread::spawn(move || sender.send(work()));
    let outcome = outcome.recv_timeout(PATIENCE);
    MEMORY.set_limit(usize::MAX).unwrap();
    outcome.unwrap_or_else(|cause| panic!("{case}: {cause}"))
}

fn packed(text: &str) -> String {
    format!("z~{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 1)))
}

/// The notices of a link. What it opens as must be within the limits, so a worker starts on that too.
fn opened(link: String, bytes: usize) -> String {
    let case = link[..link.len().min(60)].to_owned();
    let Parsed { doc, notices } = capped(&case, bytes, move || link::read(&link));
    capped(&case, 256 * MB, move || {
        let request = Request { edits: doc.differences(&Document::default()), job: Job::Show };
        let time = Cell::new(0.0);
        let reply = Session::default().respond(request, &|| time.replace(time.get() + 25.0));
        assert!(matches!(reply, Reply::Done(_) | Reply::Working(..)), "{reply:?}");
    });
    notices.join(" ")
}

fn runs() {
    for (fields, limit) in [
        ("hidden=2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2", "16 hidden layers"),
        ("hidden=99999999999", "1024"),
        ("hidden=1024,1024,1024", "2 million"),
        ("hidden=1000,1000&members=2", "2 million"),
        ("hidden=1000,1000&race=rate:1;rate:2", "2 million"),
        ("hidden=1000,1000&pin=hidden:1000,1000~rate:1", "2 million"),
        ("data=digits&filters=9999&pooling=none&hidden=1024", "2 million"),
        ("hidden=200,200&learner=bayesian", "2 million"),
        ("members=99999999999", "50"),
        ("race=seed:1;seed:2;seed:3;seed:4;seed:5;seed:6;seed:7", "6 in a race"),
        ("points=1e12&epoch=1", "500000"),
        ("epoch=99999999999", "10000000"),
        ("epochs=1e300&epoch=1e300&update=1e300", "10000000"),
        ("learner=linear-programming&points=5001", "5000 examples"),
    ] {
        let notices = opened(format!("#{fields}"), MB);
        assert!(notices.contains(limit), "{fields}: {notices}");
    }
}

fn links() {
    let rows = |text: &str| format!("#data=own&rows={}", packed(text));
    let notes = |text: &str| format!("#notes={}", packed(text));
    let (bomb, names) = (packed(&"0".repeat(6 * MB)), |name: &str| packed(&name.repeat(300_000)));
    for (link, limit) in [
        (format!("#notes={}", "x".repeat(1_000_000)), "1 MB"),
        (rows(&"0".repeat(80 * MB)), "10 MB"),
        (format!("#{}", format!("rate={bomb}&").repeat(20)), "10 MB"),
        (rows(&"0:0;".repeat(2_000_000)), "500,000 rows"),
        (rows(&format!("{}0:0", "0,".repeat(4_000_000))), "2,000 columns"),
        (format!("#hidden={}", names("1,")), "16 hidden layers"),
        (format!("#hidden=none&features={}", names("x1,")), "7 items"),
        (format!("#data=iris&columns={}", names("1,")), "2,000 items"),
        (format!("#changes={}", names("w0:1@1;")), "1000 changes"),
        (notes(&"x".repeat(200_001)), "200000 characters"),
        (notes(&format!("```run\n{}\n```\n{}", "l1=0&".repeat(20_000), "##\n".repeat(30_000))), "100 steps"),
    ] {
        let notices = opened(link, 64 * MB);
        assert!(notices.contains(limit), "{limit}: {notices}");
    }
    // No setting may be forgotten: each gets its own default, listed over and over.
    for setting in Setting::all() {
        let item = format!("{},", setting.text(&Document::default()));
        let link = format!("#{}={}", setting.key(), packed(&item.repeat(250_000 / item.len())));
        assert_ne!(opened(link, 32 * MB), "", "{}", setting.key());
    }
}

fn tables() {
    let cells = |cell: &str, columns: usize, rows: usize| (vec![cell; columns].join(",") + "\n").repeat(rows);
    let shared = format!("<row>{}</row>", r#"<c t="s"><v>0</v></c>"#.repeat(2000));
    let far = r#"<row><c r="XFD1048576"><v>1</v></c></row>"#;
    for (file, limit, bytes) in [
        (vec![b'1'; 50 * MB + 1], "50 MB", MB),
        (cells("1", 2, 500_001).into(), "500,000 rows", 128 * MB),
        (cells("12.345", 10, 600_000).into(), "500,000 rows", 16 * MB),
        (cells("1.5", 2001, 5000).into(), "2,000 columns", 16 * MB),
        (cells("1", 20_000_000, 1).into(), "2,000 columns", 32 * MB),
        (workbook(&" ".repeat(51 * MB), ""), "50 MB", MB),
        (workbook(far, ""), "2,000 columns", MB),
        (workbook(&shared, &"x".repeat(MB)), "50 MB", 128 * MB),
    ] {
        let case = format!("a table of {} bytes", file.len());
        let refusal = capped(&case, bytes, move || {
            downhill_reader::read(&file, &Default::default(), &mut |_| {}).1.err()
        });
        assert!(refusal.as_ref().is_some_and(|refusal| refusal.contains(limit)), "{case}: {refusal:?}");
    }
}

/// One test, because threads share the cap.
#[test]
fn slow_each_limit_is_refused_by_name_under_a_cap() {
    runs();
    links();
    tables();
}
