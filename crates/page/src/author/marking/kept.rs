//! What marking keeps in the browser: the results for as long as the tab, and the lecturer's own marks for good.

use downhill_coursework::marking::Report;
use downhill_data::checksum;
use downhill_document::homework::normal_id;
use js_sys::JSON;
use sycamore::prelude::*;

const REPORT: &str = "downhill-marking";

pub fn report() -> Option<Report> {
    let text = window().session_storage().ok()??.get_item(REPORT).ok()??;
    serde_wasm_bindgen::from_value(JSON::parse(&text).ok()?).ok()
}

pub fn keep_report(report: Option<&Report>) {
    let text = report
        .and_then(|report| JSON::stringify(&serde_wasm_bindgen::to_value(report).ok()?).ok()?.as_string());
    if let Ok(Some(storage)) = window().session_storage() {
        let _ = storage.remove_item(REPORT);
        let _ = text.map(|text| storage.set_item(REPORT, &text));
    }
}

/// The answer is part of it, so a mark does not pass to a student's later answer.
pub fn key(report: &Report, student: usize, task: usize) -> String {
    let student = &report.students[student];
    let parts =
        [&report.title, &report.tasks[task].key, &normal_id(&student.id), &student.marks[task].answer];
    format!("downhill-mark-{}", checksum(&parts.map(String::as_str).join("\n")))
}

pub fn points(key: &str) -> Option<f64> {
    window().local_storage().ok()??.get_item(key).ok()??.parse().ok()
}

/// Tells whether the browser took it.
pub fn keep_points(key: &str, points: Option<f64>) -> bool {
    let Ok(Some(storage)) = window().local_storage() else { return false };
    points
        .map_or_else(|| storage.remove_item(key), |points| storage.set_item(key, &points.to_string()))
        .is_ok()
}
