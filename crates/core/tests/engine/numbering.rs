//! The numbers of units, and the flat order of weights, against lists written out by hand.

use downhill_core::Activation::*;
use downhill_core::*;

fn at(layer: usize, unit: usize, input: usize) -> Connection {
    Connection { layer, unit, input }
}

#[test]
fn weights_go_by_layer_then_unit_then_input() {
    let architecture = Architecture::dense(2, &[(2, Tanh), (1, Linear)]);
    let with_biases = [(3, 0), (3, 1), (3, 2), (4, 0), (4, 1), (4, 2), (5, 0), (5, 3), (5, 4)];
    let without = [(3, 1), (3, 2), (4, 1), (4, 2), (5, 3), (5, 4)];
    for (bias, subscripts) in [(Bias::Learned, &with_biases[..]), (Bias::None, &without)] {
        let numbering = Numbering::new(&Architecture { bias, ..architecture.clone() });
        assert_eq!(numbering.weight_count(), subscripts.len());
        for (index, &(j, i)) in subscripts.iter().enumerate() {
            let weight = numbering.connection(index).unwrap();
            assert_eq!((numbering.number(weight.layer, weight.unit), numbering.source(weight)), (j, i));
            assert_eq!(numbering.index(weight), Some(index));
        }
        assert_eq!(numbering.connection(subscripts.len()), None);
        assert_eq!(numbering.index(at(0, 0, 0)).is_some(), bias == Bias::Learned);
        assert_eq!([at(2, 0, 1), at(1, 1, 1), at(1, 0, 3)].map(|weight| numbering.index(weight)), [None; 3]);
    }
    let numbering = Numbering::new(&architecture);
    assert_eq!([numbering.span(0), numbering.span(1), numbering.incoming(0, 1)], [0..6, 6..9, 4..6]);
    assert_eq!(
        [2, 3, 4, 5, 6].map(|j| numbering.locate(j)),
        [None, Some((0, 0)), Some((0, 1)), Some((1, 0)), None]
    );
}

#[test]
fn slopes_come_last_and_the_engine_agrees() {
    let architecture = Architecture::dense(1, &[(1, Prelu(0.25)), (1, Linear), (1, Prelu(0.5))]);
    let numbering = Numbering::new(&architecture);
    assert_eq!([0, 1, 2, 3].map(|layer| numbering.slope(layer)), [Some(6), None, Some(7), None]);
    assert_eq!(numbering.connection(6), None);
    let start = Init::Zero.weights(&architecture, 1, 0);
    assert_eq!(start, [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.25, 0.5]);

    // At x = −1: 2(1 − 3) = −4, then 5 + 7(−4) = −23, then 10(−1 + 2(−23)) = −470.
    let weights = [1.0, 3.0, 5.0, 7.0, -1.0, 2.0, 2.0, 10.0];
    let network = |weights| Network::<f64>::new(&architecture, weights, Loss::Squared, Reduce::Sum).unwrap();
    let mut one_by_one = network(&start);
    weights.iter().enumerate().for_each(|(index, &w)| one_by_one.set_weight(index, w));
    for network in [network(&weights), one_by_one] {
        assert_eq!(network.predict(&Examples::unlabelled(&[-1.0], 1)), [-470.0]);
    }
}

#[test]
fn a_convolution_has_one_unit_for_each_filter() {
    // Two filters of 3 inputs fit at 4 positions, which pool to 2, so the output unit has 4 inputs.
    let convolution =
        Some(Convolution { filters: 2, window: 3, activation: Relu, pooling: Pooling::Max, pool: 2 });
    let numbering = Numbering::new(&Architecture { convolution, ..Architecture::dense(6, &[(1, Linear)]) });
    assert_eq!([numbering.span(0), numbering.span(1)], [0..8, 8..13]);
    assert_eq!((numbering.connection(12), numbering.source(at(1, 0, 4))), (Some(at(1, 0, 4)), 4));
}

#[test]
fn the_count_of_a_huge_network_saturates() {
    let huge = Architecture::dense(usize::MAX, &[(usize::MAX, Prelu(0.1)), (2, Linear)]);
    assert_eq!((huge.weight_count(), huge.cost()), (usize::MAX, u64::MAX));
}
