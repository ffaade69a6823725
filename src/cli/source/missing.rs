//! What may have been meant by a name that is no file and no pattern.

use std::path::{Path, PathBuf};

use crate::cli::advice;
use crate::cli::usage::synonyms;
use crate::format::library;
use crate::system::files;
use crate::text::for_shell;

const MAX_SUGGESTIONS: usize = 3;

pub(super) fn explain(path: &Path) -> String {
    let name = path.to_string_lossy();
    let starts_as_list =
        name.trim_start_matches('-').starts_with(char::is_numeric) && name.contains([' ', ',']);
    if name.ends_with('!') || starts_as_list {
        let quotes = if starts_as_list { "" } else { ", and single quotes around them" };
        return format!("no such file; to give the cells themselves, put -c before them{quotes}");
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let is_a_path = name.contains(['.', '/', '\\']);
    let absent =
        folder.ancestors().take_while(|folder| *folder != Path::new("") && !folder.is_dir());
    if let Some(missing) = absent.last() {
        return format!(
            "there is no folder {}{}",
            missing.display(),
            meant(near(missing, Path::is_dir))
        );
    }
    let files = near(path, Path::is_file);
    if !files.is_empty() {
        return format!("no such file{}", meant(files));
    }
    if is_a_path {
        let mut patterns =
            Vec::from_iter(beside(path).filter(|file| files::format_for(file).is_some()));
        patterns.sort();
        let more = if patterns.len() > MAX_SUGGESTIONS { " and more" } else { "" };
        return match listed(patterns, ", ") {
            none if none.is_empty() => "no such file".to_owned(),
            some => format!("no such file; beside it are {some}{more}"),
        };
    }
    if let Some(option) = synonyms::pattern(&name) {
        return format!("no such file or built-in pattern; did you mean {option}?");
    }
    let advice = advice::for_name(&name);
    // Such as `spaceship`, which is a kind of pattern.
    let is_kind = library::GROUPS.iter().any(|group| group.starts_with(&*name)) && name.len() > 3;
    let word = if is_kind { format!(" {}", for_shell(&name)) } else { String::new() };
    format!("no such file or built-in pattern{advice} (see `life patterns{word}`)")
}

/// What lies in the same folder, written as `path` is.
fn beside(path: &Path) -> impl Iterator<Item = PathBuf> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    entries.map(move |entry| folder.join(entry.file_name()))
}

/// Those whose name is a few typos away, or differs in its extension; the nearest first.
fn near(path: &Path, is_wanted: fn(&Path) -> bool) -> Vec<PathBuf> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = |name: &str| name.split('.').next().unwrap_or(name).to_owned();
    let typed = name(path);
    let typos = |other: &PathBuf| {
        let (other, most) = (name(other), (stem(&typed).chars().count() + 1) / 4);
        let in_stem = strsim::osa_distance(&stem(&typed), &stem(&other));
        let is_start = stem(&typed).len() >= 3 && other.starts_with(&stem(&typed));
        let in_all = strsim::osa_distance(&typed, &other);
        (in_stem.min(in_all) <= most || is_start).then_some((in_stem, in_all))
    };
    let mut found = Vec::from_iter(beside(path).filter_map(|other| Some((typos(&other)?, other))));
    found.sort();
    found.into_iter().map(|(_, other)| other).filter(|other| is_wanted(other)).collect()
}

fn meant(paths: Vec<PathBuf>) -> String {
    if paths.is_empty() {
        String::new()
    } else {
        format!("; did you mean {}?", listed(paths, " or "))
    }
}

fn listed(paths: Vec<PathBuf>, between: &str) -> String {
    Vec::from_iter(paths.iter().take(MAX_SUGGESTIONS).map(|path| path.display().to_string()))
        .join(between)
}
