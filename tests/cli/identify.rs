//! `life identify` against published facts.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use life::{Document, EngineKind, Identity, Pattern, Rule, Simulation, identify};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Cells, at_origin, data, life, table};

/// The eight ways to turn and mirror a cell, or a movement.
fn oriented((x, y): (i32, i32), way: u8) -> (i32, i32) {
    let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
    (if way & 1 == 0 { x } else { -x }, if way & 2 == 0 { y } else { -y })
}

fn document(rle: &str, way: u8) -> Document {
    let cells = Document::read(rle.as_bytes()).unwrap().pattern().cells(100_000).unwrap();
    Document::new(Pattern::from_cells(cells.into_iter().map(|c| oriented(c, way))), Rule::LIFE)
}

#[test]
fn periodic_objects_are_known_in_every_orientation_and_phase() {
    for [name, rle, period, dx, dy, apgcode] in table(&data("facts/periodic.tsv")) {
        for way in 0..8 {
            let (dx, dy) = oriented((dx.parse().unwrap(), dy.parse().unwrap()), way);
            let mut simulation = Simulation::new(document(&rle, way), EngineKind::Sparse);
            for phase in 0..period.parse().unwrap() {
                let identity = identify(&simulation.document(), 100_000).unwrap();
                let Identity::Periodic(found) = identity else { panic!("{name}: {identity:?}") };
                assert_eq!(
                    (found.period.to_string(), found.dx, found.dy, found.apgcode.as_ref()),
                    (period.clone(), dx.into(), dy.into(), Some(&apgcode)),
                    "{name}, way {way}, phase {phase}"
                );
                simulation.advance(1u8).unwrap();
            }
        }
        assert_eq!(life("identify").arg(&apgcode).json()["apgcode"], apgcode);
    }
}

#[test]
fn oscillators_have_their_figures_in_every_orientation() {
    for [name, period, cells, strict, temperature] in table(&data("facts/oscillators.tsv")) {
        let pairs = cells.split(' ').filter_map(|pair| pair.split_once(':'));
        let counts = pairs.map(|(period, count)| (period, count.parse::<u64>().unwrap()));
        let cells = json!(BTreeMap::from_iter(counts));
        let rle = life("run --to rle").arg(&name).stdout();
        for way in 0..8 {
            let answer = json!(identify(&document(&rle, way), 100).unwrap());
            assert_eq!(answer["period"].to_string(), period, "{name}, way {way}");
            assert_eq!(answer["cells_by_period"], cells, "{name}, way {way}");
            for (field, expected) in [("strict_volatility", &strict), ("temperature", &temperature)]
            {
                let error = answer[field].as_f64().unwrap() - expected.parse::<f64>().unwrap();
                assert!(error.abs() < 0.00005, "{name}, way {way}: {field}");
            }
        }
    }
}

#[test]
fn a_period_is_tested_in_one_jump() {
    assert_eq!(life("identify pulsar --period 3e12").json(), life("identify pulsar").json());
    let wrong = life("identify pulsar --period 4").outcome();
    assert!(wrong.stdout.starts_with("undetermined"), "{}", wrong.stdout);
    assert!(wrong.stderr.contains("not back after 4 generations"), "{}", wrong.stderr);
    life("identify pulsar --period 0").fails(2, "from 1 to");
    life("identify pulsar --period 3 --max-generations 9").fails(2, "cannot be used with");
}

#[test]
fn a_count_is_set_apart_from_a_name_that_starts_with_a_digit() {
    let pair = life("transform 31.4 --add block@50,0").stdout();
    let answer = life("identify").input(pair).stdout();
    assert!(answer.ends_with("made of 1 × 31.4, 1 block\n"), "{answer}");
}

#[test]
#[ignore = "needs LIFE_CORPUS"]
fn large_machines_are_what_their_files_say() {
    let answer = |path: &str| {
        let file = corpus().join("golly5/Patterns").join(path);
        life("identify --max-generations 3e6").arg(file).json()
    };
    let demonoid = answer("HashLife/Constructions/demonoid-c512-hashlife-friendly.mc.gz");
    assert_eq!(
        [&demonoid["period"], &demonoid["speed"]],
        [&json!(1 << 21), &json!("c/512 diagonal")]
    );
    // It fires every 784 generations, but 37 boats come and go with each shot.
    let gun = answer("Life/Guns/Cordership-gun-p784.rle");
    assert_eq!([&gun["engine"], &gun["engine_period"]], [&json!("gun"), &json!(1568)]);
    assert_eq!([&gun["emits"][0]["count"], &gun["emits"][0]["period"]], [2, 96]);
}

