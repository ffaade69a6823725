use std::collections::BTreeMap;

use super::*;

/// The well-known objects, and some of an isotropic rule.
fn objects() -> Vec<Document> {
    let facts = include_str!("../../../tests/data/facts/periodic.tsv").lines().skip(1);
    let mut objects = Vec::from_iter(facts.map(|row| document(row.split('\t').nth(1).unwrap())));
    let rule: Rule = "B3/S2-i34q".parse().unwrap();
    for seed in 0..6 {
        if let Identity::Settles { census, .. } =
            identify(&Document { rule, ..soup(seed) }, 5000).unwrap()
        {
            objects
                .extend(census.iter().map(|entry| Document { rule, ..document(&entry.apgcode) }));
        }
    }
    objects
}

/// A period and one generation more, by the sparse engine.
fn generations(object: &Document, rule: &Rule, period: u64) -> Vec<FxHashSet<Cell>> {
    let first = object.pattern().cells(usize::MAX).map(FxHashSet::from_iter);
    let all =
        std::iter::successors(first, |cells| Some(plain::step_live(cells, rule, Topology::PLANE)));
    all.take(period as usize + 1).collect()
}

#[test]
fn heat_and_volatility_match_a_plain_count() {
    for object in objects() {
        let found = periodic(&object);
        let (details, all) =
            (found.details.as_ref().unwrap(), generations(&object, &object.rule, found.period));
        let changes: usize =
            all.windows(2).map(|pair| pair[0].symmetric_difference(&pair[1]).count()).sum();
        assert_eq!(found.heat(), Some(changes as f64 / found.period as f64), "{found:?}");
        let sizes = || all.iter().map(|cells| cells.len() as u64);
        assert_eq!(
            (sizes().min(), sizes().max()),
            (Some(details.population_min), Some(details.population_max))
        );
        assert_eq!(details.oscillation.is_some(), found.period > 1 && found.speed().is_none());
        if let Some(oscillation) = &details.oscillation {
            let ever: FxHashSet<Cell> = all.iter().flatten().copied().collect();
            let always =
                ever.iter().filter(|cell| all.iter().all(|cells| cells.contains(cell))).count();
            assert_eq!(
                (oscillation.rotor, oscillation.stator),
                ((ever.len() - always) as u64, always as u64)
            );
            assert_eq!(oscillation.volatility(), (ever.len() - always) as f64 / ever.len() as f64);
            let mut cells_by_period = BTreeMap::new();
            for cell in &ever {
                let lives = Vec::from_iter(all[1..].iter().map(|cells| cells.contains(cell)));
                let repeats = |&wait: &usize| lives == [&lives[wait..], &lives[..wait]].concat();
                let period = (1..=lives.len()).find(repeats).unwrap();
                *cells_by_period.entry(period as u64).or_default() += 1;
            }
            assert_eq!(oscillation.cells_by_period, cells_by_period);
            assert_eq!(Some(&oscillation.envelope), Pattern::from_cells(ever).bounds().as_ref());
        }
    }
}

/// Each condition that a rule can name, such as `B3` or `S2k`, with a neighbourhood that meets it.
fn conditions(has_letters: bool) -> BTreeMap<String, u16> {
    let mut conditions =
        BTreeMap::from([("S0".into(), 0o020), ("B8".into(), 0o757), ("S8".into(), 0o777)]);
    for row in include_str!("../../../tests/data/facts/hensel.tsv").lines().skip(1) {
        let fields = Vec::from_iter(row.split('\t'));
        let ring: u16 = fields[1..4].concat().match_indices('o').map(|(bit, _)| 1 << bit).sum();
        let class = &fields[0][..1 + usize::from(has_letters)];
        conditions.extend([(format!("B{class}"), ring), (format!("S{class}"), ring | 0o020)]);
    }
    conditions
}

/// The rule with just these conditions, which are in order.
fn rule_of<'a>(conditions: impl Iterator<Item = &'a String>) -> Rule {
    let mut halves = [String::from("B"), String::from("S")];
    for condition in conditions {
        let half = &mut halves[usize::from(condition.starts_with('S'))];
        let has_count = half.contains(&condition[1..2]);
        *half += &condition[1 + usize::from(has_count)..];
    }
    halves.join("/").parse().unwrap()
}

#[test]
fn an_object_runs_the_same_in_its_rules_and_in_none_beyond() {
    let objects = objects();
    assert!(objects.iter().any(|object| object.rule != Rule::LIFE));
    for (object, is_isotropic) in objects.iter().flat_map(|it| [(it, false), (it, true)]) {
        let found = periodic(object);
        let details = found.details.as_ref().unwrap();
        let (least, greatest) =
            if is_isotropic { details.isotropic_rules } else { details.rules }.unwrap();
        let own = generations(object, &object.rule, found.period);
        let works_in = |rule: &Rule| generations(object, rule, found.period) == own;
        assert!(works_in(&least) && works_in(&greatest), "{found:?}");
        let [table, least, greatest] =
            [object.rule, least, greatest].map(|rule| rule.table().unwrap());
        let conditions = conditions(is_isotropic || object.rule != Rule::LIFE);
        for (name, &example) in &conditions {
            let toggled =
                conditions.iter().filter(|&(other, &block)| table.lives(block) != (other == name));
            let is_free = greatest.lives(example) && !least.lives(example);
            assert_eq!(
                works_in(&rule_of(toggled.map(|(name, _)| name))),
                is_free,
                "{name}: {found:?}"
            );
        }
    }
}

#[test]
fn mod_and_symmetry_are_the_same_in_every_orientation() {
    for (name, modulus, symmetry) in [
        ("eater-1", 1, "C1"),
        ("glider", 2, "C1"),
        ("queen-bee-shuttle", 15, "C1"),
        ("integral-sign", 1, "C2_1"),
        ("toad", 2, "C2_4"),
        ("spiral", 1, "C4_1"),
        ("koks-galaxy", 8, "C4_1"),
        ("hat", 1, "D2_+1"),
        ("copperhead", 10, "D2_+2"),
        ("boat", 1, "D2_x"),
        ("blinker", 1, "D4_+1"),
        ("beehive", 1, "D4_+2"),
        ("ship", 1, "D4_x1"),
        ("beacon", 2, "D4_x4"),
        ("pulsar", 3, "D8_1"),
        ("block", 1, "D8_4"),
    ] {
        for turn in Orientation::all() {
            let turned = Document::new(built_in(name).pattern().oriented(turn), Rule::LIFE);
            let details = periodic(&turned).details.unwrap();
            assert_eq!(
                (details.modulus, details.symmetry),
                (Some(modulus), Some(symmetry)),
                "{name}"
            );
        }
    }
}
