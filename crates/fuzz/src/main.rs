//! Runs libFuzzer on the target that the present directory is named after, from its `corpus` and `words`.
#![no_main]

use std::sync::LazyLock;
use std::{env, fs, io};

use downhill_fuzz::{TARGETS, Target, words};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let here = env::current_dir().expect("there is a present directory");
    TARGETS.iter().find(|target| here.ends_with(target.name)).expect("it is named after a target")
});

fn write_corpus() -> io::Result<()> {
    fs::create_dir_all("corpus")?;
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(format!("corpus/seed-{number}"), seed)?;
    }
    let line =
        |word: &String| format!("\"{}\"\n", word.bytes().map(|b| format!("\\x{b:02x}")).collect::<String>());
    fs::write("words", words().iter().map(line).collect::<String>())
}

libfuzzer_sys::fuzz_target!(init: write_corpus().expect("the corpus can be written"), |bytes: &[u8]| (TARGET.check)(bytes));
