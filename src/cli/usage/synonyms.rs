//! What other programs call the commands, the options and the patterns.

/// Each command, after its other names.
const COMMANDS: [(&str, &str); 6] = [
    ("list", "patterns"),
    ("convert", "run"),
    ("draw", "render"),
    ("show edit", "view"),
    ("gui", "window"),
    ("diff", "compare"),
];

/// Each option as it might be typed, after its other names.
const OPTIONS: [(&str, &str); 17] = [
    ("speed fps rate interval sleep tick", "--delay MS"),
    ("wrap wraparound torus toroidal", "--edges wrap"),
    ("bounded walls", "--edges hard"),
    ("color colors colour age", "--colours age"),
    ("trail trails", "--colours trails"),
    ("dark", "--theme dark"),
    ("light", "--theme light"),
    ("size", "--width N --height N"),
    ("cols columns", "--width N"),
    ("rows", "--height N"),
    ("gens steps iterations ticks", "--generations N"),
    ("fill probability", "--density D"),
    ("save", "--output FILE"),
    ("format", "--to FORMAT"),
    ("zoom", "--scale N"),
    ("title label text", "--caption TEXT"),
    ("jobs cores", "--threads N"),
];

/// Each option that gives cells, after the names that it is taken for a pattern by.
const PATTERNS: [(&str, &str); 1] = [("random", "--random")];

pub(super) fn command(word: &str) -> Option<&'static str> {
    meaning(&COMMANDS, word)
}

/// The name comes without its dashes.
pub(super) fn option(name: &str) -> Option<&'static str> {
    meaning(&OPTIONS, name)
}

pub(in crate::cli) fn pattern(name: &str) -> Option<&'static str> {
    meaning(&PATTERNS, name)
}

fn meaning(table: &[(&str, &'static str)], word: &str) -> Option<&'static str> {
    let row = table.iter().find(|(others, _)| others.split(' ').any(|other| other == word));
    row.map(|&(_, meant)| meant)
}