#[test]
fn methuselahs_settle_as_published_in_every_orientation() {
    for [name, rle, settles_at, population, census] in table(&data("facts/settling.tsv")) {
        let expected: BTreeMap<_, _> = census
            .split_whitespace()
            .filter_map(|entry| entry.split_once(':'))
            .map(|(apgcode, count)| (apgcode.to_owned(), count.to_owned()))
            .collect();
        for way in 0..8 {
            let (at, cells, entries) = match identify(&document(&rle, way), 100_000).unwrap() {
                Identity::Dies { settles_at, .. } => (settles_at, 0u8.into(), Vec::new()),
                Identity::Settles { settles_at, population, census, .. } => {
                    (settles_at, population, census)
                }
                other => panic!("{name}: {other:?}"),
            };
            assert_eq!([at.to_string(), cells.to_string()], [&*settles_at, &*population], "{name}");
            assert!(entries.is_sorted_by(|a, b| a.count >= b.count), "{name}");
            let found = entries.into_iter().map(|entry| (entry.apgcode, entry.count.to_string()));
            assert_eq!(BTreeMap::from_iter(found), expected, "{name}, way {way}");
        }
    }
}

#[test]
fn each_kind_has_its_fields() {
    let blinkers = json!([{"apgcode": "xp2_7", "name": "blinker", "count": 4, "period": 2}]);
    let glider = json!([{"apgcode": "xq4_153", "name": "glider", "count": 1, "period": 4, "speed": "c/4 diagonal"}]);
    for (words, expected) in [
        ("block", json!({"kind": "still-life", "period": 1, "dx": 0, "dy": 0, "name": "block"})),
        ("blinker", json!({"kind": "oscillator", "period": 2, "apgcode": "xp2_7"})),
        ("glider", json!({"kind": "spaceship", "dx": 1, "dy": 1, "speed": "c/4 diagonal"})),
        ("diehard", json!({"kind": "dies", "settles_at": 130})),
        ("plus", json!({"kind": "settles", "settles_at": 6, "population": 12, "census": blinkers})),
        ("plus --edges wrap", json!({"kind": "cycles", "settles_at": 6, "period": 2})),
        ("gosper", json!({"kind": "grows", "period": 30, "growth": 5})),
        ("plus --edges wrap", json!({"census": blinkers})),
        (
            "bi-block",
            json!({"census": [{"apgcode": "xs4_33", "name": "block", "count": 2, "period": 1}]}),
        ),
        (
            "glider",
            json!({"heat": 4.0, "mod": 2, "min_rule": "B3/S23", "max_rule": "B3678/S0235678"}),
        ),
        (
            "pulsar",
            json!({"rotor": 64, "stator": 24, "population_min": 48, "population_max": 72, "symmetry": "D8_1"}),
        ),
        (
            "-c 3o!",
            json!({"volatility": 0.8, "envelope": {"x": 0, "y": -1, "width": 3, "height": 3}}),
        ),
        ("gosper", json!({"engine": "gun", "engine_period": 30, "speed": null, "emits": glider})),
        ("gosper", json!({"envelope": {"x": 3, "y": 2, "width": 36, "height": 9}})),
        ("block", json!({"min_isotropic_rule": "B/S3a"})),
        ("space-rake", json!({"engine": "rake", "speed": "c/2 orthogonal", "emits": glider})),
        ("max --max-generations 50", json!({"kind": "undetermined", "exponent": null})),
        ("acorn --max-generations 100", json!({"kind": "undetermined", "observed_until": 100})),
    ] {
        let answer = life(&format!("identify {words}")).json();
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&answer[field], value, "{words}: {field}");
        }
    }
}

#[test]
fn the_answer_comes_in_words() {
    let answer = life("identify r-pentomino").stdout();
    assert!(answer.starts_with("settles at generation 1103 with 116 cells: 8 blocks, 6 gliders"));
    assert!(
        life("identify gosper").stdout().starts_with("a gun: period 30, one glider each period; ")
    );
}

