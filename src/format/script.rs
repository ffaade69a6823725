//! LifeViewer's scripts, which stand between `[[` and `]]` in a pattern's comments.

/// The commands that add or remove cells. All others only change what is shown.
const EDITS: [&str; 3] = ["PASTE", "RANDOMIZE", "KILLGLIDERS"];

/// The first command that would change the cells.
pub(super) fn first_edit(comments: &[String]) -> Option<&str> {
    let start = comments.iter().position(|comment| comment.contains("[["))?;
    let (mut is_in_script, mut is_in_quotes) = (false, false);
    comments[start..].iter().flat_map(|comment| comment.split_whitespace()).find(|&word| {
        match word {
            "[[" => is_in_script = true,
            "]]" => (is_in_script, is_in_quotes) = (false, false),
            _ => is_in_quotes ^= is_in_script && word.matches('"').count() % 2 == 1,
        }
        is_in_script && !is_in_quotes && EDITS.contains(&word)
    })
}
