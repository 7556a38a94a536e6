//! `mark`, for JavaScript.

use downhill_coursework::marking::{Homework, Pile, Report, Student};
use js_sys::{Array, ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::arguments::{Fallible, error, field, object, text};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** A hand-in, or a zip of them. */
export type Submission = string | Uint8Array | ArrayBuffer | { name: string; data: string | Uint8Array | ArrayBuffer };

export interface Mark {
  /** `null` where the lecturer must mark it. */
  points: number | null;
  answer: string;
  remark: string;
  /** The student's exact run, if the task has one. */
  link: string | null;
}

export interface Marking {
  title: string;
  tasks: { step: number; title: string; kind: "goal" | "number" | "practice" | "choice" | "written"; points: number; mean: number | null }[];
  students: { id: string; file: string; total: number; marks: Mark[] }[];
  /** The files that were not marked. */
  setAside: { file: string; cause: "duplicate" | "other-assignment" | "damaged" | "too-large" | "not-a-hand-in"; text: string }[];
  csv: string;
}"#;

fn bytes(value: &JsValue) -> Option<Vec<u8>> {
    let is_bytes = value.is_instance_of::<Uint8Array>() || value.is_instance_of::<ArrayBuffer>();
    value.as_string().map(String::into_bytes).or_else(|| is_bytes.then(|| Uint8Array::new(value).to_vec()))
}

fn nullable(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::NULL, Into::into)
}

fn student(report: &Report, index: usize, student: &Student) -> JsValue {
    let marks = student.marks.iter().enumerate().map(|(task, mark)| {
        let (points, link) = (nullable(mark.points), nullable(report.link(index, task)));
        object([
            ("points", points),
            ("answer", (&mark.answer).into()),
            ("remark", (&mark.remark).into()),
            ("link", link),
        ])
    });
    let (id, file, marks) = ((&student.id).into(), (&student.file).into(), marks.collect::<Array>().into());
    object([("id", id), ("file", file), ("total", student.total().into()), ("marks", marks)])
}

/// Marks hand-ins against `lesson`, the Markdown of the lecturer's own copy. Every run is trained again.
#[wasm_bindgen(unchecked_return_type = "Marking")]
pub fn mark(
    #[wasm_bindgen(unchecked_param_type = "string")] lesson: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Submission[]")] submissions: JsValue,
) -> Fallible<JsValue> {
    let homework =
        Homework::read(&text(&lesson, "lesson")?).map_err(|cause| error(format!("lesson: {cause}")))?;
    let mut pile = Pile::default();
    let submissions: &Array = submissions.dyn_ref().ok_or_else(|| error("submissions must be an array."))?;
    for (submission, index) in submissions.iter().zip(0..) {
        let name = field(&submission, "name").as_string().unwrap_or(format!("submissions[{index}]"));
        let data = bytes(&submission).or_else(|| bytes(&field(&submission, "data")));
        pile.add(
            &name,
            &data.ok_or_else(|| {
                error(format!("submissions[{index}] must be text, bytes or {{ name, data }}."))
            })?,
        );
    }
    let report = homework.mark(pile, &mut |_| {});
    let tasks = report.tasks.iter().enumerate().map(|(index, task)| {
        let (title, kind, mean) =
            ((&task.title).into(), (&task.kind).into(), nullable(report.standing(index).0));
        object([
            ("step", task.step.into()),
            ("title", title),
            ("kind", kind),
            ("points", task.points.into()),
            ("mean", mean),
        ])
    });
    let students = report.students.iter().enumerate().map(|(index, each)| student(&report, index, each));
    Ok(object([
        ("title", (&report.title).into()),
        ("tasks", tasks.collect::<Array>().into()),
        ("students", students.collect::<Array>().into()),
        ("setAside", serde_wasm_bindgen::to_value(&report.set_aside).map_err(error)?),
        ("csv", (&*String::from_utf8_lossy(&report.csv().map_err(error)?)).into()),
    ]))
}
