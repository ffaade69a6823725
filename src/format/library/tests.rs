use rustc_hash::FxHashMap;

use super::*;
use crate::pattern::Document;
use crate::rule::Rule;

fn keys(patterns: Vec<&BuiltIn>) -> Vec<&str> {
    patterns.into_iter().map(BuiltIn::key).collect()
}

#[test]
fn no_spelling_stands_for_two_patterns() {
    let mut owners = FxHashMap::default();
    for (index, pattern) in ALL.iter().enumerate() {
        for spelling in spellings(pattern) {
            assert_eq!(*owners.entry(spelling).or_insert(index), index, "{}", pattern.name());
        }
    }
}

#[test]
fn no_object_has_two_rows() {
    for object in names::objects() {
        assert_eq!(name_of(object.apgcode, &Rule::LIFE), Some(object.name));
    }
}

#[test]
fn each_pattern_has_a_group_a_plain_key_and_a_text_with_its_name() {
    for pattern in ALL.iter() {
        let key = pattern.key();
        assert!(GROUPS.contains(&pattern.group()), "{key}");
        assert!(key.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '.')), "{key}");
        assert_eq!(Document::read(pattern.text().as_bytes()).unwrap().name(), Some(pattern.name()));
    }
}

#[test]
fn a_name_is_found_however_it_is_typed_but_a_path_is_not() {
    for (typed, key) in [
        ("Sir Robin", "sir-robin"),
        ("sir_robin", "sir-robin"),
        ("glider gun", "gosper-glider-gun"),
        ("fishhook", "eater-1"),
        ("Kok\u{2019}s Galaxy", "koks-galaxy"),
        ("25P3H1V0.1", "25p3h1v0.1"),
        ("eater/block frob", "eater-block-frob"),
        ("long^3 boat", "long3-boat"),
    ] {
        assert_eq!(find(typed).map(BuiltIn::key), Some(key));
    }
    for path in ["./glider", "glider.", "glider.rle", "eater.1", "long/boat", ""] {
        assert!(find(path).is_none(), "{path}");
    }
}

#[test]
fn a_search_leads_with_the_name_itself() {
    assert_eq!(keys(search("snake"))[0], "snake");
    assert_eq!(keys(search("xq4_153")), ["glider"]);
    assert!(keys(search("methuselah")).contains(&"acorn"));
    let of_period_3 = keys(search("period 3"));
    assert!(of_period_3.contains(&"pulsar") && !of_period_3.contains(&"queen-bee-shuttle"));
}

#[test]
fn only_near_names_are_suggested() {
    assert_eq!(nearest("glidr"), ["glider"]);
    assert_eq!(nearest("pulsra"), ["pulsar"]);
    assert_eq!(nearest("pentadec")[0], "pentadecathlon");
    for far in ["", "x", "notes", "experiment-7", "output"] {
        assert_eq!(nearest(far), [""; 0], "{far}");
    }
}

#[test]
fn plurals_read_well() {
    for (one, many) in [
        ("block", "blocks"),
        ("loaf", "loaves"),
        ("half-bakery", "half-bakeries"),
        ("eater 1", "eater 1s"),
        ("cross", "crosses"),
        ("fox", "foxes"),
        ("Canada goose", "Canada geese"),
        ("trans-loaf with tail", "trans-loaves with tail"),
        ("ship in a bottle", "ships in a bottle"),
        ("barge (spaceship)", "barges (spaceship)"),
        ("up dove on dove", "up doves on dove"),
        ("big S", "copies of big S"),
        ("moose antlers", "copies of moose antlers"),
        ("loaf siamese loaf", "copies of loaf siamese loaf"),
        ("cis-beacon up on long hook", "copies of cis-beacon up on long hook"),
    ] {
        assert!(find(one).is_some(), "{one}");
        assert_eq!(plural(one), many);
    }
}
