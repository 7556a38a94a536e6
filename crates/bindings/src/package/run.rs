//! `Run`, for JavaScript.

use std::cell::{Cell, Ref, RefCell};

use downhill_common::limits;
use downhill_core::{Phase, Position};
use downhill_data::{DataSet, OwnRows, Rows};
use downhill_document::link;
use downhill_export::Export;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::arguments::{Fallible, error, field, keys, numbers, object, rows, settings_from};

#[wasm_bindgen(typescript_custom_section)]
const GIVEN: &str = "
/** Your own rows, all used for training, and optionally the starting weights. */
export interface Given {
  inputs?: ArrayLike<number>[];
  targets?: ArrayLike<number>[];
  weights?: ArrayLike<number>;
}";

/// A network and its data, untrained whatever `epoch` says.
#[wasm_bindgen]
pub struct Run {
    run: RefCell<downhill_run::Run>,
    /// The loss has been measured since the last training, so the run knows whether it overflowed.
    is_measured: Cell<bool>,
    notices: Vec<String>,
    /// The epochs asked for so far. A run that has stopped has done fewer.
    asked: u32,
}

fn own_rows(given: &JsValue) -> Fallible<OwnRows> {
    let (inputs, input_width) = rows(&field(given, "inputs"), "inputs", None)?;
    let (targets, target_width) = rows(&field(given, "targets"), "targets", None)?;
    match (inputs.len() / input_width, targets.len() / target_width) {
        (inputs, targets) if inputs != targets => {
            Err(error(format!("There are {inputs} rows of inputs and {targets} of targets.")))
        }
        _ => OwnRows::new(Rows { inputs, targets, input_width, target_width }).map_err(error),
    }
}