#[test]
fn details_come_only_when_asked_for() {
    assert_eq!(life("identify -c 3o!").stdout(), "an oscillator: period 2, xp2_7 (blinker)\n");
    assert_eq!(
        life("identify -c 3o! --details").stdout(),
        "an oscillator: period 2, xp2_7 (blinker)
  population 3, heat 4
  rotor 4, stator 1, volatility 0.8, envelope 3x3 at (0, -1)
  cells: 1 of period 1, 4 of period 2
  strict volatility 0.8, temperature 0.8
  mod 1, symmetry D4_+1
  works in the rules from B3/S2 to B345678/S02345678
  and in the isotropic rules from B3i/S2i to B2-a345678/S01c2345678
"
    );
    let column = format!("identify -c {}!", "2o$2o3$".repeat(100));
    let apgcode = life(&column).json()["apgcode"].as_str().unwrap().to_owned();
    assert!(life(&column).stdout().len() < 80);
    assert!(life(&column).arg("--details").stdout().contains(&apgcode));
}

#[test]
fn each_object_lies_where_it_is_said_to() {
    let answer = life("identify r-pentomino --objects").json();
    let (objects, ash) =
        (answer["objects"].as_array().unwrap(), life("run r-pentomino -g 1103").cells());
    let mut left = ash.clone();
    for object in objects {
        let [x, y, dx, dy] = ["x", "y", "dx", "dy"].map(|field| object[field].as_i64().unwrap());
        // Its cells are those that hang together with the one nearest to its corner.
        let inside = left.iter().copied().filter(|cell| cell.0 >= x && cell.1 >= y);
        let mut cells = Vec::from_iter(inside.min_by_key(|cell| cell.0 + cell.1));
        while let Some(next) = left
            .iter()
            .copied()
            .find(|a| cells.iter().any(|b| (a.0 - b.0).abs() < 2 && (a.1 - b.1).abs() < 2))
        {
            left.remove(&next);
            cells.push(next);
        }
        let cells = Cells::from_iter(cells);
        assert_eq!(at_origin(&cells), cells.iter().map(|cell| (cell.0 - x, cell.1 - y)).collect());
        let list = Vec::from_iter(cells.iter().map(|(x, y)| format!("{x} {y}"))).join(", ");
        let alone = life("identify").input(list).json();
        assert_eq!(
            [&alone["apgcode"], &alone["dx"], &alone["dy"]],
            [&object["apgcode"], &dx.into(), &dy.into()]
        );
    }
    assert_eq!((objects.len(), left.len()), (25, 0));
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_what_is_known_so_far() {
    use rustix::process::{Pid, Signal, kill_process};

    // Nothing shows that the search has begun, so a signal that came too early is sent again later.
    let mut wait = std::time::Duration::from_millis(50);
    let end = crate::support::eventually(|| {
        let aimed = "bo$2bo$3o1000000000$1000000000b2o$1000000000b2o!";
        let mut command = life("identify --json --max-generations 1e15 -c").arg(aimed).command();
        let child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
        wait *= 2;
        std::thread::sleep(wait);
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        Some(child.wait_with_output().unwrap()).filter(|end| !end.stdout.is_empty())
    });
    let end = end.unwrap();
    let answer: Value = serde_json::from_slice(&end.stdout).unwrap();
    assert_eq!((&answer["kind"], &answer["population"]), (&"undetermined".into(), &9.into()));
    assert_eq!(end.status.code(), Some(130));
}

#[test]
#[ignore = "needs LIFE_CORPUS"]
fn guns_and_puffers_of_the_corpus_are_as_published_in_every_orientation() {
    for [file, engine, period, speed, emits] in table(&data("facts/growing.tsv")) {
        let rle = fs::read_to_string(corpus().join("lifewiki").join(&file)).unwrap();
        for way in 0..8 {
            let identity = identify(&document(&rle, way), 30_000).unwrap();
            let Identity::Grows { mechanism: Some(found), .. } = &identity else {
                panic!("{file}: {identity}")
            };
            let emitted =
                found.emits.iter().map(|entry| format!("{}:{}", entry.apgcode, entry.count));
            assert_eq!(
                [
                    found.kind.to_string(),
                    found.period.to_string(),
                    identity.speed().unwrap_or_default()
                ],
                [&*engine, &*period, &*speed],
                "{file}, way {way}"
            );
            assert!(
                emits.is_empty() || emitted.eq(emits.split(' ')),
                "{file}, way {way}: {identity}"
            );
        }
    }
}

/// By `bgolly`, each is back a period after this generation, and not after the one before.
#[test]
#[ignore = "needs LIFE_CORPUS"]
fn large_machines_of_the_corpus_become_periodic() {
    for (file, expected) in
        [("loafer-gun-p210.rle", [1051, 210]), ("golly-ticker.rle", [5840, 7544])]
    {
        let answer =
            life("identify").arg(corpus().join("golly5/Patterns/Life/Guns").join(file)).json();
        assert_eq!([&answer["settles_at"], &answer["period"]], expected, "{file}");
    }
}

fn corpus() -> PathBuf {
    std::env::var_os("LIFE_CORPUS").expect("LIFE_CORPUS is not set").into()
}

#[test]
fn a_file_of_several_patterns_gives_an_answer_for_each() {
    let file = "#N Block\nx = 2, y = 2\n2o$2o!\nx = 3, y = 1\n3o!\n";
    assert_eq!(
        life("identify").input(file).stdout(),
        "#1 (Block): a still life: xs4_33 (block)\n#2: an oscillator: period 2, xp2_7 (blinker)\n"
    );
}

#[test]
fn many_patterns_are_answered_in_order_past_a_bad_one() {
    let folder = TempDir::new().unwrap();
    let broken = folder.path().join("broken.rle");
    fs::write(&broken, "x = 1, y = 1\n?!").unwrap();
    let outcome = life("identify --json acorn block").arg(&broken).arg("glider").outcome();
    let kind = |line| serde_json::from_str::<Value>(line).unwrap()["kind"].clone();
    let kinds = Vec::from_iter(outcome.stdout.lines().map(kind));
    assert_eq!(kinds, ["settles", "still-life", "spaceship"]);
    assert!(outcome.stderr.contains("broken.rle"));
    assert_eq!(outcome.status, Some(1));
}

#[test]
fn one_of_an_object_with_a_plural_name_is_a_copy() {
    let answer = life("identify").input(life("transform bookends --add block@50,50").stdout());
    let answer = answer.stdout();
    assert!(answer.contains("1 copy of bookends") && answer.contains("1 block"), "{answer}");
}

#[test]
fn an_apgcode_that_is_not_what_it_claims_gets_a_warning() {
    assert!(!life("identify xq4_153 --max-generations 2").warnings().contains("claims"));
    for (words, claim) in [
        ("xp160_3v", "an oscillator of period 160, which was not found in B3/S23"),
        ("-c xp4_7", "an oscillator of period 4"),
        ("xq2_7", "a spaceship of period 2"),
        ("xp4_153", "an oscillator of period 4"),
        ("xs3_7 --json", "a still life"),
        ("xq4_153 --rule B3/S", "a spaceship of period 4, which was not found in B3/S;"),
    ] {
        assert!(life(&format!("identify {words}")).warnings().contains(claim), "{words}");
    }
    assert_eq!(life("identify xs4_33 xp2_7 xq4_153 xp160_3v/b3s2-i34q").warnings(), "");
}

/// As in a Demonoid, a small part of a large pattern gains cells faster and faster.
#[test]
fn a_population_that_hardly_moves_is_not_said_to_grow() {
    let blocks = format!("{0}${0}3$", "2o2b".repeat(150)).repeat(150) + "!";
    let both = life("transform --add max@-200,-200 --to rle").input(blocks).stdout();
    let identify = || life("identify --max-generations 200").input(both.clone());
    let population = |generation| {
        let run = life(&format!("run -g {generation}")).input(both.clone()).json();
        run["population"].as_f64().unwrap()
    };
    let power = (population(200) / population(100)).log2();
    assert!((identify().json()["exponent"].as_f64().unwrap() - power).abs() < 0.01);
    assert!(!identify().stdout().contains("grew"));
}
