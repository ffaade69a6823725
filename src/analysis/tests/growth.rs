use super::*;

fn mechanism(document: &Document) -> Option<Mechanism> {
    match identify(document, 5000).unwrap() {
        Identity::Grows { mechanism, .. } => mechanism,
        other => panic!("{other}"),
    }
}

fn emitted(mechanism: &Mechanism) -> String {
    let entries = mechanism.emits.iter().map(|entry| format!("{}:{}", entry.apgcode, entry.count));
    Vec::from_iter(entries).join(" ")
}

/// The Gosper gun with an eater so far down its stream.
fn gun_and_eater(distance: i32) -> Document {
    arranged(&[
        (&built_in("gosper"), (0, 0)),
        (&document("2o$obo$2bo$2b2o!"), (44 + distance, 30 + distance)),
    ])
}

#[test]
fn mechanisms_are_as_published_in_every_orientation() {
    use MechanismKind::*;
    for (name, kind, period, distance, emits) in [
        ("gosper", Gun, 30, 0, "xq4_153:1"),
        ("simkin-glider-gun", Gun, 120, 0, "xq4_153:1"),
        ("b-52-bomber", Gun, 104, 0, "xq4_153:2"),
        ("p44-mwss-gun", Gun, 44, 0, "xq4_27dee6:1"),
        ("space-rake", Rake, 20, 10, "xq4_153:1"),
        ("blinker-puffer-1", Puffer, 8, 4, "xp2_7:1"),
        ("block-laying-switch-engine", Puffer, 288, 24, "xs4_33:8"),
        ("boatstretcher-1", Wickstretcher, 4, 1, ""),
    ] {
        let original = built_in(name);
        let Mechanism { dx, dy, .. } = mechanism(&original).unwrap();
        assert_eq!(dx.abs().max(dy.abs()), distance, "{name}");
        for turn in Orientation::all() {
            let found =
                mechanism(&Document::new(original.pattern().oriented(turn), Rule::LIFE)).unwrap();
            assert_eq!(
                (found.kind, found.period, (found.dx, found.dy), &*emitted(&found)),
                (kind, period, turn.apply((dx, dy)), emits),
                "{name}, {turn}"
            );
        }
    }
}

/// The groups of cells that touch.
fn islands(cells: &FxHashSet<Cell>) -> Vec<FxHashSet<Cell>> {
    let mut islands: Vec<FxHashSet<Cell>> = Vec::new();
    for &(x, y) in cells {
        let touches = |island: &mut FxHashSet<Cell>| {
            island.iter().any(|cell| (cell.0 - x).abs() < 2 && (cell.1 - y).abs() < 2)
        };
        let joined = islands.extract_if(.., touches).flatten().chain([(x, y)]).collect();
        islands.push(joined);
    }
    islands
}

#[test]
fn a_gun_has_the_heat_and_the_envelope_of_all_but_the_gliders_that_have_left() {
    let step = |cells: &FxHashSet<Cell>| plain::step_live(cells, &Rule::LIFE, Topology::PLANE);
    // Five cells that stay an island of five, and evolve as they would alone.
    let has_left = |island: &FxHashSet<Cell>, all: &FxHashSet<Cell>| {
        let (mut island, mut all) = (island.clone(), all.clone());
        (0..100).all(|_| {
            let is_alone = island.len() == 5 && islands(&all).contains(&island);
            (island, all) = (step(&island), step(&all));
            is_alone
        })
    };
    for (name, period) in [("gosper", 30), ("p46-gun", 46), ("bi-gun", 46)] {
        let gun = built_in(name);
        let mut cells = FxHashSet::from_iter(gun.pattern().cells(1000).unwrap());
        let (mut changes, mut ever) = (0, FxHashSet::default());
        for generation in 0..3 * period {
            cells =
                islands(&cells).into_iter().filter(|it| !has_left(it, &cells)).flatten().collect();
            let next = step(&cells);
            if generation >= 2 * period {
                changes += cells.symmetric_difference(&next).count() as u64;
                ever.extend(cells);
            }
            cells = next;
        }
        let found = mechanism(&gun).unwrap();
        let envelope = Pattern::from_cells(ever).bounds();
        assert_eq!((found.changes, found.envelope), (Some(changes), envelope), "{name}");
    }
}

