//! The library's answers, used as another crate would, against the commands'.

use std::fs;

use life::{
    Census, CensusError, Document, Limits, Pattern, Phases, Question, Rule, Search, SearchError,
    compare, examine, examine_all, find,
};
use serde::Serialize;

use crate::support::{data, life};

const GLIDER: &str = "bo$2bo$3o!";

fn read(text: &str) -> Document {
    Document::read(text.as_bytes()).unwrap()
}

fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).unwrap()
}

fn search(seed: &str) -> Search {
    let mut search = Search::new(Rule::LIFE);
    search.seed = seed.to_owned();
    search
}

#[test]
fn answers_serialize_with_their_fields_in_order() {
    let (limits, question) = (Limits::default(), Question::default().objects(true));
    let far = "#CXRLE Pos=100000000000000000000,0\nx = 2, y = 2\n2o$o!";
    assert_eq!(
        json(&examine(&read(far), question, &limits).unwrap()),
        concat!(
            r#"{"kind":"settles","settles_at":1,"population":4,"#,
            r#""census":[{"apgcode":"xs4_33","name":"block","count":1,"period":1}],"period":1,"#,
            r#""objects":[{"apgcode":"xs4_33","name":"block","x":100000000000000000000,"y":0,"dx":0,"dy":0}]}"#
        )
    );
    assert_eq!(
        json(&examine(&read("o!"), question, &limits).unwrap()),
        r#"{"kind":"dies","settles_at":1,"objects":[]}"#
    );
    assert_eq!(
        json(&compare(&read("2o$o!"), &read("2o$2o!"), 9, &limits).unwrap()),
        r#"{"same":"later","dx":0,"dy":0,"orientation":"identity","generations":1}"#
    );
    let found = find(&read(GLIDER), &read(GLIDER), Phases::default(), &limits).unwrap();
    assert_eq!((found.has_period, found.generations_run), (true, 4));
    assert_eq!(
        json(&Vec::from_iter(found.iter())),
        r#"[{"x":0,"y":0,"width":3,"height":3,"orientation":"identity","phase":0,"dx":1,"dy":1,"period":4}]"#
    );
}

