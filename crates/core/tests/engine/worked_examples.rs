//! Examples that lecturers know, with their published numbers.

use downhill_core::Activation::*;
use downhill_core::*;

use crate::support::*;

#[test]
fn hintons_cafeteria() {
    let sets = Sets::from(Examples::<f64>::new(&[2.0, 5.0, 3.0], 3, &[850.0], 1));
    let architecture = Architecture { bias: Bias::None, ..linear_unit(3) };
    for learner in [Learner::DeltaRule, Learner::Backpropagation] {
        let mut trainer =
            start_at(&architecture, &[50.0; 3], Recipe { learner, ..full_batch(1.0 / 35.0) }, &sets);
        trainer.train(&sets, 1);
        assert_close("prices", &trainer.weights(), &[70.0, 100.0, 80.0], 1e-15);
    }
}

#[test]
fn mazurs_two_two_two() {
    let sets = Sets::from(Examples::<f64>::new(&[0.05, 0.10], 2, &[0.01, 0.99], 2));
    let architecture =
        Architecture { bias: Bias::Fixed, ..Architecture::dense(2, &[(2, Sigmoid), (2, Sigmoid)]) };
    let weights = [[0.35, 0.15, 0.20], [0.35, 0.25, 0.30], [0.60, 0.40, 0.45], [0.60, 0.50, 0.55]];
    let mut trainer = start_at(&architecture, weights.as_flattened(), full_batch(0.5), &sets);
    assert_close("E", &[trainer.loss(&sets.train)], &[0.298371109], 1e-9);

    let trace = trainer.trace(&sets, 0);
    assert_close("hidden net", &trace.layers[0].net, &[0.3775, 0.3925], 1e-9);
    assert_close("hidden o", &trace.layers[0].output, &[0.593269992, 0.596884378], 1e-9);
    assert_close("output o", &trace.layers[1].output, &[0.75136507, 0.772928465], 1e-8);
    assert_close("output slope", &trace.layers[1].slope[..1], &[0.186815602], 1e-9);
    assert_close("output δ", &trace.layers[1].delta[..1], &[-0.138498562], 1e-9);
    assert_close(
        "∂E/∂w1, ∂E/∂w5",
        &[trace.gradient[1], trace.gradient[7]],
        &[0.000438568, 0.082167041],
        1e-9,
    );

    trainer.train(&sets, 1);
    let expected = [
        [0.35, 0.149780716, 0.199561432],
        [0.35, 0.249751144, 0.299502287],
        [0.60, 0.358916480, 0.408666186],
        [0.60, 0.511301270, 0.561370121],
    ];
    assert_close("weights", &trainer.weights(), expected.as_flattened(), 1e-9);
    assert_close("E", &[trainer.loss(&sets.train)], &[0.291027774], 1e-9);
}

#[test]
fn xor_with_two_relus() {
    let architecture = Architecture::dense(2, &[(2, Relu), (1, Linear)]);
    let weights = [0.0, 1.0, 1.0, -1.0, 1.0, 1.0, 0.0, 1.0, -2.0];
    let network = Network::<f32>::new(&architecture, &weights, Loss::Squared, Reduce::Sum).unwrap();
    let examples = truth_table(XOR).train;
    assert_eq!(network.predict(&examples), XOR);

    let hidden = &network.readings(&examples)[0];
    assert_eq!(hidden.net(1), [-1.0, 0.0, 0.0, 1.0]);
    assert_eq!(hidden.output(0), [0.0, 1.0, 1.0, 2.0]);
    assert_eq!(hidden.slope(0), [0.0, 1.0, 1.0, 1.0]);
}

#[test]
fn mitchells_encoder() {
    let identity: Vec<f64> = (0..64).map(|cell| f64::from(cell / 8 == cell % 8)).collect();
    let sets = Sets::from(Examples::<f32>::new(&identity, 8, &identity, 8));
    let architecture = Architecture::dense(8, &[(3, Sigmoid), (8, Sigmoid)]);
    for seed in 0..3 {
        let recipe = Recipe { batch: Batch::Of(1), rate: 0.3, seed, ..Recipe::default() };
        let mut trainer = Trainer::new(&architecture, Init::Uniform(0.1), None, recipe, &sets).unwrap();
        trainer.train(&sets, 5000);
        let rounded: Vec<f64> = trainer.predict(&sets.train).iter().map(|o| o.round()).collect();
        assert_eq!(rounded, identity);
    }
}
