//! Linear programming takes the solution that it is given, in one update.

use downhill_core::Activation::*;
use downhill_core::*;

use crate::support::*;

const START: [f64; 3] = [0.25, -0.5, 0.125];
/// The plane 2x₁ + 2x₂ = 3 separates AND with a margin of 1.
const SOLUTION: [f64; 3] = [-3.0, 2.0, 2.0];
const SOLVED: Progress = Progress::Stopped(StopReason::Solved);

fn recipe() -> Recipe {
    Recipe { learner: Learner::LinearProgramming, ..Recipe::default() }
}

fn run(recipe: Recipe) -> (Trainer<f32>, Sets<f32>) {
    let sets = truth_table([0.0, 0.0, 0.0, 1.0]);
    (start_at(&Architecture::dense(2, &[(1, Step)]), &START, recipe, &sets), sets)
}

#[test]
fn it_waits_for_its_solution_and_then_takes_it() {
    let (mut trainer, sets) = run(recipe());
    assert_eq!(trainer.train(&sets, 0), Progress::Reached);
    assert_eq!(trainer.supply_solution(&[1.0]), Err(Error::WeightCount { needed: 3, given: 1 }));
    assert_eq!(trainer.train(&sets, 5), Progress::Stopped(StopReason::Unsolved));
    assert_eq!(trainer.trace(&sets, 0).after, START);

    trainer.supply_solution(&SOLUTION).unwrap();
    assert_eq!(trainer.trace(&sets, 0).after, SOLUTION);
    assert_eq!(trainer.weights(), START);
    assert_eq!((trainer.position(), trainer.updates(), trainer.stopped()), (Position::epoch(0), 0, None));

    for _ in 0..2 {
        assert_eq!(trainer.train(&sets, 5), SOLVED);
        assert_eq!(trainer.weights(), SOLUTION);
        assert_eq!((trainer.position(), trainer.updates(), trainer.passes()), (Position::epoch(1), 1, 0.0));
    }
    assert_eq!(trainer.predict(&sets.train), [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn the_solution_outlasts_a_restore() {
    let (mut trainer, sets) = run(recipe());
    trainer.train(&sets, 1);
    let unsolved = trainer.checkpoint();
    trainer.supply_solution(&SOLUTION).unwrap();
    trainer.train(&sets, 1);
    trainer.restore(&unsolved);
    assert_eq!(trainer.weights(), START);
    assert_eq!(trainer.advance(&sets, Position::epoch(9), &mut 0), SOLVED);
    assert_eq!(trainer.weights(), SOLUTION);
}

#[test]
fn it_ignores_the_rest_of_the_recipe() {
    let (mut trainer, sets) = run(Recipe {
        stop: Stop::Epochs(0),
        batch: Batch::Of(1),
        members: 3,
        early_stopping: true,
        ..recipe()
    });
    trainer.supply_solution(&SOLUTION).unwrap();
    assert_eq!((trainer.train(&sets, 5), trainer.updates(), trainer.member_count()), (SOLVED, 1, 1));
}

#[test]
fn it_needs_a_single_threshold_unit() {
    let sets = Sets::from(Examples::<f32>::new(&[0.0], 1, &[0.0], 1));
    let two_targets = Sets::from(Examples::new(&[0.0], 1, &[0.0, 1.0], 2));
    for (layers, sets) in
        [(&[(1, Sigmoid)][..], &sets), (&[(1, Step), (1, Step)], &sets), (&[(2, Step)], &two_targets)]
    {
        let error = Trainer::new(&Architecture::dense(1, layers), Init::Zero, None, recipe(), sets).err();
        assert_eq!(
            error.unwrap().to_string(),
            "linear programming needs one step output and no hidden layer"
        );
    }
}
