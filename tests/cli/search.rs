//! `life search`, against apgsearch's censuses and against itself.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Call, Cells, at_origin, data, life, table};

const SEED: &str = "k_lifecensus1";

fn search(words: &str) -> Call {
    life(&format!("search --seed {SEED} {words}"))
}

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// What a script prints, with `life` on its path.
fn shell(script: &str, folder: &Path) -> String {
    let programs = Path::new(crate::support::LIFE).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-ec", script]).env("PATH", path).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{script}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn entries(census: &Value) -> impl Iterator<Item = (&str, &Value)> {
    census["census"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| (entry["apgcode"].as_str().unwrap(), entry))
}

fn counts(census: &Value) -> BTreeMap<String, u64> {
    entries(census)
        .map(|(code, entry)| (code.to_owned(), entry["count"].as_u64().unwrap()))
        .collect()
}

/// Without the rows that are not objects.
fn apgsearch_counts(name: &str) -> BTreeMap<String, u64> {
    let rows = table(&data(&format!("search/{name}.tsv"))).into_iter();
    rows.filter(|[code, _, _]| code.starts_with(['x', 'y']))
        .map(|[code, count, _]| (code, count.parse().unwrap()))
        .collect()
}

#[test]
fn soups_are_catagolues() {
    for [symmetry, id, rle] in table(&data("search/soups.tsv")) {
        let ours = life(&format!("run soup:{symmetry}/{id}")).cells();
        let theirs = life("run -c").arg(rle).cells();
        let image = |turn: u8| -> Cells {
            let flipped = |at: i64, bit: u8| if turn & bit == 0 { at } else { -at };
            let cells = theirs.iter().map(|&(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) });
            cells.map(|(x, y)| (flipped(x, 1), flipped(y, 2))).collect()
        };
        assert!((0..8).any(|turn| at_origin(&image(turn)) == at_origin(&ours)), "{symmetry} {id}");
    }
    // The SHA-256 of "abc" starts with 0xba78.
    let top_row =
        life("run soup:abc").cells().into_iter().filter(|cell| cell.1 == 0).map(|cell| cell.0);
    assert_eq!(Vec::from_iter(top_row), [0, 2, 3, 4, 6, 9, 10, 11, 12]);
    life("run soup:D9/abc").fails(1, "D8_1");
}

/// Soups whose objects in apgsearch's census do not add up to their population: the soup, its
/// population at generation 20000 by `bgolly`, and the objects that apgsearch's count lacks.
const MISCOUNTED_BY_APGSEARCH: [(u32, u64, &str); 5] = [
    (6744, 403, "xs4_33 5, xs4_252 -1, xp2_7 -2, xs6_696 -1, xs7_2596 -1, xs6_356 1"),
    (28010, 527, "xq4_153 -1, xp2_7 4, xs6_696 1, xq4_6frc -1"),
    (63860, 522, "xq4_153 -1, xs4_33 -1"),
    (90450, 389, "xq4_153 2, xs4_33 5, xs4_252 3, xp2_7 4, xs6_696 9, xs5_253 2, xs8_69ic 1"),
    (93079, 420, "xq4_153 -1, xs4_33 1, xs6_356 -1"),
];

#[test]
#[ignore = "takes a minute"]
fn the_censuses_are_those_of_apgsearch() {
    let mut expected = apgsearch_counts("C1-100000");
    for (soup, population, lacking) in MISCOUNTED_BY_APGSEARCH {
        let run = life(&format!("run soup:{SEED}{soup} -g 20000")).json();
        assert_eq!(run["population"], population, "{soup}");
        for (code, lack) in lacking.split(", ").map(|object| object.split_once(' ').unwrap()) {
            let count = expected.get_mut(code).unwrap();
            *count = count.checked_add_signed(lack.parse().unwrap()).unwrap();
        }
    }
    assert_eq!(counts(&search("--soups 100000").json()), expected);

    let symmetric = |name| counts(&search(&format!("--soups 20000 --symmetry {name}")).json());
    assert_eq!(symmetric("D8_1"), apgsearch_counts("D8_1-20000"));

    // Here the counts of common ash differ by up to 30, in soups that have not been singled out.
    let (ours, theirs) = (symmetric("C2_4"), apgsearch_counts("C2_4-20000"));
    assert!(ours.keys().eq(theirs.keys()));
    for (code, count) in theirs.into_iter().filter(|&(_, count)| count < 500) {
        assert_eq!(ours[&code], count, "{code}");
    }
}

