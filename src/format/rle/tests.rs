//! Bodies that are cut into pieces at awkward places, read on one thread and on several.

use crate::format::{Options, ReadError, read};
use crate::geometry::Cell;
use crate::pattern::Layers;
use crate::pattern::random::Random;
use crate::rule::State;

/// What is not a plain run, and may stand between two.
const ASIDES: [&str; 5] = [" ", "\n", "\n#C 3o$2b$\n", "\n#C costs 5$", "\n> "];

fn read_on(threads: usize, text: &str) -> Result<Layers, ReadError> {
    let options = Options { threads: Some(threads), ..Options::default() };
    Ok(read(text.as_bytes(), &options, &|rule| Ok(rule.parse()?))?.document.cells)
}

/// A header, random runs each as a text of its own, and the cells that they stand for.
fn body(random: &mut Random, states: i64) -> (Vec<String>, Vec<(Cell, State)>) {
    let mut texts = vec![format!("x = 0, y = 0, rule = 23/3/{states}\n")];
    let (mut cells, mut x, mut y) = (Vec::new(), 0, 0);
    let [row_end, aside] = [0.3, 0.04].map(|most| most / random.between(1, 9).pow(2) as f64);
    for _ in 0..random.between(1, 2000) {
        let state = random.between(0, 1) * random.between(1, states - 1);
        let most = if random.chance(0.9) {
            9
        } else if random.chance(0.997) {
            130
        } else {
            5000
        };
        let count = random.between(1, most) as i32;
        let tag = match (state, states) {
            _ if random.chance(row_end) => "$".to_owned(),
            (0, _) => if random.chance(0.9) { "b" } else { "." }.to_owned(),
            (_, 2) => if random.chance(aside) { "x" } else { "o" }.to_owned(),
            _ => {
                let (prefix, letter) = super::tags::letters(state as State);
                prefix.into_iter().chain([letter]).collect()
            }
        };
        if tag == "$" {
            (x, y) = (0, y + count);
        } else {
            cells.extend((x..x + count).map(|x| ((x, y), state as State)).filter(|_| state > 0));
            x += count;
        }
        let run = if count == 1 { tag } else { format!("{count}{tag}") };
        // Lines that were wrapped blindly end in the middle of a run.
        let mut text =
            String::from_iter(run.chars().flat_map(|c| {
                [Some(c), random.chance(0.05).then_some('\n')].into_iter().flatten()
            }));
        if random.chance(aside) {
            text += ASIDES[random.next() as usize % ASIDES.len()];
            text += if text.ends_with("5$") { "\n" } else { "" };
        }
        texts.push(text);
    }
    (texts, cells)
}

#[test]
fn the_cells_are_those_that_were_written() {
    let mut random = Random::new(1);
    for states in [2, 2, 3, 256].repeat(15) {
        let (texts, cells) = body(&mut random, states);
        let (text, expected) = (texts.concat() + "!\nand 3o$ more", Layers::from_cells(cells));
        for threads in [1, 3] {
            assert_eq!(read_on(threads, &text).unwrap(), expected, "{text}");
        }
    }
}

#[test]
fn the_first_error_is_named_where_it_is() {
    let mut random = Random::new(2);
    for states in [2, 2, 3].repeat(40) {
        let (texts, _) = body(&mut random, states);
        let (before, after) = texts.split_at(random.between(1, texts.len() as i64) as usize);
        let faults = ["?", "0o", "é", "1 2o", "2000000000o", "C"];
        let fault = faults[random.next() as usize % (3 + states as usize)];
        let before = before.concat() + "b";
        let text = format!("{before}{fault}{}?!", after.concat());
        let place = (before.lines().count(), before.lines().last().unwrap().len() + 1);
        for threads in [1, 3] {
            assert_eq!(read_on(threads, &text).unwrap_err().place, Some(place), "{text}");
        }
    }
}
