//! Golly's `bgolly` as the oracle, on the patterns that come with it.

use std::path::{Path, PathBuf};
use std::process::Command;

use rayon::prelude::*;
use tempfile::TempDir;

use crate::support::{Call, Cells, at_origin, life};

fn patterns_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| if path.is_dir() { patterns_under(&path) } else { vec![path] })
        .filter(|path| path.extension().is_none_or(|kind| kind != "zip" && kind != "lua"))
        .collect()
}

/// The population at a generation, counted from 0 whatever the file's own.
fn bgolly(file: &Path, generation: u64, output: &Path) -> String {
    let algorithm = if file.to_string_lossy().contains(".mc") { "HashLife" } else { "QuickLife" };
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-i", "1", "-m", &generation.to_string(), "-o"]);
    let report = String::from_utf8(command.args([output, file]).output().unwrap().stdout).unwrap();
    let last = report.lines().filter_map(|line| line.split_once(": ")).next_back();
    last.unwrap_or_else(|| panic!("{file:?}: {report}")).1.replace(',', "")
}

/// `bgolly` writes no position, so only shapes compare.
fn shape_in(file: &Path) -> Cells {
    at_origin(&life("run --edges infinite").arg(file).cells())
}

/// Each engine agrees with `bgolly` after 60 generations, and so does `bgolly` from our 25th.
fn check(file: &Path, options: &str) {
    let folder = TempDir::new().unwrap();
    // Debian's `bgolly` counts the marks of LifeHistory as live cells, so they are left out.
    let has_history = String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains("History");
    let options = if has_history { "--rule Life" } else { options };
    let ours = |words: &str| life(&format!("run {words} {options}")).arg(file);
    let end = ours("-g 60").json();
    let (last, theirs) = (end["generation"].as_u64().unwrap(), folder.path().join("theirs.rle"));
    if options.is_empty() {
        assert_eq!(end["population"].to_string(), bgolly(file, last, &theirs), "{file:?}");
    }
    let is_plane = !end["rule"].as_str().unwrap().contains(':');
    for engine in ["sparse", "tile", "hash"].into_iter().filter(|&e| is_plane || e != "hash") {
        assert_eq!(ours(&format!("-g 60 --engine {engine}")).json(), end, "{file:?}, {engine}");
    }
    let shape = at_origin(&ours("-g 60").cells());
    for name in ["ours.rle", "ours.mc"] {
        let halfway = folder.path().join(name);
        ours("-g 25").arg("-o").arg(&halfway).stdout();
        assert_eq!(end["population"].to_string(), bgolly(&halfway, last, &theirs), "{file:?}");
        assert!(shape_in(&theirs) == shape, "{file:?} {options}, through {name}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn gollys_patterns_run_alike_and_bgolly_continues_our_files() {
    let root = std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let folders = ["Life", "Life-Like", "Non-Totalistic"].map(|name| Path::new(&root).join(name));
    let files = Vec::from_iter(folders.iter().flat_map(|folder| patterns_under(folder)));
    assert!(files.len() > 100);
    // `bgolly` cannot run a rule that alternates from macrocell.
    let is_plain = |file: &&PathBuf| !file.ends_with("p168-knightship.rle");
    files.par_iter().filter(is_plain).for_each(|file| check(file, ""));
}

#[test]
#[ignore = "needs Golly"]
fn bgolly_continues_our_files_state_for_state() {
    let folder = TempDir::new().unwrap();
    for (rule, algorithm) in [
        ("345/2/40", "Generations"),
        ("BriansBrain", "Generations"),
        ("Langtons-Loops", "RuleLoader"),
        ("LifeOnTheEdge", "RuleLoader"),
    ] {
        let soup =
            |words: &str| life(&format!("run --random --seed 2 --width 20 --rule {rule} {words}"));
        // The runs alone: `bgolly` writes no position.
        let runs = |call: Call| {
            let text = call.arg("--to=rle").stdout();
            text[text.find("\nx = ").unwrap()..text.find("!\n").unwrap()].to_owned()
        };
        for name in ["ours.rle", "ours.mc"] {
            let (ours, theirs) = (folder.path().join(name), folder.path().join("theirs.rle"));
            soup("-g 30 -o").arg(&ours).stdout();
            let mut command = Command::new("bgolly");
            command.args([
                "-a",
                algorithm,
                "-s",
                "/usr/share/golly/Rules/",
                "-m",
                "41",
                "-i",
                "1",
                "-o",
            ]);
            assert!(command.args([&theirs, &ours]).output().unwrap().status.success());
            assert_eq!(
                runs(life("run").arg(&theirs)),
                runs(soup("-g 41")),
                "{rule} through {name}"
            );
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn bgolly_continues_a_board_that_edges_made() {
    let folder = TempDir::new().unwrap();
    let soup = folder.path().join("soup.txt");
    for (width, height) in [(20, 20), (33, 17), (64, 65)] {
        let size = format!("--width {width} --height {height}");
        life(&format!("run --random --seed 1 {size} -o")).arg(&soup).stdout();
        for edges in ["hard", "wrap", "klein", "cross"] {
            check(&soup, &format!("{size} --edges {edges}"));
        }
    }
}
