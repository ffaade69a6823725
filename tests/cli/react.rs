//! `life react` and `life transform --rewind`.

use serde_json::{Value, json};

use crate::corpus::corpus;
use crate::support::{cells, life};

/// Two gliders that make a pond.
const POND: &str = "bo10bobo$2bo9b2o$3o10bo!";

/// A glider that leads back into a block, and on into another.
const BETWEEN_BLOCKS: &str =
    "0 0, 1 0, 0 1, 1 1,  21 20, 22 21, 20 22, 21 22, 22 22,  34 30, 35 30, 34 31, 35 31";

#[test]
fn the_ships_are_where_find_finds_them() {
    let answer = life("react snark").json();
    let glider = |generation: &Value| {
        let place = life(&format!("find glider snark --during {generation}")).json();
        let mut ship = json!({"apgcode": "xq4_153", "name": "glider"});
        for field in ["x", "y", "dx", "dy", "period"] {
            ship[field] = place[field].clone();
        }
        json!([ship])
    };
    let identity = life("identify snark").json();
    let mut product = identity["census"].as_array().unwrap().clone();
    product.retain(|entry| entry["name"] != "glider");
    let expected = json!({
        "kind": "reflector", "inputs": glider(&json!(0)), "outputs": glider(&identity["settles_at"]),
        "product": product, "settles_at": identity["settles_at"], "recovers_at": 55,
        "repeat_time": 43, "also_at": [], "rewindable": true, "conflict": null
    });
    assert_eq!(answer, expected);
}

#[test]
fn a_synthesis_set_back_makes_the_same_so_much_later() {
    let now = life("react").input(POND).json();
    assert_eq!((&now["kind"], &now["product"][0]["name"]), (&json!("synthesis"), &json!("pond")));
    let earlier = life("transform --rewind 1000").input(POND).stdout();
    let end = now["settles_at"].as_u64().unwrap() + 1000;
    assert_eq!(
        life("react").input(earlier).stdout(),
        format!("a synthesis: 2 gliders make 1 pond at generation {end}; rewindable\n")
    );
}

#[test]
fn the_conflict_is_where_rewinding_stops() {
    let answer = life("react").input(BETWEEN_BLOCKS).json();
    let back = answer["conflict"].as_u64().unwrap();
    assert_eq!(answer["rewindable"], false);
    let rewind =
        |back| life(&format!("transform --rewind {back} --advance {back}")).input(BETWEEN_BLOCKS);
    assert_eq!(rewind(back - 1).cells(), cells(BETWEEN_BLOCKS));
    let words =
        format!("the block at (0, 0) and the glider at (20, 20) meet {back} generations back");
    rewind(back).fails(1, &words);
    rewind(back + 1000).fails(1, &words);
}

#[test]
fn there_is_no_kind_without_inputs_or_without_an_end() {
    for (words, inputs) in
        [("glider", 0), ("gosper", 0), ("r-pentomino", 0), ("snark --max-generations 30", 1)]
    {
        let answer = life(&format!("react {words}")).json();
        assert_eq!(answer["kind"], Value::Null, "{words}");
        assert_eq!(answer["inputs"].as_array().unwrap().len(), inputs, "{words}");
    }
    assert!(life("react glider").stdout().starts_with("no ship meets anything"));
}

#[test]
fn generations_count_from_the_files_own() {
    let later = life("run snark -g 3 --to rle").stdout();
    assert_eq!(life("react").input(later.clone()).json()["recovers_at"], 55);
    for (back, generation) in [(2, 1), (9, 0)] {
        let earlier = life(&format!("transform --rewind {back}")).input(later.clone());
        assert_eq!(earlier.json()["generation"], generation);
    }
}

#[test]
fn what_has_no_objects_to_follow_is_refused() {
    life("react brians-brain").fails(1, "two states and a range of 1");
    life("react snark --rule B3/S23:T99,99").fails(1, "--edges infinite");
    for command in ["react", "transform --rewind 1"] {
        life(command).input("x = 9, y = 1, rule = LifeHistory\n3A5.F!").fails(1, "walls");
        life(command).input("0 0, 10000000000000 0").fails(1, "too large");
    }
    life("transform r-pentomino --place 5,5 --rewind 1")
        .fails(1, "the cell at (5, 6) is part of no");
    life("transform glider --rewind -1").fails(2, "a whole number from 0");
    let with_trail = life("run glider --rule LifeHistory -g 9 --to rle").stdout();
    assert!(life("transform --rewind 1").input(with_trail).warnings().contains("drops the marks"));
}

/// Each with the repeat time in its comments, times the sets of inputs that it shows.
#[test]
#[ignore = "needs LIFE_CORPUS"]
fn the_corpus_has_the_repeat_times_that_its_files_say() {
    for (name, kind, repeat_time) in [
        ("rectifier", "reflector", 106),
        ("slr487", "reflector", 487),
        ("silversreflector", "reflector", 2 * 497),
        ("sirrobineater", "eater", 2 * 557),
    ] {
        let answer = life("react").arg(corpus().join(format!("lifewiki/{name}.rle"))).json();
        assert_eq!([&answer["kind"], &answer["repeat_time"]], [&json!(kind), &json!(repeat_time)]);
    }
}
