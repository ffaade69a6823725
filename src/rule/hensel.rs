//! Hensel's letters, which name the ways that neighbours can stand around a cell.

use std::sync::LazyLock;

use super::table::{self, Neighbourhood, Neighbours};
use crate::geometry::Orientation;

const RING: Neighbourhood = Neighbours::Moore.ring();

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

/// The letter for some neighbours, without their centre.
pub(super) fn letter_of(ring: Neighbourhood) -> char {
    static LETTERS: LazyLock<[char; 512]> = LazyLock::new(|| {
        let mut letters = [' '; 512];
        for (letter, example) in (0..=8).flat_map(classes) {
            let images = Orientation::all()
                .filter_map(|orientation| table::image(example, |cell| orientation.apply(cell)));
            images.for_each(|image| letters[usize::from(image)] = letter);
        }
        letters
    });
    LETTERS[usize::from(ring)]
}

#[cfg(test)]
mod tests {
    use super::Neighbours;
    use crate::rule::conditions;

    #[test]
    fn each_letter_names_its_published_class() {
        for line in include_str!("../../tests/data/facts/hensel.tsv").lines().skip(1) {
            let fields: Vec<&str> = line.split('\t').collect();
            let rule = conditions::parse(fields[0], "", Neighbours::Moore).unwrap();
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
