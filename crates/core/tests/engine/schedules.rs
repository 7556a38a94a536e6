//! How the rate changes, and when a run stops.

use downhill_core::*;

use crate::support::*;

#[test]
fn decay_schedules_follow_their_formulas() {
    let sets = noisy_plane::<f64>(10);
    for (schedule, expected) in [
        (Schedule::Fixed, [0.4, 0.4, 0.4, 0.4]),
        (Schedule::Steps, [0.4, 0.4, 0.2, 0.2]),
        (Schedule::Exponential, [0.4, 0.08_f64.sqrt(), 0.2, 0.02_f64.sqrt()]),
        (Schedule::Inverse, [0.4, 0.8 / 3.0, 0.2, 0.16]),
    ] {
        let mut trainer = start(&linear_unit(2), Recipe { schedule, halving: 2, ..full_batch(0.4) }, &sets);
        for rate in expected {
            let (before, gradient) = (trainer.weights()[0], trainer.gradient(&sets.train)[0]);
            assert_close("rate", &[trainer.rate()], &[rate], 1e-15);
            trainer.train(&sets, 1);
            assert_close("step", &trainer.weights()[..1], &[before - rate * gradient], 1e-15);
        }
    }
}

#[test]
fn the_adaptive_rate_finds_its_own_level() {
    let sets = noisy_plane::<f64>(30);
    for rate in [1e-5, 20.0] {
        let mut trainer =
            start(&linear_unit(2), Recipe { schedule: Schedule::Adaptive, ..full_batch(rate) }, &sets);
        assert_eq!(trainer.train(&sets, 400), Progress::Reached);
        assert_close("weights", &trainer.weights(), &least_squares(&sets.train, true), 1e-5);
    }
}

#[test]
fn a_plateau_halves_the_rate_or_ends_the_run() {
    let (sets, patience) = (noisy_plane::<f64>(30), 5);
    let fit = least_squares(&sets.train, true);
    let recipe = Recipe { schedule: Schedule::Plateau, patience, ..full_batch(0.1) };
    let mut trainer = start_at(&linear_unit(2), &fit, recipe, &sets);
    for (epochs, rate) in [(5, 0.1), (1, 0.05), (4, 0.05), (1, 0.025)] {
        trainer.train(&sets, epochs);
        assert_eq!(trainer.rate(), rate);
    }

    let mut trainer =
        start_at(&linear_unit(2), &fit, Recipe { stop: Stop::Plateau, patience, ..full_batch(0.1) }, &sets);
    assert_eq!(trainer.train(&sets, 99), Progress::Stopped(StopReason::NoImprovement));
    assert_eq!(trainer.position(), Position::epoch(6));
}

#[test]
fn a_run_stops_at_the_first_epoch_that_reaches_the_loss() {
    let sets = noisy_plane::<f32>(100);
    let mut free = start(&linear_unit(2), full_batch(0.1), &sets);
    while free.loss(&sets.train) > 0.2 {
        free.train(&sets, 1);
    }
    let mut trainer = start(&linear_unit(2), Recipe { stop: Stop::Loss(0.2), ..full_batch(0.1) }, &sets);
    assert_eq!(trainer.train(&sets, 1000), Progress::Stopped(StopReason::LossReached));
    assert_eq!(trainer.position(), free.position());
}

#[test]
fn a_new_recipe_lets_a_stopped_run_go_on() {
    let sets = noisy_plane::<f32>(20);
    let until = |epochs| Recipe { stop: Stop::Epochs(epochs), ..Recipe::default() };
    let mut trainer = start(&linear_unit(2), until(0), &sets);
    for epochs in [0, 3, 7] {
        trainer.set_recipe(until(epochs)).unwrap();
        assert_eq!(trainer.train(&sets, 99), Progress::Stopped(StopReason::Epochs));
        assert_eq!(trainer.position(), Position::epoch(epochs));
    }
}

#[test]
fn a_run_can_be_mended_after_it_diverges() {
    let sets = noisy_plane::<f32>(200);
    let architecture = Architecture::dense(2, &[(3, Activation::Relu), (1, Activation::Linear)]);
    let wild = Recipe { rate: 1e30, optimizer: Optimizer::Momentum, ..Recipe::default() };
    let mut trainer = start(&architecture, wild.clone(), &sets);
    let first = trainer.weights();
    assert_eq!(trainer.train(&sets, 9), Progress::Stopped(StopReason::Diverged));
    assert_eq!(trainer.position(), Position::epoch(1));

    trainer.set_weights(&first).unwrap();
    trainer.set_recipe(Recipe { rate: 0.01, ..wild }).unwrap();
    assert_eq!(trainer.train(&sets, 9), Progress::Reached);
    assert!(trainer.loss(&sets.train) < 0.2);
}

#[test]
fn each_epoch_sees_every_example_once_even_if_the_batch_changes() {
    let sets = noisy_plane::<f32>(25);
    let mut trainer = start(&linear_unit(2), Recipe::default(), &sets);
    let mut orders = [Vec::new(), Vec::new()];
    while let Some(order) = orders.get_mut(trainer.position().epoch as usize) {
        order.extend(trainer.trace(&sets, 0).rows);
        next_update(&mut trainer, &sets);
        trainer.set_recipe(Recipe { batch: Batch::Of(4), ..Recipe::default() }).unwrap();
    }
    assert_eq!(trainer.updates(), (1 + 4) + 7);
    assert_ne!(orders[0], orders[1]);
    for mut order in orders {
        order.sort();
        assert_eq!(order, Vec::from_iter(0..25));
    }
}
