//! Finding rule files.

use std::collections::BTreeMap;
use std::env;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use crate::format::{self, ReadError, ReadErrorKind};
use crate::pattern::Budget;
use crate::rule::{FILE_TOO_LARGE, MAX_FILE_BYTES, Rule, RuleErrorKind, RuleFile, RuleSpec};
use crate::text::quoted;

/// Lists folders of rule files, as `PATH` lists those of programs.
const VARIABLE: &str = "LIFE_RULES";

/// Each extension, with the heading that an older file of this kind lacks.
const KINDS: [(&str, Option<&str>); 3] =
    [("rule", None), ("table", Some("@TABLE")), ("tree", Some("@TREE"))];

/// Golly comes with files for these built-in rules. Only one beside the pattern replaces them.
const SUPPLIED: [&str; 4] = ["BriansBrain", "Life", "StarWars", "WireWorld"];

/// Where Golly keeps a user's rules, below the folder in a variable, and then its own.
const GOLLY: &[(Option<&str>, &str)] = if cfg!(windows) {
    &[(Some("APPDATA"), r"Golly\Rules"), (Some("ProgramFiles"), r"Golly\Rules")]
} else if cfg!(target_os = "macos") {
    &[
        (Some("HOME"), "Library/Application Support/Golly/Rules"),
        (None, "/Applications/Golly/Rules"),
    ]
} else {
    &[
        (Some("HOME"), ".golly/Rules"),
        (Some("HOME"), ".local/share/golly/Rules"),
        (None, "/usr/local/share/golly/Rules"),
        (None, "/usr/share/golly/Rules"),
    ]
};

/// The folders to look in, in order.
pub(crate) struct RuleFiles {
    folders: Vec<PathBuf>,
}

/// A rule file in one of the folders.
struct Found {
    name: String,
    /// The places of its folder and of its kind in their lists.
    rank: (usize, usize),
    path: PathBuf,
}

impl RuleFiles {
    /// For the pattern in this file. One from elsewhere counts as lying in the current folder.
    pub(crate) fn beside(pattern: Option<&Path>) -> Self {
        let own = pattern.and_then(Path::parent).filter(|folder| *folder != Path::new(""));
        let mut folders = vec![own.unwrap_or(Path::new(".")).to_owned()];
        let listed = env::var_os(VARIABLE).unwrap_or_default();
        folders.extend(env::split_paths(&listed).filter(|folder| folder != Path::new("")));
        let gollys = GOLLY.iter().filter_map(|&(variable, folder)| {
            Some(
                PathBuf::from(variable.map_or(Some(Default::default()), env::var_os)?).join(folder),
            )
        });
        folders.extend(gollys.filter(|folder| folder.is_dir()));
        Self { folders }
    }

    /// A rule that the user typed, which may be the path of a rule file.
    pub(crate) fn parse(&self, text: &str) -> Result<RuleSpec, ReadError> {
        self.parse_with(text, |name| {
            let (path, is_path) =
                (Path::new(name), |(kind, _): &(&str, _)| has_extension(Path::new(name), kind));
            if KINDS.iter().any(is_path) {
                vec![self.locate(path).unwrap_or(path.to_owned())]
            } else {
                self.find(name)
            }
        })
    }

    /// A rule that a file names, which can reach no file outside the folders.
    pub(crate) fn parse_named(&self, text: &str) -> Result<RuleSpec, ReadError> {
        self.parse_with(text, |name| self.find(name))
    }

    fn parse_with(
        &self,
        text: &str,
        find: impl FnOnce(&str) -> Vec<PathBuf>,
    ) -> Result<RuleSpec, ReadError> {
        let mut missing = None;
        let spec = RuleSpec::parse_with(text, |name| {
            let paths = find(name);
            missing = paths.is_empty().then(|| name.to_owned());
            load_first(&paths, RuleSpec::is_name(name))
        });
        let is_a_name = |name: &String| {
            name.parse::<Rule>().is_err_and(|error| error.kind() == RuleErrorKind::UnknownName)
        };
        spec.map_err(|error| {
            let Some(name) = missing.filter(|name| !name.is_empty()).filter(is_a_name) else {
                return error;
            };
            let folders =
                Vec::from_iter(self.folders.iter().map(|folder| quoted_path(folder))).join(", ");
            let file = quoted(&format!("{name}.rule"));
            let hint = match self.nearest(&name) {
                Some(other) => format!("the nearest there is {}", quoted(&other)),
                None => format!("{VARIABLE} adds folders"),
            };
            ReadError::new(
                ReadErrorKind::Rule,
                format!("{error} (there is no {file} in {folders}; {hint})"),
            )
        })
    }

