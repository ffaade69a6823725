//! Whole runs on a clock that ticks as it is read. On one core, every turn is the same each time.

use super::*;
use crate::engine::{NEVER, Resources, start};
use crate::random::Random;
use crate::testing::ticking;
use crate::topology::Topology;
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
    let story = story(&soup(300), settings("B2/S", 1), &[2500], Tile);
    assert_eq!(leaders(&story), [Tile]);
    assert!(had_rival(&story));
}

#[test]
fn chaos_in_a_rule_that_starts_on_hashlife_goes_to_tiles() {
    let story = story(&soup(200), settings("B34/S34Super", 1), &[1000], Tile);
    assert_eq!(leaders(&story), [Hash, Tile]);
}

#[test]
fn a_run_in_stages_goes_to_hashlife_too() {
    let stages = Vec::from_iter((1..=100).map(|stage| stage * 1_000_001));
    let story = story(&soup(128), settings("B3/S23", 1), &stages, Hash);
    assert_eq!(leaders(&story), [Tile, Hash]);
}

#[test]
fn with_more_cores_a_soup_goes_to_hashlife_as_well() {
    for cores in [2, 3, 8] {
        let story = story(&soup(128), settings("B3/S23", cores), &[1_000_000_001], Hash);
        assert_eq!(leaders(&story), [Tile, Hash]);
    }
}

/// Races HashLife against tiles, and gives the generation that each has come to.
fn race(cells: &Layers, target: u64, seconds: f64, stop: Stop) -> [BigUint; 2] {
    let settings = settings("B3/S23", 2);
    let mut tiles = Runner::new(Tile, cells, &BigUint::ZERO, settings).unwrap();
    let mut rival = Rival::new(&tiles, 0.0, (cells.clone(), BigUint::ZERO));
    let outcomes = rival.race(&mut tiles, &target.into(), (seconds, 2), &settings, stop);
    assert_eq!(outcomes, Some([Ok(()), Ok(())]));
    [tiles.engine.generation().clone(), rival.generation().clone()]
}

#[test]
fn a_race_ends_when_hashlife_is_ahead() {
    let [tiles, hash] = race(&soup(128), 1 << 50, 1e6, NEVER);
    assert!(hash > BigUint::ZERO && tiles < BigUint::ONE << 50, "{tiles} {hash}");
}

#[test]
fn a_race_ends_when_it_is_stopped_or_out_of_time() {
    for (seconds, stop) in [(1e6, &(|| true) as Stop), (0.0, NEVER)] {
        let [tiles, hash] = race(&soup(512), 1 << 50, seconds, stop);
        assert!(hash < 1000u32.into() && tiles < BigUint::ONE << 50, "{tiles} {hash}");
    }
}
