use downhill_fuzz::TARGETS;

#[test]
fn each_check_holds_of_its_first_seeds() {
    for target in TARGETS {
        (target.seeds)().iter().take(40).for_each(|seed| (target.check)(seed.as_bytes()));
    }
}
