use crate::mangle::assert_survives_mangling;
use crate::solve::Plan;
use crate::{brute, check, read};
use frontier_judge::kit::{Rng, Wrong};
use itertools::{iproduct, Itertools};
use std::collections::HashMap;

fn assert_agrees_with_brute_force(farmer: u64, cow: u64) {
    let plan = Plan::best(farmer, cow);
    assert_eq!(plan.steps(), brute::fewest_steps(farmer, cow).unwrap(), "{farmer} {cow}");
    let input = format!("{farmer} {cow}");
    let output = format!("{}\n{}\n", plan.steps(), plan.positions().join(" "));
    check::route(&input, &output, &brute::route(&input).unwrap()).expect(&input);
}

#[test]
fn every_pair_up_to_200() {
    for (farmer, cow) in iproduct!(0..=200, 0..=200) {
        assert_agrees_with_brute_force(farmer, cow);
    }
}

#[test]
fn random_pairs_of_the_judges_size() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        assert_agrees_with_brute_force(rng.u64(..=100_000) >> rng.u32(..17), rng.u64(..=100_000));
    }
}

/// Undoes the last step in every way that can pay, for cows that no breadth-first search reaches.
fn steps_by_halving(farmer: u64, cow: u64, known: &mut HashMap<u64, u64>) -> u64 {
    if cow <= farmer.max(1) {
        return farmer.abs_diff(cow);
    }
    if let Some(&steps) = known.get(&cow) {
        return steps;
    }
    let halves = [cow / 2, cow - cow / 2].map(|half| steps_by_halving(farmer, half, known));
    let steps = (cow - farmer).min(halves[0].min(halves[1]) + 1 + cow % 2);
    known.insert(cow, steps);
    steps
}

#[test]
fn random_pairs_up_to_the_limit() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..5000 {
        let [farmer, cow] = [60, 8].map(|shifts| rng.u64(..=10u64.pow(18)) >> rng.u32(..shifts));
        let expected = steps_by_halving(farmer, cow, &mut HashMap::new());
        assert_eq!(Plan::best(farmer, cow).steps(), expected, "{farmer} {cow}");
    }
}

#[test]
fn the_checker_takes_any_shortest_route_and_no_other() {
    let check = |output| check::route("5 17", output, "4\n5 4 8 16 17\n");
    check("4\r\n5 10 9 18 17 \r\n").unwrap();
    for (output, reason) in [
        ("4\n17 16 8 4 5", "the route does not start at 5"),
        ("3\n5 4 8 16", "the route does not end at 17"),
        ("4\n5 6 8 16 17", "no step leads from 6 to 8"),
        ("5\n5 10 20 19 18 17", "position 20 is above 18"),
        ("5\n5 6 7 8 16 17", "5 steps, where 4 are enough"),
        ("4\n5 6 7 8 16 17", "the route has 5 steps, not 4"),
        ("4", "expected two lines: the steps, then the route"),
    ] {
        assert_eq!(check(output).unwrap_err().downcast::<Wrong>().unwrap().0, reason);
    }
}

#[test]
fn the_checker_blames_a_wrong_answer_file() {
    for answer in ["5\n5 6 7 8 16 17", "4\n5 6 8 16 17"] {
        assert!(!check::route("5 17", "4\n5 4 8 16 17", answer).unwrap_err().is::<Wrong>());
    }
}

#[test]
fn no_input_makes_a_reader_panic() {
    assert_survives_mangling(crate::pairs, |input| read::pairs(input, |_, _| Ok(())));
    assert_survives_mangling(crate::counted_pairs, |input| {
        read::counted_pairs(input, |_, _| Ok(()))
    });
    assert_survives_mangling(crate::pair, read::route_pair);
}
