use proptest::prelude::*;

use super::rule::RowRule;
use super::set::Row;
use crate::engine::Limits;
use crate::rule::{Rule, Table};
use crate::solve::strip::{Mirror, Strip};
use crate::solve::{Answer, Method, Problem, Space, Verdict};
use crate::testing::seeded;

/// The result of three rows without a mirror, cell by cell.
fn plain_result(table: &Table, width: usize, rows: [Row; 3]) -> Option<Row> {
    let cell = |row: Row, x: usize| (row << 2 >> x & 1) as u16;
    let next = |x: usize| table.lives((0..9).map(|at| cell(rows[at / 3], x + at % 3) << at).sum());
    let result = (0..width + 2).map(|x| Row::from(next(x)) << x).sum::<Row>();
    (result & 1 == 0 && result >> (width + 1) == 0).then_some(result >> 1)
}

fn check_windows<const N: usize>(width: usize) {
    let table = Table::from_fn(|block| block % 7 == 3 || block % 11 == 5);
    let strip = Strip { table, period: 2, shift: 1, breadth: width, mirror: Mirror::None };
    let rule = RowRule::<N>::new(&strip, width);
    let mut checked = 0;
    for number in 0..40 {
        let rows = [1237, 4099, 7919].map(|factor| number * factor % (1 << width));
        let [above, middle, _] = rows;
        let Some(result) = plain_result(&strip.table, width, rows) else { continue };
        let gives = |&below: &Row| {
            plain_result(&strip.table, width, [above, middle, below]) == Some(result)
        };
        assert!(rule.belows(above, middle, result).rows().eq((0..1 << width).filter(gives)));
        assert!(rule.results(above, middle).rows().any(|row| row == result));
        checked += 1;
    }
    assert!(checked >= 5, "{checked}");
}

#[test]
fn windows_give_just_the_rows_that_the_rule_does() {
    check_windows::<1>(6);
    check_windows::<2>(9);
    check_windows::<3>(11);
}

fn solve(problem: &Problem, threads: usize) -> Answer {
    problem.solve(&Limits::default().threads(threads)).unwrap()
}

/// Rules that are calm enough for most narrow strips to hold no ship.
fn rules() -> impl Strategy<Value = Rule> {
    let births =
        prop::sample::select(&["3", "35", "34", "2", "2-a3", "2ae3i", "2a", "1e3", "2ak3-j"]);
    let totalistic = (births, 0..64).prop_map(|(births, survivals)| {
        let counts = (0..6).filter(|count| survivals >> count & 1 == 1);
        format!("B{births}/S{}", String::from_iter(counts.map(|count| count.to_string())))
    });
    totalistic.prop_map(|rule| rule.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Each ship is checked with the plain stepper, so what is left to show is that none is missed.
    #[test]
    fn a_strip_holds_a_ship_if_a_box_of_its_breadth_does(
        rule in rules(),
        speed in prop::sample::select(&["c/1", "c/2", "2c/2", "c/3", "2c/3", "3c/3", "c/4", "2c/4", "2c/5", "2c/6", "3c/6"]),
        symmetry in prop::sample::select(&["C1", "mirror", "mirror", "gutter", "glide"]),
        width in 3..=5u32,
        is_odd: bool,
    ) {
        let (breadth, symmetry) = match symmetry {
            "mirror" => (2 * width - 2 + u32::from(is_odd), symmetry),
            "gutter" => (2 * width - 1, symmetry),
            "glide" if !["2c/2", "2c/4", "2c/6"].contains(&speed) => (width, "C1"),
            _ => (width, symmetry),
        };
        let ship = |space| Problem::ship(speed.parse().unwrap(), space).rule(rule).symmetry(symmetry.parse().unwrap());
        let strip = ship(Space::Breadth(breadth));
        let verdict = solve(&strip, 1).result();
        prop_assert_ne!(verdict, Verdict::Unknown);
        if verdict == Verdict::None {
            let short = ship(Space::Box(breadth, 7)).method(Method::Backtrack);
            prop_assert_eq!(solve(&short, 1).result(), Verdict::None);
        }
        prop_assert_eq!(solve(&strip, 3).result(), verdict);
        let finds = |index| solve(&strip.clone().shard(index, 3), 1).result() == Verdict::Found;
        prop_assert_eq!((0..3).any(finds), verdict == Verdict::Found);
    }
}

#[test]
fn known_ships_need_their_whole_breadth() {
    // The lightweight spaceship, and the moon of Seeds.
    for (rule, speed, symmetry, breadth) in [
        ("B3/S23", "2c/4", "C1", 5),
        ("B3/S23", "2c/4", "glide", 5),
        ("B2/S", "c/1", "C1", 4),
        ("B2/S", "(1,0)c/1", "flip", 4),
    ] {
        let verdict = |breadth| {
            let ship = Problem::ship(speed.parse().unwrap(), Space::Breadth(breadth));
            solve(&ship.rule(rule.parse().unwrap()).symmetry(symmetry.parse().unwrap()), 2).result()
        };
        assert_eq!([breadth - 1, breadth].map(verdict), [Verdict::None, Verdict::Found]);
    }
}
