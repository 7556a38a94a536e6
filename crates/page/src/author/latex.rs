//! Copies a panel's working, algorithm or formulas as LaTeX. The page keeps each formula's source in `data-tex`.

use downhill_common::latex;
use wasm_bindgen::JsCast;
use web_sys::{Element, Node};

use super::page::{self, find_all, message, outcome};
use crate::browser::write_to_clipboard;

/// The words and formulas in an element, with the latter between dollar signs.
fn source(node: &Node) -> String {
    match node.dyn_ref::<Element>() {
        Some(element) if let Some(tex) = element.get_attribute("data-tex") => tex,
        Some(_) => std::iter::successors(node.first_child(), Node::next_sibling)
            .map(|child| source(&child))
            .collect(),
        None if node.node_type() == Node::TEXT_NODE => node.text_content().unwrap_or_default(),
        None => String::new(),
    }
}

fn cells(row: &Element, selector: &str) -> Vec<String> {
    find_all(row, selector).iter().map(|cell| source(cell)).collect()
}

fn of(subject: &Element) -> String {
    let line = |line: &Element| {
        let depth = line
            .get_attribute("style")
            .and_then(|style| style.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok());
        let mut cells = cells(line, ".line-number, .code, .aside");
        cells[1].insert_str(0, &r"$\quad$".repeat(depth.unwrap_or(0)));
        cells
    };
    let equation = |equation: &Element| match &cells(equation, "[data-tex]")[..] {
        [right] => (String::new(), right.clone()),
        [left, right @ ..] => (left.clone(), right.concat()),
        [] => Default::default(),
    };
    let equations: Vec<_> = find_all(subject, ".working p, .collapse p").iter().map(equation).collect();
    let definitions =
        cells(subject, ".equation, .plot-title > [data-tex]").into_iter().filter(|tex| tex.contains('='));
    let parts = [
        latex::equations(
            &equations.into_iter().chain(definitions.map(|tex| (String::new(), tex))).collect::<Vec<_>>(),
        ),
        latex::table(&find_all(subject, ".listing button").iter().map(line).collect::<Vec<_>>()),
        latex::table(&find_all(subject, "tr").iter().map(|row| cells(row, "th, td")).collect::<Vec<_>>()),
    ];
    parts.concat()
}

pub fn copy(subject: &str) {
    let text = page::find(subject).map_or_default(|subject| of(&subject));
    page::spawn(async move {
        if text.is_empty() {
            return Err("There is no formula to copy.".into());
        }
        let copied = async { outcome(write_to_clipboard(&text).map_err(message)?).await };
        match copied.await {
            Ok(_) => page::notify("Copied as LaTeX. It needs the amsmath package."),
            Err(_) => crate::download::download("downhill.tex", "text/x-tex", text.as_bytes()),
        }
        Ok(())
    });
}
