//! Checks that an architecture, its examples and a recipe can be trained together.

use crate::kernel::Real;
use crate::{Activation, Architecture, Batch, Error, Learner, Loss, Recipe, Sets};

fn require(holds: bool, reason: &'static str) -> Result<(), Error> {
    holds.ok_or(Error::Unsuitable(reason))
}

impl Architecture {
    /// Checks that a network of this shape can be built, without allocating its weights.
    pub fn check(&self) -> Result<(), Error> {
        require(!self.layers.is_empty(), "a network needs an output layer")?;
        require(!self.inputs.is_empty(), "a network needs at least one input")?;
        if let Some(convolution) = self.convolution {
            let fits = convolution.window > 0 && !convolution.map_shape(self.inputs).is_empty();
            require(fits, "the convolution's window must fit inside the inputs")?;
        }
        let mut layers = self.layer_shapes().peekable();
        while let Some(layer) = layers.next() {
            require(layer.units > 0, "a layer needs at least one unit")?;
            match layer.activation.check().map_err(Error::Activation)? {
                Activation::Softmax => {
                    require(layers.peek().is_none(), "softmax is only for the output layer")?
                }
                Activation::Custom => require(self.custom.is_some(), "the custom activation has no formula")?,
                _ => {}
            }
        }
        // Past these sizes, offsets in memory would not fit in 32 bits.
        require(
            self.weight_count() < 1 << 26 && self.values_per_example() < 1 << 24,
            "the network is too large",
        )
    }

    pub(crate) fn check_loss(&self, loss: Loss) -> Result<(), Error> {
        match loss {
            Loss::Squared => Ok(()),
            Loss::CrossEntropy => require(
                matches!(self.layers.last(), Some((_, Activation::Sigmoid | Activation::Softmax))),
                "cross-entropy needs sigmoid or softmax outputs",
            ),
            Loss::Custom => require(
                self.custom_loss.is_some() && self.layers.last() == Some(&(2, Activation::Linear)),
                "a custom loss needs its function, and two linear outputs",
            ),
        }
    }
}

impl<T: Real> Sets<T> {
    pub(crate) fn check(&self, architecture: &Architecture) -> Result<(), Error> {
        require(!self.train.is_empty(), "there are no training examples")?;
        for (examples, labelled) in [(&self.train, true), (&self.validation, true), (&self.unlabelled, false)]
        {
            let (needed, given) = (architecture.inputs.len(), examples.input_width());
            if !examples.is_empty() && needed != given {
                return Err(Error::InputWidth { needed, given });
            }
            let (needed, given) = (architecture.outputs(), examples.target_width());
            if !examples.is_empty() && labelled && needed != given {
                return Err(Error::TargetWidth { needed, given });
            }
        }
        Ok(())
    }
}

impl Recipe {
    pub(crate) fn check(&self, architecture: &Architecture, has_validation: bool) -> Result<(), Error> {
        self.check_ranges()?;
        architecture.check_loss(self.loss)?;
        require(has_validation || !self.early_stopping, "early stopping needs validation examples")?;
        let [hidden @ .., (_, output)] = &architecture.layers[..] else { return Ok(()) };
        let dense = architecture.convolution.is_none();
        let one_layer = dense && hidden.is_empty();
        let output_fits = self.learner.output().is_none_or(|needed| *output == needed);
        match self.learner {
            // Hidden layers are allowed, and are left as they start.
            Learner::Perceptron => require(output_fits, "the perceptron rule needs step outputs")?,
            Learner::DeltaRule => {
                require(one_layer && output_fits, "the delta rule needs linear outputs and no hidden layer")?;
                require(self.loss == Loss::Squared, "the delta rule needs squared error")?
            }
            Learner::LinearProgramming => require(
                one_layer && output_fits && architecture.outputs() == 1,
                "linear programming needs one step output and no hidden layer",
            )?,
            Learner::Backpropagation
            | Learner::Perturbation
            | Learner::FiniteDifferences
            | Learner::Bayesian => {}
        }
        if self.pretraining.is_some() {
            let sigmoids = !hidden.is_empty() && hidden.iter().all(|layer| layer.1 == Activation::Sigmoid);
            require(dense && sigmoids, "pre-training needs sigmoid hidden layers and no convolution")?;
        }
        Ok(())
    }

    fn check_ranges(&self) -> Result<(), Error> {
        let at_least_zero = |x: f64| ((0.0..f64::INFINITY).contains(&x), "a finite number, 0 or more");
        let positive = |x: f64| (x > 0.0 && x.is_finite(), "a finite number above 0");
        let counts = |some: bool| (some, "at least 1");
        let pretraining = self.pretraining.unwrap_or_default();
        let ranges = [
            ("the learning rate", at_least_zero(self.rate)),
            ("momentum", at_least_zero(self.momentum)),
            ("the batch size", counts(self.batch != Batch::Of(0))),
            ("the halving time", counts(self.halving > 0)),
            ("the nudge", at_least_zero(self.nudge)),
            ("ε", positive(self.epsilon)),
            ("the L2 penalty", at_least_zero(self.l2)),
            ("the L1 penalty", at_least_zero(self.l1)),
            ("dropout", ((0.0..1.0).contains(&self.dropout), "at least 0 and below 1")),
            ("the number of members", counts(self.members > 0)),
            ("the prior's width", positive(self.sampling.prior)),
            ("the scatter", positive(self.sampling.scatter)),
            ("the number of leaps", counts(self.sampling.leaps > 0)),
            ("the pre-training rate", at_least_zero(pretraining.rate)),
            ("the pre-training momentum", at_least_zero(pretraining.momentum)),
            ("the pre-training batch size", counts(pretraining.batch > 0)),
        ];
        match ranges.into_iter().find(|(_, (holds, _))| !holds) {
            Some((setting, (_, must_be))) => Err(Error::OutOfRange { setting, must_be }),
            None => Ok(()),
        }
    }
}