#[test]
fn switch_engines_get_catagolues_codes_and_add_nothing_else() {
    for [code, _, soups] in
        table(&data("search/C1-1000000.tsv")).into_iter().filter(|row| row[0].starts_with("yl"))
    {
        let soup = soups.split(' ').next().unwrap();
        let outcome = search(&format!("--first {soup} --soups 1 --json")).outcome();
        assert_eq!(counts(&serde_json::from_str(&outcome.stdout).unwrap()), [(code, 1)].into());
        assert!(
            outcome.stderr.contains(&format!("switch engine): life view soup:{SEED}{soup}")),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn threads_shards_and_extending_give_the_same_census() {
    let folder = tempfile::tempdir().unwrap();
    let part = |name: &str| folder.path().join(name);
    let whole = search("--soups 300 --threads 1").json();
    assert_eq!((&whole["soups"], &whole["missing"]), (&json!(300), &json!([])));
    let longest = &whole["longest"][0];
    let identity = life(&format!("identify soup:{}", longest["soup"].as_str().unwrap())).json();
    assert_eq!(identity["settles_at"], longest["settles_at"]);
    assert_eq!(search("--soups 300 --threads 5").json(), whole);

    for shard in ["0", "1", "2"] {
        search(&format!("--soups 300 --shard {shard}/3 -o")).arg(part(shard)).stdout();
    }
    let merge = |parts: &[&str]| {
        parts.iter().fold(life("search --merge"), |call, name| call.arg(part(name)))
    };
    assert_eq!(merge(&["2", "0", "1"]).json(), whole);
    assert!(
        merge(&["1"]).warnings().contains("soups 0 to 99 of k_lifecensus1 and soups 200 to 299")
    );
    merge(&["0", "1", "0"]).fails(1, "k_lifecensus10 is in both");

    assert_eq!(life("search --soups 300 -o").arg(part("0")).json(), whole);
    assert_eq!(read(&part("0")), whole);
}

#[cfg(unix)]
#[test]
fn a_search_that_is_stopped_or_killed_goes_on_to_the_same_census() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::process::Stdio;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("census.json");
    let start = || {
        let mut command = search("--threads 2 -o").arg(&path).command();
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let saved = || path.exists().then(|| read(&path)["soups"].as_u64().unwrap());
    let mut wait = std::time::Duration::from_millis(50);
    for signal in std::iter::repeat([Signal::KILL, Signal::TERM]).flatten() {
        let mut child = start();
        std::thread::sleep(wait);
        kill_process(Pid::from_child(&child), signal).unwrap();
        child.wait().unwrap();
        if signal == Signal::KILL && saved() > Some(0) {
            break;
        }
        wait += wait / 2;
    }
    let end = |range: &Value| range["first"].as_u64().unwrap() + range["soups"].as_u64().unwrap();
    let soups = read(&path)["ranges"].as_array().unwrap().iter().map(end).max().unwrap() + 50;
    assert_eq!(
        search(&format!("--soups {soups} -o")).arg(&path).json(),
        search(&format!("--soups {soups}")).json()
    );
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_as_it_was() {
    let (folder, sample) = (tempfile::tempdir().unwrap(), data("samples/census-1.json"));
    let (path, good) = (folder.path().join("census.json"), fs::read_to_string(sample).unwrap());
    for (text, options, words) in [
        (good[..200].to_owned(), "", "line 1 column 200"),
        ("{\"name\": \"precious\"}".to_owned(), "", "not a census"),
        (good.replace("\"format\":1", "\"format\":3"), "", "newer release"),
        (good.replacen("\"count\":", "\"count\":1", 1), "", "add up to"),
        (good.replacen("xs4_33", "xs4_\\u001b", 1), "", "census[0].apgcode"),
        (good.replace(SEED, "k_other"), "", "another search"),
        (good.clone(), "--rule HighLife", "another search"),
        (good.clone(), "--symmetry C2_4", "another search"),
        (good.clone(), "--first 5", "another search"),
    ] {
        fs::write(&path, &text).unwrap();
        search(&format!("--soups 200 {options} -o")).arg(&path).fails(1, words);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    search("--soups 1 --haul").arg(&path).fails(1, "is a census");
    life("search --merge")
        .arg(&path)
        .arg(folder.path().join("absent.json"))
        .fails(1, "absent.json");
}

#[test]
fn a_census_of_each_format_opens_whole() {
    for name in ["census-1.json", "census-1-hexagonal.json", "census-2.json"] {
        let sample = data("samples").join(name);
        let mut census = life("search --merge").arg(&sample).json();
        for entry in census["census"].as_array_mut().unwrap() {
            entry.as_object_mut().unwrap().retain(|field, _| field != "period" && field != "speed");
        }
        assert_eq!(census, read(&sample));
    }
}

#[test]
fn each_row_has_the_period_and_the_speed_that_identify_gives() {
    for rule in ["B3/S23", "B3/S2-i34q"] {
        let census = search(&format!("--soups 30 --rule {rule}")).json();
        assert!(entries(&census).any(|(_, entry)| entry["speed"].is_string()), "{rule}");
        for (apgcode, entry) in entries(&census) {
            let alone = life(&format!("identify {apgcode} --rule {rule}")).json();
            assert_eq!([&entry["period"], &entry["speed"]], [&alone["period"], &alone["speed"]]);
        }
    }
    assert!(search("--soups 30").stdout().contains("xq4_153 (glider), c/4 diagonal\n"));
}

#[test]
fn report_chooses_the_finds() {
    let census = search("--soups 100").json();
    for (kinds, starts) in
        [("xq,yl,p4", &["xq", "yl", "xp4_"][..]), ("p2", &["xp2_"]), ("xs4,xs7", &["xs4_", "xs7_"])]
    {
        let told = search(&format!("--soups 100 --report {kinds}")).warnings();
        let finds = told.lines().filter_map(|line| line.strip_prefix("found "));
        let mut found = Vec::from_iter(finds.filter_map(|find| find.split([' ', ':', ',']).next()));
        found.sort_unstable();
        let mut expected = Vec::from_iter(counts(&census).into_keys());
        expected.retain(|apgcode| starts.iter().any(|start| apgcode.starts_with(start)));
        assert!(!found.is_empty() && found == expected, "{kinds}: {told}");
    }
    for kind in ["ships", "p", "p0", "xq4x", "xq,"] {
        search(&format!("--soups 1 --report {kind}")).fails(2, "expected xs, xp, xq or yl");
    }
}

#[test]
fn a_search_can_stop_when_its_rule_explodes() {
    let outcome = search("--rule Seeds --stop-if-exploding --json").outcome();
    assert!(outcome.status == Some(0) && outcome.stderr.contains("explodes"), "{}", outcome.stderr);
    let census: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert!(census["unresolved_count"].as_u64().unwrap() >= 6);
    assert_eq!(search("--soups 20 --stop-if-exploding").json()["soups"], 20);

    let mut seeds = life::Search::new("B2/S".parse().unwrap());
    (seeds.seed, seeds.stop_if_exploding) = (SEED.to_owned(), true);
    assert!(seeds.run(0..1 << 40, &life::Limits::default()).unwrap().unresolved_count() >= 6);
}

#[test]
fn soups_are_lifelibs_where_the_mirror_matters() {
    for (generation, population) in [(1, 108), (10, 82), (200, 14)] {
        for soup in ["k_abc0 --rule B2/S34H", "k_abc0/b2s34h", "C1/k_abc0/B2/S34H"] {
            let run = life(&format!("run soup:{soup} -g {generation}")).json();
            assert_eq!(run["population"], population, "{soup}");
        }
    }
    for [symmetry, id, rle] in table(&data("search/lifelib-soups.tsv")) {
        let ours = life(&format!("run soup:{symmetry}/{id}/b2s34h")).cells();
        assert_eq!(at_origin(&ours), life("run -c").arg(rle).cells(), "{symmetry} {id}");
    }
    let census = life("search --seed k_abc --soups 1 --rule B2/S34H").json();
    assert_eq!(counts(&census), counts(&life("identify soup:k_abc0/b2s34h").json()));
}

#[test]
fn a_soup_is_named_with_its_rule() {
    let run = |words: &str| life(&format!("run {words} -g 30")).cells();
    assert_eq!(run("soup:k_abc0/b3s2-i34q"), run("soup:k_abc0 --rule B3/S2-i34q"));
    assert_eq!(run("soup:k_abc0/b2s34h --rule Life"), run("soup:k_abc0"));
    life("run soup:D8_1/k_abc0/b9").fails(1, "b9");
    life("run soup:/b3s23").fails(1, "expected an id");
}

/// The sample holds the first 20 soups of `k_abc` in B2/S34H.
#[test]
fn a_census_of_mirrored_soups_never_gets_the_others() {
    let (folder, sample) = (tempfile::tempdir().unwrap(), data("samples/census-1-hexagonal.json"));
    let inside = |words: &str| life(&format!("search {words}")).inside(folder.path());
    fs::copy(&sample, folder.path().join("old.json")).unwrap();
    inside("--seed k_abc --first 20 --soups 1 --rule B2/S34H -o new.json").stdout();
    inside("--merge old.json new.json").fails(1, "mirrored soups");
    inside("-o old.json --merge").arg(data("samples/census-2.json")).fails(1, "mirrored");

    assert!(inside("--soups 21 --rule B2/S34H -o old.json").warnings().contains("mirror images"));
    let added =
        life("identify --rule B2/S34H").input(life("run soup:k_abc20 --to rle").stdout()).json();
    let mut expected = counts(&read(&sample));
    counts(&added)
        .into_iter()
        .for_each(|(code, count)| *expected.entry(code).or_default() += count);
    let extended = read(&folder.path().join("old.json"));
    assert_eq!((&extended["format"], counts(&extended)), (&json!(1), expected));
}

/// Runs the command that shows the longest-lived soup, with `identify` in the place of `view`.
#[cfg(unix)]
#[test]
fn a_suggested_command_works_as_printed() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my rules")).unwrap();
    let odd = fs::read_to_string(data("inputs/more/odd-name.rule")).unwrap();
    fs::write(folder.path().join("my rules/it's.rule"), &odd).unwrap();
    fs::write(folder.path().join("-a;b.rule"), odd.replace("x;date", "-a;b")).unwrap();
    fs::copy(data("samples/census-1-hexagonal.json"), folder.path().join("old.json")).unwrap();
    let searches: [&[&str]; 4] = [
        &["--seed=k", "--soups=2", "--rule=my rules/it's.rule", "--output=odd.json"],
        &["--seed=k", "--soups=2", "--rule=-a;b", "--symmetry=C2_4"],
        &["--seed=k", "--soups=2", "--rule=B2/S34H"],
        &["--merge=old.json"],
    ];
    for words in searches {
        let summary = words.iter().fold(life("search"), Call::arg).inside(folder.path()).stdout();
        let line = summary.split("settles at generation ").nth(1).unwrap().lines().next().unwrap();
        let (settles_at, command) = line.split_once(": ").unwrap();
        let said = shell(&command.replace("life view", "life identify"), folder.path());
        let generation = format!("at generation {}", settles_at.replace(',', ""));
        assert!(said.contains(&generation) && said.lines().count() == 1, "{line}: {said}");
    }
    let merged = life("search --merge odd.json").inside(folder.path()).stdout();
    assert!(merged.contains("rule_file") && !merged.contains("life view"), "{merged}");
}

/// Both come to the file while its lock is held, and a third census is saved before their turn.
#[test]
fn searches_that_end_together_take_turns_and_lose_no_census() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let folder = tempfile::tempdir().unwrap();
    let inside = |words: String| life(&format!("search {words}")).inside(folder.path());
    let censuses =
        ["a", "b", "c"].map(|seed| inside(format!("--seed {seed} --soups 2 -o {seed}")).json());
    let lock = fs::File::create(folder.path().join(".all.lock")).unwrap();
    lock.lock().unwrap();
    let waiting = ["a", "b"].map(|part| {
        let mut command = inside(format!("--merge {part} -o all")).command();
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(said.next().unwrap().unwrap().starts_with("waiting"));
        (child, said)
    });
    fs::copy(folder.path().join("c"), folder.path().join("all")).unwrap();
    drop(lock);
    for (mut child, _said) in waiting {
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
    let kept = ["all", "all.other", "all.other-2"].map(|name| read(&folder.path().join(name)));
    assert!(censuses.iter().all(|census| kept.contains(census)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 6);
}

#[test]
fn what_cannot_be_searched_is_refused_or_warned_of() {
    search("--rule B2/S34H --symmetry D4_+1").fails(1, "lacks the symmetry");
    search("-o finds.png").fails(2, "--sheet");
    search("--rule BriansBrain").fails(1, "two-state");
    search("--rule Life:T30").fails(1, "infinite plane");
    search("--soups 9 --shard 3/3").fails(2, "the last is 2/3");
    life("search --soups 9 --shard 1/3").fails(2, "--seed");
    let outcome = search("--rule Seeds --soups 7 --json").outcome();
    assert!(outcome.stderr.contains("explodes"), "{}", outcome.stderr);
    let census: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(
        (&census["objects"], &census["unresolved"][6]),
        (&json!(0), &json!("k_lifecensus16"))
    );
}

#[test]
fn the_summary_the_haul_and_the_sheet_show_the_census() {
    let folder = tempfile::tempdir().unwrap();
    let (haul, sheet, sample) = (
        folder.path().join("haul.txt"),
        folder.path().join("sheet.svg"),
        data("samples/census-1.json"),
    );
    let summary = life("search --merge")
        .arg(&sample)
        .arg("--haul")
        .arg(&haul)
        .arg("--sheet")
        .arg(&sheet)
        .stdout();
    let (haul, sheet, census) =
        (fs::read_to_string(haul).unwrap(), fs::read_to_string(sheet).unwrap(), read(&sample));
    assert!(summary.starts_with("100 soups of B3/S23 in C1") && summary.contains("xs4_33 (block)"));
    assert!(haul.contains("@ROOT k_lifecensus1\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS 100\n"));
    assert!(
        counts(&census).iter().all(|(code, count)| haul.contains(&format!("\n{code} {count}\n")))
    );
    assert!(sheet.find(">loaf<").unwrap() < sheet.find(">block<").unwrap());
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_gnu_parallel_works() {
    let page = include_str!("../../docs/search.md");
    let recipe = page.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = tempfile::tempdir().unwrap();
    shell(recipe, folder.path());
    assert_eq!(
        read(&folder.path().join("census.json")),
        life("search --seed k_abc --soups 4000").json()
    );
}

#[cfg(unix)]
#[test]
fn a_file_that_another_search_takes_over_is_not_replaced() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::process::Stdio;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("both.json");
    let mut first = search("--threads 1 -o").arg(&path).command();
    let first = first.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    crate::support::eventually(|| path.exists().then_some(())).unwrap();
    let second = life("search --seed k_other --soups 5 -o").arg(&path).json();
    kill_process(Pid::from_child(&first), Signal::TERM).unwrap();
    let said = String::from_utf8(first.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("both.other.json"), "{said}");
    assert_eq!(
        (read(&path), &read(&folder.path().join("both.other.json"))["format"]),
        (second, &json!(1))
    );
}

#[test]
fn a_save_without_its_lock_says_so() {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join(".c.json.lock"), "someone's").unwrap();
    let warnings = life("search --soups 1 -o c.json").inside(folder.path()).warnings();
    assert!(
        warnings.contains("cannot lock") && folder.path().join("c.json").exists(),
        "{warnings}"
    );
}

#[test]
fn a_mistyped_symmetry_is_no_id() {
    life("run soup:D8_2/Life").fails(1, "found the symmetry `D8_2`");
}
