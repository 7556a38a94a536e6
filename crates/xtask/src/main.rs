//! The project's commands. Each installs what it needs first.

mod build;
mod charts;
mod check;
mod licences;
mod split;
mod stamp;
mod tools;

use anyhow::{Result, bail};
use build::Mode;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use xshell::{Shell, cmd};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  serve                            Build optimised, serve on loopback and print the address
  test                             Check format, lints and types, then run every test
  test quick                       Check the format and run the Rust tests, less the slowest
  test clone                       Check that a fresh clone of the last commit serves the page (slow)
  test soak                        Use the page for half an hour, and check that it leaks nothing
  test fuzz [PARSER]               Search for input that breaks a parser, for two minutes each
                                   PARSER is link, run, demo, table, lesson, claim, hand-in or formula
  charts                           Renew the pinned charts, and show those that changed
  build [--quick] [site|package]   Write the site to dist/ and the npm package to pkg/
                                   --quick rebuilds fast, but gives large files
  bench [NAME]                     Time Downhill beside its peers, each of its methods, and the page
                                   NAME is `methods`, `tables`, `page`, `waits`, `marking`, or a part of some workloads' names

Settings, from the environment:
  DOWNHILL_CACHE     Where tools are installed (default ~/.cache/downhill)
  CHROMIUM           The browser for tests (default: found on PATH)
  TRUNK_SERVE_PORT   The port to serve on (default 8080)
  SOAK_MINUTES       The length of `test soak` (default 30)
  FUZZ_SECONDS       The time that `test fuzz` gives each parser (default 120)";

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?);

    match args[..] {
        ["serve"] => build::serve(&tools::wasm(&sh)?),
        ["test"] => check::everything(&sh),
        ["test", "quick"] => check::quick(&sh),
        ["test", "clone"] => check::slow(&sh, "clone"),
        ["test", "soak"] => {
            build::both(&tools::wasm(&sh)?, Mode::Release).and_then(|()| check::slow(&sh, "soak"))
        }
        ["test", "fuzz"] => check::fuzz(&sh, &check::FUZZ_TARGETS),
        ["test", "fuzz", target] if check::FUZZ_TARGETS.contains(&target) => check::fuzz(&sh, &[target]),
        ["charts"] => charts::renew(&sh),
        ["build", ref options @ ..] => build(&sh, options),
        ["bench"] => bench(&sh, None),
        ["bench", name] => bench(&sh, Some(name)),
        // Trunk's hook: see Trunk.toml.
        ["stamp"] => {
            let site = PathBuf::from(sh.var("TRUNK_STAGING_DIR")?);
            let assets = site.join("assets");
            cmd!(sh, "cargo run --quiet --package downhill-worker --example typeset_lessons {assets}")
                .run()?;
            if sh.var("TRUNK_PROFILE")? == "release" {
                split::page(&sh, &assets)?;
            }
            licences::write(&sh, "downhill-page", &site)?;
            stamp::site(&sh, &site)
        }
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("`{}` is not a command.\n\n{USAGE}", args.join(" ")),
    }
}

fn build(sh: &Shell, options: &[&str]) -> Result<()> {
    let (mode, parts) = match options {
        ["--quick", parts @ ..] | [parts @ .., "--quick"] => (Mode::Quick, parts),
        parts => (Mode::Release, parts),
    };
    let build = match parts {
        [] => build::both,
        ["site"] => build::site,
        ["package"] => build::package,
        _ => bail!("cannot build `{}`.\n\n{USAGE}", parts.join(" ")),
    };
    build(&tools::wasm(sh)?, mode)
}

fn bench(sh: &Shell, name: Option<&str>) -> Result<()> {
    tools::npm_packages(sh, ".")?;
    tools::npm_packages(sh, "tests/bench")?;
    tools::chromium(sh)?;
    build::both(&tools::wasm(sh)?, Mode::Release)?;
    match name {
        Some(part @ ("page" | "methods" | "tables" | "waits" | "marking")) => {
            cmd!(sh, "node tests/bench/{part}.mjs").run()?
        }
        Some(name) => cmd!(sh, "node tests/bench/run.mjs {name}").run()?,
        None => ["run", "methods", "tables", "page", "waits", "marking"]
            .iter()
            .try_for_each(|part| cmd!(sh, "node tests/bench/{part}.mjs").run())?,
    }
    Ok(())
}
