//! Runs the commands of the docs' pages in a shell, and expects the output that they show.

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

/// Gives the folder that the commands ran in.
fn run_session(text: &str) -> TempDir {
    let programs = Path::new(LIFE).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let (folder, session) = (TempDir::new().unwrap(), session(text));
    assert!(!session.is_empty(), "{text}");
    for (line, shown) in session {
        let mut shell = Command::new("sh");
        shell.args(["-ec", line]).current_dir(&folder).env("PATH", &path).stdin(Stdio::null());
        let end = shell.output().unwrap();
        assert_eq!(String::from_utf8_lossy(&end.stderr), "", "{line}");
        assert_eq!(String::from_utf8_lossy(&end.stdout), shown, "{line}");
        assert!(end.status.success(), "{line}");
    }
    folder
}

#[test]
fn every_recipe_prints_what_the_page_shows() {
    let recipes = Vec::from_iter(include_str!("../../docs/recipes.md").split("\n## ").skip(1));
    assert!(recipes.len() >= 4);
    for recipe in recipes {
        run_session(recipe);
    }
}

#[test]
fn the_page_on_reactions_shows_what_is_printed() {
    run_session(include_str!("../../docs/react.md"));
}

#[test]
fn the_commands_of_the_page_on_rules_draw_each_of_its_pictures() {
    let page = include_str!("../../docs/rules.md");
    let (folder, kept) =
        (run_session(page), Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures"));
    let links = page.split("](pictures/").skip(1);
    let pictures = Vec::from_iter(links.filter_map(|link| link.split(')').next()));
    assert!(pictures.len() >= 9);
    for picture in pictures {
        assert!(folder.path().join(picture).exists() && kept.join(picture).exists(), "{picture}");
    }
}
