//! A search against `identify`, soup by soup, and sets of soups against plain sets.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::analysis::{Identity, identify};
use crate::pattern::Document;

use crate::testing::seeded;

fn range(seed: &str, first: u64, end: u64) -> SoupRange {
    SoupRange { seed: seed.to_owned(), first, end }
}

#[test]
fn a_search_finds_what_identify_does_in_each_soup() {
    for (rule, symmetry, soups) in [
        ("Life", "C1", 120),
        ("Life", "D8_1", 20),
        ("Life", "1x256", 5),
        ("HighLife", "C2_4", 40),
        ("B3/S2-i34q", "C1", 60),
        ("B2/S34H", "C2_1", 40),
        ("B3678/S34678", "D4_x4", 20),
    ] {
        let (rule, seed) = (rule.parse().unwrap(), "k_test".to_owned());
        let search = Search {
            symmetry: symmetry.to_owned(),
            seed,
            max_generations: 20_000,
            ..Search::new(rule)
        };
        let mut resolved = 0;
        for number in 0..soups {
            let census = search.run(number..number + 1, &Limits::default().threads(1)).unwrap();
            let cells = census.parameters.soup(&ids::SoupId::new("k_test", number));
            if census.unresolved_count > 0 {
                continue;
            }
            let soup = Document::new(Pattern::from_cells(cells), rule);
            let (settles_at, entries) = match identify(&soup, search.max_generations).unwrap() {
                Identity::Settles { settles_at, census, .. } => (settles_at, census),
                Identity::Dies { settles_at } => (settles_at, Vec::new()),
                other => panic!("{rule} {number}: {other}"),
            };
            assert_eq!(
                BTreeMap::from_iter(
                    census.objects.into_iter().map(|(code, tally)| (code, tally.count))
                ),
                BTreeMap::from_iter(entries.into_iter().map(|entry| (entry.apgcode, entry.count))),
                "{rule} {symmetry} {number}"
            );
            assert_eq!(settles_at, census.longest[0].0.0.into());
            resolved += 1;
        }
        assert!(resolved * 20 >= soups * 19, "{rule}: {resolved} of {soups}");
    }
}

#[test]
fn seeds_that_differ_by_digits_can_share_a_soup() {
    let shared = |a: SoupRange, b: SoupRange| {
        SoupRange::shared([(&a, 'a'), (&b, 'b')].into_iter()).map(|found| found.0.0)
    };
    assert_eq!(shared(range("k_a", 0, 200), range("k_a1", 95, 300)), Some("k_a195".to_owned()));
    assert_eq!(shared(range("k_a", 0, 195), range("k_a1", 95, 300)), None);
    assert_eq!(shared(range("k_a", 0, 9000), range("k_a1x", 0, 9000)), None);
    assert_eq!(shared(range("k_a", 0, 9000), range("k_a0", 0, 9000)), None);
}

fn ranges() -> impl Strategy<Value = Vec<SoupRange>> {
    let one = (prop_oneof!["a", "b"], 0..40u64, 0..12u64);
    prop::collection::vec(
        one.prop_map(|(seed, first, soups)| range(&seed, first, first + soups)),
        0..6,
    )
}

fn listed<'a>(ranges: impl IntoIterator<Item = &'a SoupRange>) -> BTreeSet<(String, u64)> {
    ranges
        .into_iter()
        .flat_map(|range| (range.first..range.end).map(|number| (range.seed.clone(), number)))
        .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn ranges_add_and_subtract_as_sets_do(a in ranges(), b in ranges()) {
        let left = Ranges::from_iter(a.clone()).without(&Ranges::from_iter(b.clone()));
        let expected = &listed(&a) - &listed(&b);
        prop_assert_eq!(left.soups(), expected.len() as u128);
        prop_assert_eq!(listed(left.iter()), expected);
        let is_shared = listed(&a).len() as u64 != a.iter().map(SoupRange::len).sum::<u64>();
        prop_assert_eq!(SoupRange::shared(a.iter().map(|range| (range, ()))).is_some(), is_shared);
    }
}