    /// A typed path that is not there may be the name of a file in one of the folders.
    fn locate(&self, path: &Path) -> Option<PathBuf> {
        let in_folders = self.folders.iter().map(|folder| folder.join(path));
        std::iter::once(path.to_owned()).chain(in_folders).find(|path| path.exists())
    }

    /// The files of a name, the best first. The name is only ever compared with those of the
    /// folders' files, so it cannot be a path.
    fn find(&self, name: &str) -> Vec<PathBuf> {
        // Golly does the same to the slashes of a name.
        let name = name.replace(['/', '\\'], "_");
        let is_supplied = SUPPLIED.iter().any(|known| known.eq_ignore_ascii_case(&name));
        let files = self.files(|other| other.eq_ignore_ascii_case(&name));
        let mut files = Vec::from_iter(files.take_while(|file| !is_supplied || file.rank.0 == 0));
        files.sort_by_cached_key(|file| (file.name != name, file.rank, file.path.clone()));
        files.into_iter().map(|file| file.path).collect()
    }

    /// The name of a file that `name` may be a typo for.
    fn nearest(&self, name: &str) -> Option<String> {
        let (name, most_typos) = (name.to_lowercase(), name.len() / 4);
        let others = self.files(|other| other.len().abs_diff(name.len()) <= most_typos);
        let typos =
            |file: Found| (strsim::osa_distance(&name, &file.name.to_lowercase()), file.name);
        others.map(typos).filter(|(typos, _)| *typos <= most_typos).min().map(|(_, other)| other)
    }

    fn files(&self, is_wanted: impl Fn(&str) -> bool + Copy) -> impl Iterator<Item = Found> {
        self.folders.iter().enumerate().flat_map(move |(order, folder)| {
            listed(folder).into_iter().filter_map(move |(kind, path)| {
                let name = path.file_stem()?.to_str().filter(|name| is_wanted(name))?.to_owned();
                path.is_file().then_some(Found { name, rank: (order, kind), path })
            })
        })
    }
}

/// The rule files of a folder, each with its kind. The list is kept until the folder changes, or
/// each of a folder's patterns would list all the others.
fn listed(folder: &Path) -> Vec<(usize, PathBuf)> {
    type Listing = (SystemTime, Vec<(usize, PathBuf)>);
    static KNOWN: Mutex<BTreeMap<PathBuf, Listing>> = Mutex::new(BTreeMap::new());
    let Ok(changed) = folder.metadata().and_then(|folder| folder.modified()) else {
        return Vec::new();
    };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, files)) = known.get(folder).filter(|(then, _)| *then == changed) {
        return files.clone();
    }
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let with_kind =
        |path: PathBuf| Some((KINDS.iter().position(|kind| has_extension(&path, kind.0))?, path));
    let files = Vec::from_iter(paths.filter_map(with_kind));
    // A change within the same tick of the file system's clock would not show.
    if changed.elapsed().is_ok_and(|age| age > Duration::from_secs(2)) {
        known.insert(folder.to_owned(), (changed, files.clone()));
    }
    files
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn quoted_path(path: &Path) -> String {
    format!("`{}`", path.display())
}

/// As in Golly, a file with neither a table nor a tree gives way to the next, or to a built-in rule.
fn load_first(paths: &[PathBuf], is_built_in: bool) -> Result<Option<Rule>, ReadError> {
    for (index, path) in paths.iter().enumerate() {
        let failure = |cause: &dyn Display| {
            ReadError::new(ReadErrorKind::Rule, format!("rule file {}: {cause}", quoted_path(path)))
        };
        let text = read(path).map_err(|error| failure(&error))?;
        let section = KINDS.iter().find(|kind| has_extension(path, kind.0)).and_then(|kind| kind.1);
        let is_last = index + 1 == paths.len() && !is_built_in;
        if !is_last && section.is_none() && !RuleFile::defines_a_rule(&text) {
            continue;
        }
        // Golly goes by the file's name, whatever its heading says.
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.replace(RuleFile::ends_name, "_");
        let headings = match section {
            Some(section) => format!("@RULE {name}\n{section}\n"),
            None if RuleFile::is_named(&text) => String::new(),
            None => format!("@RULE {name}\n"),
        };
        return format::rule_from(&headings, &text).map(Some).map_err(|error| failure(&error));
    }
    Ok(None)
}

fn read(path: &Path) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| ReadError::new(ReadErrorKind::Io, error.to_string()))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::new(ReadErrorKind::TooLarge, FILE_TOO_LARGE));
    }
    Ok(format::text(&bytes, &Budget::default())?.into_owned())
}
