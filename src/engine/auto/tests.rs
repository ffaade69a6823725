//! Whole runs on a clock that ticks as it is read. On one core, every turn is the same each time.

use super::*;
use crate::engine::{NEVER, Resources, start};
use crate::pattern::random::Random;
use crate::rule::{Rule, Topology};
use crate::testing::ticking;
use EngineKind::{Hash, Tile};

/// How things stand after a turn.
#[derive(Debug, PartialEq)]
struct Moment {
    leader: EngineKind,
    generation: BigUint,
    rivals_generation: Option<BigUint>,
}

fn settings(rule: &str, cores: usize) -> Settings {
    let resources = Resources { threads: Some(cores), clock: ticking, ..Resources::default() };
    Settings { rule: rule.parse().unwrap(), topology: Topology::PLANE, resources }
}

fn soup(side: u32) -> Layers {
    Random::new(8).soup(side, side, 0.5).into()
}

/// Runs in stages, and checks the cells against those of a fixed engine.
fn story(cells: &Layers, settings: Settings, stages: &[u64], check: EngineKind) -> Vec<Moment> {
    let mut auto = Auto::new(cells, BigUint::ZERO, settings).unwrap();
    let mut fixed = start(check, cells, BigUint::ZERO, settings).unwrap();
    let mut moments = Vec::new();
    for target in stages.iter().map(|&stage| BigUint::from(stage)) {
        while *auto.generation() < target {
            auto.advance(&target, NEVER).unwrap();
            moments.push(Moment {
                leader: auto.leader.kind,
                generation: auto.generation().clone(),
                rivals_generation: auto.rival.as_ref().map(|rival| rival.generation().clone()),
            });
        }
        while *fixed.generation() < target {
            fixed.advance(&target, NEVER).unwrap();
        }
        assert_eq!(*auto.generation(), target);
        assert!(auto.snapshot() == fixed.snapshot(), "{moments:?}");
    }
    moments
}

fn leaders(story: &[Moment]) -> Vec<EngineKind> {
    let mut leaders = Vec::from_iter(story.iter().map(|moment| moment.leader));
    leaders.dedup();
    leaders
}

fn had_rival(story: &[Moment]) -> bool {
    story.iter().any(|moment| moment.rivals_generation.is_some())
}

#[test]
fn a_soup_goes_from_tiles_to_hashlife_by_the_same_turns_each_time() {
    let run = || story(&soup(128), settings("B3/S23", 1), &[1_000_000_001], Hash);
    let first = run();
    assert_eq!(leaders(&first), [Tile, Hash]);
    assert_eq!(first, run());
}

#[test]
fn a_short_run_has_no_rival() {
    let story = story(&soup(1024), settings("B3/S23", 1), &[200], Tile);
    assert_eq!(leaders(&story), [Tile]);
    assert!(!had_rival(&story));
}

#[test]
fn chaos_stays_on_tiles_after_a_trial() {
    // On a clock that ticks eight times as fast, this run is long enough to be worth a trial.
    let mut settings = settings("B2/S", 1);
    settings.resources.clock = || (0..7).fold(ticking(), |_, _| ticking());
    let story = story(&soup(300), settings, &[2500], Tile);
    assert_eq!(leaders(&story), [Tile]);
    assert!(had_rival(&story));
}

#[test]
fn chaos_in_a_rule_that_starts_on_hashlife_goes_to_tiles() {
    // B34/S34, with a third state that keeps it from the kernel.
    let table = "@RULE Chaos\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n\
        var a={0,1}\nvar b={0,1}\nvar c={0,1}\n\
        0,1,1,1,a,0,0,0,0,1\n1,a,b,0,0,0,0,0,0,0\n1,1,1,1,1,1,a,b,c,0\n";
    let settings = Settings { rule: Rule::from_file(table).unwrap(), ..settings("Life", 1) };
    let story = story(&soup(200), settings, &[1000], Tile);
    assert_eq!(leaders(&story), [Hash, Tile]);
}

#[test]
fn a_run_in_stages_goes_to_hashlife_too() {
    let stages = Vec::from_iter((1..=100).map(|stage| stage * 1_000_001));
    let story = story(&soup(128), settings("B3/S23", 1), &stages, Hash);
    assert_eq!(leaders(&story), [Tile, Hash]);
}

/// Who leads when is up to the system's scheduler here, but the cells are not.
#[test]
fn with_more_cores_the_cells_are_the_same() {
    for cores in [2, 3, 8] {
        story(&soup(128), settings("B3/S23", cores), &[3000, 30_000, 1_000_000_001], Hash);
    }
}

/// Takes one turn, a race of HashLife against tiles, toward a generation that tiles cannot reach.
fn race(cells: &Layers, cores: usize, seconds: f64, stop: Stop) -> (Auto, BigUint) {
    let mut auto = Auto::new(cells, BigUint::ZERO, settings("B3/S23", cores)).unwrap();
    assert_eq!(auto.leader.kind, Tile);
    let target = BigUint::ONE << 50;
    auto.take(Turn::Race(seconds), &target, stop).unwrap();
    assert!(*auto.generation() < target);
    (auto, target)
}

#[test]
fn hashlife_takes_over_when_it_has_won_a_race() {
    for cores in [2, 3, 8] {
        let (mut auto, target) = race(&soup(128), cores, 1e6, NEVER);
        auto.review_rival(&target);
        assert_eq!((auto.leader.kind, auto.generation()), (Hash, &target));
    }
}

#[test]
fn a_race_ends_when_it_is_stopped_or_out_of_time() {
    for (seconds, stop) in [(1e6, &(|| true) as Stop), (0.0, NEVER)] {
        let (auto, _) = race(&soup(512), 2, seconds, stop);
        assert!(*auto.rival.unwrap().generation() < 1000u32.into());
    }
}