fn own_weights(given: &JsValue) -> Fallible<Vec<f64>> {
    match numbers(&field(given, "weights"), "weights")? {
        weights if weights.is_empty() => Err(error("weights must not be empty.")),
        weights if weights.iter().any(|w| w.abs() > limits::MAGNITUDE) => {
            Err(error("weights must lie within ±1e15."))
        }
        weights => Ok(weights),
    }
}

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Partial<Settings>")] settings: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Given")] given: JsValue,
    ) -> Fallible<Run> {
        let mut doc = settings_from(&settings)?;
        let keys = keys(&given, "The second argument")?;
        if let Some(key) = keys.iter().find(|key| !["inputs", "targets", "weights"].contains(&key.as_str())) {
            return Err(error(format!("Only inputs, targets and weights can be given, and not {key}.")));
        }
        if keys.iter().any(|key| key != "weights") {
            (doc.run.data.set, doc.run.data.rows) = (DataSet::Own, own_rows(&given)?);
        }
        if keys.iter().any(|key| key == "weights") {
            doc.run.weights = own_weights(&given)?;
        }
        doc.check().map_err(error)?;
        Ok(Self {
            run: downhill_run::Run::new(&doc.run).map_err(error)?.into(),
            is_measured: true.into(),
            notices: doc.unused(),
            asked: 0,
        })
    }

    /// Trains for this many more epochs, after any pre-training, or until the run ends by itself.
    pub fn train(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] epochs: JsValue,
    ) -> Fallible<()> {
        let epochs = epochs.as_f64().filter(|epochs| *epochs >= 0.0 && epochs.fract() == 0.0);
        let total = f64::from(self.asked)
            + epochs.ok_or_else(|| error("epochs must be a whole number, 0 or more."))?;
        if total > limits::EPOCHS.into() {
            return Err(error("The limit is 10 million epochs in a run."));
        }
        self.asked = total as u32;
        self.is_measured.set(false);
        self.run.get_mut().train_to(Position::epoch(self.asked)).map_err(error)
    }

    /// Over the training set, without penalties.
    pub fn loss(&self) -> f64 {
        self.run().now().train.loss
    }

    /// The same over the test set, if there is one.
    #[wasm_bindgen(js_name = testLoss)]
    pub fn test_loss(&self) -> Option<f64> {
        self.run().now().test.map(|test| test.loss)
    }

    /// The share of test examples in the right class, or of training examples if there is no test set.
    pub fn accuracy(&self) -> Option<f64> {
        self.run().now().test.unwrap_or(self.run().now().train).right
    }

    /// Accuracy, or R² for a number. `baseline` is that of always giving the training set's commonest class or mean,
    /// on the test set if there is one.
    #[wasm_bindgen(unchecked_return_type = "{ train: number; test?: number; baseline: number }")]
    pub fn score(&self) -> Result<JsValue, JsError> {
        if !self.run().config().has_examples() {
            return Err(JsError::new("A typed error surface has no examples to score."));
        }
        let scores = self.run().scores();
        Ok(object([
            ("train", scores.train.into()),
            ("test", scores.test.into()),
            ("baseline", scores.baseline.into()),
        ]))
    }

    /// Layer by layer, unit by unit, the bias (if any) and then the incoming weights. Of averaged networks, the first.
    pub fn weights(&self) -> Vec<f64> {
        self.run().weights()
    }

    /// Of `loss()`, in the order of `weights()`. Of averaged networks, that of the first one's own loss.
    pub fn gradient(&self) -> Vec<f64> {
        self.run().gradient()
    }

    /// A row of outputs for each row of inputs. Both are in the data's own units.
    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub fn predict(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>[]")] inputs: JsValue,
    ) -> Fallible<Array> {
        let outputs = self.run().data().in_units(self.points(&inputs)?, |points| self.run().predict(points));
        let row = |outputs: &[f64]| outputs.iter().copied().map(JsValue::from).collect::<Array>();
        Ok(outputs.chunks(self.run().architecture().outputs()).map(row).collect())
    }

    /// The epochs of training that have been done.
    #[wasm_bindgen(getter)]
    pub fn epoch(&self) -> u32 {
        Some(self.run().position()).filter(|at| at.phase == Phase::Training).map_or(0, |at| at.epoch)
    }

    /// The cost so far, in passes over the training set. A backward pass counts as one more.
    #[wasm_bindgen(getter)]
    pub fn passes(&self) -> f64 {
        self.run().now().passes
    }

    /// Why the run has stopped by itself, if it has. One that diverges keeps the last state whose numbers were in range.
    #[wasm_bindgen(getter)]
    pub fn ending(&self) -> Option<String> {
        self.run().ending().map(|ending| ending.to_string())
    }

    /// Names each setting that was given and has no effect on this run.
    #[wasm_bindgen(getter)]
    pub fn notices(&self) -> Vec<String> {
        self.notices.clone()
    }

    /// Linear programming's verdict, once it has been trained.
    #[wasm_bindgen(getter)]
    pub fn separable(&self) -> Option<bool> {
        self.run().separation().map(|solved| solved.is_separable())
    }

    /// The share of Bayesian proposals that were accepted.
    #[wasm_bindgen(getter)]
    pub fn acceptance(&self) -> Option<f64> {
        self.run().acceptance()
    }

    /// The exact best weights, for linear units on squared loss.
    #[wasm_bindgen(js_name = leastSquares)]
    pub fn least_squares(&self) -> Option<Vec<f64>> {
        self.run().least_squares().map(<[f64]>::to_vec)
    }

    /// What `predict` averages: the flat outputs of each member, or of each Bayesian sample.
    #[wasm_bindgen(js_name = predictEach, unchecked_return_type = "Float64Array[]")]
    pub fn predict_each(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>[]")] inputs: JsValue,
    ) -> Fallible<Array> {
        let points = self.points(&inputs)?;
        Ok((0..self.run().members())
            .map(|member| {
                self.run().data().in_units(points.clone(), |points| self.run().predict_member(member, points))
            })
            .map(|outputs| js_sys::Float64Array::from(&outputs[..]))
            .collect())
    }

    /// The losses so far as CSV: every epoch up to 512, and then 256 in each doubling.
    #[wasm_bindgen(js_name = lossesCsv)]
    pub fn losses_csv(&self) -> Fallible<String> {
        self.text(Export::Losses)
    }

    /// The examples as CSV, each with the set that it is in.
    #[wasm_bindgen(js_name = dataCsv)]
    pub fn data_csv(&self) -> Fallible<String> {
        self.text(Export::Data)
    }

    /// Every row as CSV, in its first order, with the prediction for it.
    #[wasm_bindgen(js_name = predictionsCsv)]
    pub fn predictions_csv(&self) -> Fallible<String> {
        self.text(Export::Predictions)
    }

    /// The present weights, named as in the PyTorch script.
    pub fn safetensors(&self) -> Fallible<Vec<u8>> {
        self.file(Export::Weights)
    }

    /// A PyTorch script that repeats the training so far, and each way in which it cannot.
    #[wasm_bindgen(unchecked_return_type = "{ script: string; caveats: string[] }")]
    pub fn pytorch(&self) -> Fallible<JsValue> {
        let caveats = downhill_export::caveats(self.run().config(), self.run().position());
        let caveats: Array = caveats.into_iter().map(JsValue::from).collect();
        Ok(object([("script", self.text(Export::Script)?.into()), ("caveats", caveats.into())]))
    }

    /// Twelve rows of inputs sampled from the pre-trained layers, flat. Empty without pre-training.
    pub fn generate(&self) -> Vec<f64> {
        self.run().generate(12)
    }
}

impl Run {
    /// Measuring waits until something is read, so that a loop of short trainings does not pay for it each time.
    fn run(&self) -> Ref<'_, downhill_run::Run> {
        if !self.is_measured.replace(true) {
            let measured = self.run.borrow_mut().go_to(Position::epoch(self.asked));
            measured.expect("a run can go back over the way that it has come");
        }
        self.run.borrow()
    }

    fn file(&self, export: Export) -> Fallible<Vec<u8>> {
        let run = self.run();
        let link = (export == Export::Script).then(|| link::of_run(&run)).flatten();
        downhill_export::write(&run, &[], link.as_deref(), export).map_err(error)
    }

    fn text(&self, export: Export) -> Fallible<String> {
        String::from_utf8(self.file(export)?).map_err(error)
    }

    fn points(&self, inputs: &JsValue) -> Fallible<Vec<f64>> {
        Ok(rows(inputs, "rows", Some(self.run().data().shape.inputs.len()))?.0)
    }
}
