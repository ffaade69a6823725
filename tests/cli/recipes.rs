//! Runs each recipe of `docs/recipes.md` in a shell, and expects the output that the page shows.

use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::LIFE;

/// The indented lines of a section: commands after `$ `, each with the lines that it prints.
fn session(section: &str) -> Vec<(&str, String)> {
    let mut commands: Vec<(&str, String)> = Vec::new();
    for line in section.lines().filter_map(|line| line.strip_prefix("    ")) {
        match line.strip_prefix("$ ") {
            Some(command) => commands.push((command, String::new())),
            None => commands.last_mut().unwrap().1 += &format!("{line}\n"),
        }
    }
    commands
}

#[test]
fn every_recipe_prints_what_the_page_shows() {
    let programs = Path::new(LIFE).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let recipes = Vec::from_iter(include_str!("../../docs/recipes.md").split("\n## ").skip(1));
    assert!(recipes.len() >= 4);
    for recipe in recipes {
        let (folder, session) = (TempDir::new().unwrap(), session(recipe));
        assert!(!session.is_empty(), "{recipe}");
        for (line, shown) in session {
            let mut shell = Command::new("sh");
            shell.args(["-ec", line]).current_dir(&folder).env("PATH", &path).stdin(Stdio::null());
            let end = shell.output().unwrap();
            assert_eq!(String::from_utf8_lossy(&end.stderr), "", "{line}");
            assert_eq!(String::from_utf8_lossy(&end.stdout), shown, "{line}");
            assert!(end.status.success(), "{line}");
        }
    }
}
