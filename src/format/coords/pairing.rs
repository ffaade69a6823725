//! Decides whether the separators between some numbers agree with pairing them in order.

use std::ops::Range;

/// What stands between two numbers, from what binds tightest to what parts most clearly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    Nothing,
    Space,
    Tab,
    Comma,
    Semicolon,
    SpacedComma,
    SpacedSemicolon,
    /// Two marks in a row, as around an empty field.
    Doubled,
    /// A line ending inside brackets.
    Line,
}

impl Gap {
    /// This gap with one more character in it.
    pub(super) fn with(self, c: char) -> Self {
        use Gap::*;
        match (self, c) {
            (Nothing, ',') => Comma,
            (Nothing, ';' | '|') => Semicolon,
            (Space | Tab | Line, ',') => SpacedComma,
            (Space | Tab | Line, ';' | '|') => SpacedSemicolon,
            (_, ',' | ';' | '|') => Doubled,
            (_, _) if !c.is_whitespace() => self,
            (Comma, _) => SpacedComma,
            (Semicolon, _) => SpacedSemicolon,
            (Nothing | Space | Tab, '\n') => Line,
            (Nothing | Space, '\t') => Tab,
            _ => self.max(Space),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    start: u32,
    length: u16,
    before: Gap,
}

impl Number {
    pub(super) fn new(start: usize, length: usize, before: Gap) -> Self {
        Self { start: start as u32, length: length as u16, before }
    }

    pub(super) fn span(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

/// Fails with the first group of numbers that cannot be pairs.
pub(super) fn check(numbers: &[Number]) -> Result<(), &[Number]> {
    if numbers.len().is_multiple_of(2) && pairs_look_alike(numbers) {
        return Ok(());
    }
    let gaps = || numbers[1..].iter().map(|number| number.before);
    let Some(widest) = gaps().max().filter(|&widest| gaps().any(|gap| gap != widest)) else {
        return Err(numbers);
    };
    numbers.chunk_by(|_, next| next.before != widest).try_for_each(check)
}

fn pairs_look_alike(numbers: &[Number]) -> bool {
    let Some(inside) = numbers.get(1).map(|number| number.before) else { return true };
    // `13,11 13,12` is two cells, but `13, 11 13, 12` may be a cell between two halves.
    let agrees = |between: Gap| inside < Gap::SpacedComma || between != Gap::Space;
    numbers.chunks(2).all(|pair| pair[1].before == inside)
        && numbers.chunks(2).skip(1).all(|pair| agrees(pair[0].before))
}

/// How many pairs follow the one before with the same gap as stands inside them.
pub(super) fn unmarked(numbers: &[Number]) -> usize {
    numbers.chunks(2).skip(1).filter(|pair| pair[0].before == pair[1].before).count()
}
