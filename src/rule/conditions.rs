//! Conditions for birth and survival, such as the `2-a` and `12` of `B2-a/S12`.

use super::error::Cause;
use super::hensel;
use super::table::{CENTRE, Neighbourhood, Neighbours, Table};

pub(super) const EXPECTED: &str = "expected births and survivals, such as B3/S23, 23/3 or B2-a/S12";

/// The letters that follow one count, wherever it is repeated. As in Golly, one minus sign negates
/// them all: `2-a2-c` is `2-ac`.
#[derive(Clone, Default)]
struct Letters {
    listed: String,
    is_negated: bool,
}

/// For each count of neighbours, its letters if it is named.
type Counts = [Option<Letters>; 9];

pub(super) fn parse(births: &str, survivals: &str, neighbours: Neighbours) -> Result<Table, Cause> {
    let conditions = [parse_counts(births, neighbours)?, parse_counts(survivals, neighbours)?];
    Ok(Table::from_fn(|block| {
        let ring = block & neighbours.ring();
        let letters = &conditions[usize::from(block & CENTRE != 0)][ring.count_ones() as usize];
        letters.as_ref().is_some_and(|Letters { listed, is_negated }| {
            listed.is_empty() || listed.contains(hensel::letter_of(ring)) != *is_negated
        })
    }))
}

fn parse_counts(mut text: &str, neighbours: Neighbours) -> Result<Counts, Cause> {
    let (mut counts, most) = (Counts::default(), neighbours.ring().count_ones());
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or(Cause::malformed(EXPECTED))?;
        if count > most {
            return Err(Cause::malformed(format!(
                "a cell has {most} neighbours, not {count}; {EXPECTED}"
            )));
        }
        let written;
        (written, text) =
            text[1..].split_at(text[1..].find(char::is_numeric).unwrap_or(text.len() - 1));
        let letters = counts[count as usize].get_or_insert_default();
        letters.is_negated |= written.starts_with('-');
        for letter in written.strip_prefix('-').unwrap_or(written).chars() {
            check_letter(count, letter, neighbours)?;
            letters.listed.push(letter);
        }
    }
    Ok(counts)
}

fn check_letter(count: u32, letter: char, neighbours: Neighbours) -> Result<(), Cause> {
    if !letter.is_ascii_alphabetic() {
        Err(Cause::malformed(EXPECTED))
    } else if neighbours != Neighbours::Moore {
        Err(Cause::unsupported("letters in hexagonal and von Neumann rules"))
    } else if hensel::classes(count as usize).all(|(known, _)| known != letter) {
        Err(Cause::malformed(format!("`{letter}` is not a way to place {count} neighbours")))
    } else {
        Ok(())
    }
}

/// The births and the survivals, in their shortest spelling.
pub(super) fn spell(table: &Table, neighbours: Neighbours) -> [String; 2] {
    [0, CENTRE].map(|centre| {
        let spell_count = |count| spell_count(table, neighbours, centre, count);
        (0..=neighbours.ring().count_ones()).map(spell_count).collect()
    })
}

fn spell_count(table: &Table, neighbours: Neighbours, centre: Neighbourhood, count: u32) -> String {
    let (mut with, mut without) = (String::new(), String::new());
    for (letter, example) in hensel::classes(count as usize) {
        let ring = match neighbours {
            Neighbours::Moore => example,
            _ => (count..neighbours.ring().count_ones())
                .fold(neighbours.ring(), |ring, _| ring & (ring - 1)),
        };
        if table.lives(ring | centre) { &mut with } else { &mut without }.push(letter);
    }
    if without.is_empty() {
        format!("{count}")
    } else if without.len() + 1 < with.len() {
        format!("{count}-{without}")
    } else if !with.is_empty() {
        format!("{count}{with}")
    } else {
        String::new()
    }
}
