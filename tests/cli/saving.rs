//! What `-o` does with streams, links and names, and runs that are taken up again.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{LIFE, life};

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

fn names(folder: &TempDir) -> Vec<String> {
    let entries = folder.path().read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_stream_is_written_to_and_the_file_behind_it_kept() {
    let rle = life("run glider --to rle").stdout();
    let ways = [
        "/dev/stdout",
        "/dev/fd/1",
        "/proc/self/fd/1",
        "link",
        "/dev/stderr 2>&1 >/dev/null",
        "/dev/fd/7 7>&1 >/dev/null",
    ];
    for way in ways {
        let folder = TempDir::new().unwrap();
        let call = format!(r#""$0" run glider --to rle -o {way}"#);
        let script = format!(
            "ln -s /dev/stdout link; {{ echo a; {call}; echo b; }} > log; {{ {call}; }} >> log"
        );
        Command::new("sh").args(["-c", &script, LIFE]).current_dir(&folder).status().unwrap();
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert_eq!(log, format!("a\n{rle}b\n{rle}"), "{way}");
    }
    life("run glider --to rle -o /dev/fd/99").fails(1, "cannot write /dev/fd/99");
}

#[test]
fn links_stay_links_whether_or_not_their_file_is_there() {
    let folder = TempDir::new().unwrap();
    let [first, second, file, plain] =
        ["first.rle", "in/second", "in/file", "plain"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("in")).unwrap();
    fs::write(&plain, "").unwrap();
    symlink("in/second", &first).unwrap();
    symlink("file", &second).unwrap();
    for (pattern, population) in [("glider", 5), ("block", 4)] {
        life("run").arg(pattern).arg("-o").arg(&first).stdout();
        assert!(first.is_symlink() && second.is_symlink());
        assert_eq!(life("run").arg(&file).json()["population"], population);
        assert_eq!(mode(&file), mode(&plain));
    }
    let circle = folder.path().join("circle.rle");
    symlink("circle.rle", &circle).unwrap();
    life("run glider -o").arg(&circle).fails(1, "symbolic links");
}

#[test]
fn a_name_may_be_as_long_as_the_file_system_allows() {
    for length in [250, 255] {
        let (folder, name) = (TempDir::new().unwrap(), "n".repeat(length - 4) + ".rle");
        let file = folder.path().join(&name);
        life("run glider -o").arg(&file).stdout();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        life("run block -o").arg(&file).stdout();
        assert_eq!(life("run").arg(&file).json()["population"], 4);
        assert_eq!((names(&folder), mode(&file)), (vec![name], 0o640));
    }
}

#[test]
fn a_name_that_is_too_long_is_refused_before_the_run() {
    let folder = TempDir::new().unwrap();
    for name in ["n".repeat(252) + ".rle", "{gen}.rle".to_owned()] {
        let endless = life("run gosper -g 1e300 --engine sparse -o");
        endless.arg(folder.path().join(name)).fails(1, "too long");
    }
}

#[test]
fn snapshots_and_until_take_a_run_up_again() {
    let folder = TempDir::new().unwrap();
    let (template, at) =
        (folder.path().join("r-{gen}.rle"), |at| folder.path().join(format!("r-{at}.rle")));
    life("run r-pentomino -g 500 --every 200 -o").arg(&template).stdout();
    assert_eq!(names(&folder), ["r-0.rle", "r-200.rle", "r-400.rle", "r-500.rle"]);
    assert_eq!(life("run").arg(at(400)).json(), life("run r-pentomino -g 400").json());

    life("run --until 1103").arg(at(400)).arg("-o").arg(&template).stdout();
    let end = life("run --until 1103").arg(at(1103)).json();
    assert_eq!((&end["generation"], &end["population"]), (&1103.into(), &116.into()));
    life("run --until 399").arg(at(400)).fails(1, "already past");
    life("run glider --until 4 -g 4").fails(2, "cannot be used with");
}

#[test]
fn a_list_of_solutions_keeps_the_file_behind_a_stream() {
    let (folder, words) = (TempDir::new().unwrap(), "solve still --box 2x2 --all --to rle");
    let script = format!(r#"echo a > log; "$0" {words} -o /dev/fd/7 7>> log 2> /dev/null"#);
    Command::new("sh").args(["-c", &script, LIFE]).current_dir(&folder).status().unwrap();
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    assert_eq!(log, format!("a\n{}", life(words).stdout()));
}