/// The switch engine is its own mirror image half way, so its population repeats twice as often.
#[test]
fn the_population_and_the_mechanism_each_have_their_least_period() {
    assert_eq!(
        identify(&built_in("block-laying-switch-engine"), 5000).unwrap().to_string(),
        "a puffer: period 288, c/12 diagonal, 8 blocks each period; \
         grows by 16 cells every 144 generations, as observed up to generation 5000 (not proved)"
    );
}

#[test]
fn two_guns_are_one_mechanism_and_a_gun_and_a_puffer_are_none() {
    let (gosper, simkin) = (built_in("gosper"), built_in("simkin-glider-gun"));
    let guns = mechanism(&arranged(&[(&gosper, (0, 0)), (&simkin, (0, 30_000))])).unwrap();
    assert_eq!((guns.period, &*emitted(&guns)), (120, "xq4_153:5"));
    let puffer = built_in("blinker-puffer-1");
    assert_eq!(mechanism(&arranged(&[(&gosper, (0, 0)), (&puffer, (30_000, 30_000))])), None);
}

#[test]
fn a_gun_with_an_eater_settles_into_one_oscillator() {
    for (distance, has_stray) in [(0, false), (300, false), (300, true)] {
        let (machine, glider) = (gun_and_eater(distance), document("3o$o$bo!"));
        let stray = has_stray.then_some((&glider, (-50, -50)));
        let whole = arranged(&Vec::from_iter([(&machine, (0, 0))].into_iter().chain(stray)));
        let Identity::Settles { settles_at, census, period, .. } =
            identify(&whole, 10_000).unwrap()
        else {
            panic!("{distance}: {}", identify(&whole, 10_000).unwrap())
        };
        let is_back = |from: BigUint| {
            later(&machine, from.clone()).cells == later(&machine, from + 30u8).cells
        };
        assert!(is_back(settles_at.clone()) && !is_back(settles_at - 1u8), "{distance}");
        assert_eq!(period, (!has_stray).then_some(30));
        assert_eq!(
            Vec::from_iter(census.iter().map(|entry| entry.period)),
            [30, 4][..1 + usize::from(has_stray)]
        );
    }
}

#[test]
fn a_machine_too_large_to_take_apart_cycles() {
    let limits = Limits::default().threads(1).max_memory(2 << 20);
    let identity = identify_within(&gun_and_eater(1500), 20_000, &limits).unwrap();
    assert!(
        matches!(&identity, Identity::Cycles { period: 30, census, .. } if census.is_empty()),
        "{identity}"
    );
}

#[test]
fn a_spacefiller_grows_as_the_square_of_time() {
    let identity = identify(&built_in("max"), 2000).unwrap();
    let Identity::Undetermined { exponent: Some(exponent), .. } = identity else {
        panic!("{identity}")
    };
    assert!((exponent.value() - 2.0).abs() < 0.1, "{identity}");
}

#[test]
fn the_core_of_a_gun_and_of_ash_has_no_escaping_ships() {
    let core = |name, generations: u32| {
        without_escaping_ships(&later(&built_in(name), generations), &Limits::default())
    };
    assert_eq!(core("r-pentomino", 1103).occupied().population(), (116u32 - 6 * 5).into());
    assert_eq!(core("gosper", 600), core("gosper", 300));
    assert_eq!(core("glider", 0), built_in("glider").cells);
}

#[test]
fn the_search_for_a_cycle_ends_when_it_is_cancelled() {
    let cycle = |limits| cycle_of(&built_in("pulsar"), 100, &limits).unwrap().map(|found| found.0);
    assert_eq!(cycle(Limits::default()), Some(3));
    assert_eq!(cycle(Limits::default().cancel_when(|| true)), None);
}
