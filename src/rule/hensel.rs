//! Hensel's letters, which name the ways that neighbours can stand around a cell.

use super::{Neighbourhood, OFFSETS};
use crate::geometry::{Orientation, set_bits};

const RING: Neighbourhood = 0o757;

/// An example of each class of up to four neighbours. An octal digit is a row, the top row last.
#[rustfmt::skip]
const CLASSES: [&[(char, Neighbourhood)]; 5] = [
    &[(' ', 0)],
    &[('c', 0o001), ('e', 0o002)],
    &[('a', 0o003), ('c', 0o005), ('e', 0o012), ('i', 0o050), ('k', 0o014), ('n', 0o104)],
    &[('a', 0o013), ('c', 0o105), ('e', 0o052), ('i', 0o007), ('j', 0o016), ('k', 0o142),
      ('n', 0o015), ('q', 0o106), ('r', 0o051), ('y', 0o141)],
    &[('a', 0o017), ('c', 0o505), ('e', 0o252), ('i', 0o055), ('j', 0o152), ('k', 0o143),
      ('n', 0o107), ('q', 0o146), ('r', 0o053), ('t', 0o151), ('w', 0o116), ('y', 0o145), ('z', 0o154)],
];

/// Each letter for `count` neighbours, with one neighbourhood of its class.
pub(super) fn classes(count: usize) -> impl Iterator<Item = (char, Neighbourhood)> {
    // Past four, a letter names the places that are empty.
    let (classes, flip) = if count <= 4 { (CLASSES[count], 0) } else { (CLASSES[8 - count], RING) };
    classes.iter().map(move |&(letter, example)| (letter, example ^ flip))
}

/// Every turn and mirror image of a neighbourhood, some of them more than once.
pub(super) fn images(example: Neighbourhood) -> impl Iterator<Item = Neighbourhood> {
    Orientation::all().map(move |orientation| {
        let cells = set_bits(example.into()).map(|bit| orientation.apply(OFFSETS[bit as usize]));
        cells.map(|(x, y)| 1 << ((y + 1) * 3 + x + 1)).sum()
    })
}

#[cfg(test)]
mod tests {
    use crate::rule::Rule;

    #[test]
    fn each_letter_names_its_published_class() {
        for line in include_str!("../../tests/data/facts/hensel.tsv").lines().skip(1) {
            let fields: Vec<&str> = line.split('\t').collect();
            let rule: Rule = format!("B{}/S", fields[0]).parse().unwrap();
            let picture = fields[1..4].concat();
            assert!(
                rule.lives(picture.match_indices('o').map(|(bit, _)| 1 << bit).sum()),
                "{line}"
            );
            assert_eq!(
                (0..512).filter(|&n| rule.lives(n)).count().to_string(),
                fields[4],
                "{line}"
            );
        }
    }
}