#[test]
fn objects_come_with_their_cells_in_place_even_across_a_seam() {
    let objects = |text: &str| {
        let report = examine(&read(text), Question::default().objects(true), &Limits::default());
        Vec::from_iter(report.unwrap().objects.unwrap().iter().map(|object| object.pattern()))
    };
    let block = |x, y| Pattern::from_cells([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
    assert_eq!(
        objects("#CXRLE Pos=-7,3\nx = 5, y = 2\n2ob2o$2ob2o!"),
        [block(-7, 3), block(-4, 3)]
    );
    let split = "#CXRLE Pos=-10,0\nx = 20, y = 2, rule = B3/S23:T20,20\no18bo$o18bo!";
    assert_eq!(objects(split), [read(split).pattern().clone()]);
}

#[test]
fn a_watcher_or_a_limit_ends_the_question_with_what_is_known() {
    let kind =
        |question, limits| examine(&read("b2o$2o$bo!"), question, &limits).unwrap().identity.kind();
    assert_eq!(kind(Question::default(), Limits::default()), "settles");
    let watched = Question::default().watched_by(&|generation| generation > 100);
    assert_eq!(kind(watched, Limits::default()), "undetermined");
    assert_eq!(kind(Question::default(), Limits::default().cancel_when(|| true)), "undetermined");
}

#[test]
fn many_patterns_are_answered_in_order() {
    let documents = ["b2o$2o$bo!", GLIDER, "o!", "3o!", "2o$2o!"].map(read);
    let kinds = |documents| {
        let reports = examine_all(documents, Question::default(), &Limits::default().threads(3));
        Vec::from_iter(reports.into_iter().map(|report| report.unwrap().identity.kind()))
    };
    assert_eq!(kinds(&documents), ["settles", "spaceship", "dies", "oscillator", "still-life"]);
    assert!(kinds(&[]).is_empty());
}

#[test]
fn censuses_add_up_to_the_commands_and_save_its_file() {
    let (search, limits) = (search("k_lifecensus1"), Limits::default().threads(1));
    let [first, second] = [0..40, 40..100].map(|soups| search.run(soups, &limits).unwrap());
    let whole = first.clone().merge(vec![second.clone()]).unwrap();
    let sample = data("samples/census-1.json");
    assert_eq!(whole, Census::load(&sample).unwrap());
    assert!(matches!(
        whole.clone().merge(vec![second]),
        Err(CensusError::SharedSoup { parts: [0, 1] | [1, 0], .. })
    ));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("census.json");
    first.save(&path).and(whole.save(&path)).unwrap();
    assert!(matches!(first.save(&path), Err(CensusError::OtherSearch(_))));
    let written = data("samples/census-1-speeds.json");
    assert_eq!(fs::read_to_string(path).unwrap(), fs::read_to_string(written).unwrap());
}

#[test]
fn ones_own_patterns_make_a_census_that_the_command_reads() {
    let far_blinker = "#CXRLE Pos=2147483647,100000000000000000000\nx = 3, y = 1\n3o!";
    let patterns = ["b2o$2o$bo!", far_blinker, "2o2000b2o$2o2000b2o!", "o!", "!"];
    let patterns = patterns.map(|text| read(text).pattern().clone());
    let part = |seed, patterns| search(seed).run_on(patterns, &Limits::default()).unwrap();
    let census = part("a", &patterns[..2]).merge(vec![part("b", &patterns[2..])]).unwrap();
    // The R-pentomino leaves 8 blocks, 6 gliders and 4 blinkers.
    let commonest = Vec::from_iter(census.counts().take(3));
    assert_eq!(
        (census.soups(), commonest),
        (5, vec![("xs4_33", 10), ("xq4_153", 6), ("xp2_7", 5)])
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.json");
    census.save(&path).unwrap();
    let summary = life("search --merge").arg(&path).stdout();
    assert!(summary.starts_with("5 soups of B3/S23 in stdin"), "{summary}");
    assert!(summary.ends_with("settles at generation 1,103: a0\n"), "{summary}");
    let soups = search("c").run(0..1, &Limits::default()).unwrap();
    assert!(matches!(census.merge(vec![soups]), Err(CensusError::Mismatch { part: 1, .. })));
}

#[test]
fn a_search_says_why_it_cannot_start_and_can_be_cancelled() {
    let error = |change: fn(&mut Search), end| {
        let mut search = search("k");
        change(&mut search);
        search.run(0..end, &Limits::default()).unwrap_err()
    };
    assert_eq!(error(|search| search.seed.push(' '), 1), SearchError::Seed);
    assert_eq!(error(|_| {}, u64::MAX), SearchError::TooManySoups);
    let unknown = error(|search| search.symmetry.clear(), 1);
    assert!(matches!(unknown, SearchError::UnknownSymmetry(_)));
    let states = error(|search| search.rule = "BriansBrain".parse().unwrap(), 1);
    assert!(matches!(states, SearchError::TooManyStates(_)));
    let cancelled = search("k").run(0..1_000_000, &Limits::default().cancel_when(|| true));
    assert_eq!(cancelled.unwrap().soups(), 0);
}

#[test]
fn an_error_in_a_census_names_its_field() {
    let good = fs::read_to_string(data("samples/census-1.json")).unwrap();
    for (old, new, words) in [
        (r#""first":0"#, r#""first":-1"#, "damaged: ranges[0].first: invalid value"),
        (r#""first":0"#, r#""first":18446744073709551615"#, "ranges[0]: expected soups below"),
        (r#""longest""#, r#""shortest""#, "damaged: missing field `longest`"),
        (r#""format":1"#, r#""format":"\u001b""#, "not a census: format: invalid type"),
        (r#""rule""#, r#""\u001b":[,"rule""#, "or a damaged one"),
        ("\n", "x", "trailing characters"),
    ] {
        let error =
            Census::from_json(good.replacen(old, new, 1).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words) && !error.contains('\u{1b}'), "{error}");
    }
}
