//! The `@TABLE` section: variables, and transitions that list a cell, its neighbours and its fate.

use rustc_hash::FxHashMap;

use super::line::Line;
use super::logic::Logic;
use super::symmetry::Symmetry;
use super::transitions::Transitions;
use crate::rule::State;
use crate::rule::error::Cause;
use crate::text::quoted;

/// Once variables that repeat, and symmetries, are written out.
const MAX_TRANSITIONS: usize = 1_000_000;

/// A table that takes more than this, written out, is too large for a tree.
const MAX_BYTES_FOR_TREE: usize = 8 << 20;

const CENTRE: usize = 4;
const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

pub(super) struct TableSection<'a> {
    pub states: usize,
    pub symmetry: Symmetry,
    /// The first thing that Golly lets pass, though it is hardly meant.
    pub warning: Option<String>,
    /// Each different set of states that is in use. Set number n is state n alone, if there is one.
    sets: Vec<Vec<State>>,
    set_numbers: FxHashMap<Vec<State>, usize>,
    variables: FxHashMap<&'a str, usize>,
    /// The transitions with their bound variables written out. Each has a set for the cell, each
    /// neighbour and the next state.
    rows: Vec<u32>,
    /// The transitions with their symmetries written out too, and how many of those are kept.
    written_out: usize,
    kept: usize,
}

/// `lines` start with the section's heading.
pub(super) fn parse<'a>(lines: &[Line<'a>]) -> Result<TableSection<'a>, Cause> {
    let [states, neighbourhood, symmetries] = SETTINGS.map(|key| setting(lines, key));
    let settings = [states?, neighbourhood?, symmetries?];
    let states = settings[0].0.value(settings[0].1, 2..=256, "a number of states")?;
    let mut table = TableSection {
        states,
        symmetry: Symmetry::parse(settings[1], settings[2])?,
        warning: None,
        sets: Vec::new(),
        set_numbers: FxHashMap::default(),
        variables: FxHashMap::default(),
        rows: Vec::new(),
        written_out: 0,
        kept: 0,
    };
    (0..states).for_each(|state| _ = table.set_number(vec![state as State]));
    for &line in &lines[1..] {
        let keyword = line.text.split_once(char::is_whitespace);
        if let Some((index, value)) = as_setting(line) {
            let (last, used) = settings[index];
            if value != used {
                table.note(line, &format!("the whole table follows line {} instead", last.number));
            }
        } else if let Some((_, rest)) = keyword.filter(|(word, _)| word.eq_ignore_ascii_case("var"))
        {
            table.define(line, rest)?;
        } else {
            table.add(line)?;
        }
    }
    Ok(table)
}

/// Which of [`SETTINGS`] a line `key: value` gives, and the value.
fn as_setting(line: Line<'_>) -> Option<(usize, &str)> {
    let (key, value) = line.text.split_once(':')?;
    Some((SETTINGS.iter().position(|known| known.eq_ignore_ascii_case(key.trim()))?, value.trim()))
}

/// The last line with this key, and its value. If there is none, one with an unknown key is blamed.
fn setting<'a>(lines: &[Line<'a>], key: &str) -> Result<(Line<'a>, &'a str), Cause> {
    let found = lines.iter().rev().find_map(|&line| {
        as_setting(line)
            .filter(|&(index, _)| SETTINGS[index] == key)
            .map(|(_, value)| (line, value))
    });
    found.ok_or_else(|| {
        match lines.iter().find(|line| line.text.contains(':') && as_setting(**line).is_none()) {
            Some(line) => line.unexpected(line.text, &format!("`{key}:`")),
            None => lines[0].error(&format!("the table lacks `{key}:`")),
        }
    })
}

fn words<'a>(text: &'a str, separators: &str) -> Vec<&'a str> {
    let words = text.split(|c: char| c.is_whitespace() || separators.contains(c));
    words.filter(|word| !word.is_empty()).collect()
}

impl<'a> TableSection<'a> {
    /// The place in the 3x3 block of each input.
    pub(super) fn places(&self) -> Vec<usize> {
        [&[CENTRE], self.symmetry.ring].concat()
    }

    /// What [`TableSection::compile`] takes, without the room for building a tree.
    pub(super) fn bytes(&self) -> usize {
        self.bytes_for(self.kept)
    }

    pub(super) fn fills_empty_space(&self) -> bool {
        let allows_empty = |&set: &u32| self.sets[set as usize].contains(&0);
        let first = self.rows().find(|(inputs, _)| inputs.iter().all(allows_empty));
        first.is_some_and(|(_, output)| output != 0)
    }

    /// A tree, if building one takes at most `tree_bytes`.
    pub(super) fn compile(&self, tree_bytes: usize) -> Logic {
        let fits = self.bytes_for(self.written_out) <= MAX_BYTES_FOR_TREE;
        let tree = fits.then(|| self.transitions(false).to_tree(tree_bytes)).flatten();
        let transitions = || Logic::Transitions(self.transitions(self.symmetry.permutes()));
        tree.map_or_else(transitions, Logic::Tree)
    }

    fn bytes_for(&self, count: usize) -> usize {
        Transitions::bytes_for(self.symmetry.ring.len() + 1, self.states, count)
    }

    fn rows(&self) -> impl Iterator<Item = (&[u32], State)> {
        let inputs = self.symmetry.ring.len() + 1;
        self.rows.chunks(inputs + 1).map(move |row| (&row[..inputs], row[inputs] as State))
    }

    fn transitions(&self, is_sorted: bool) -> Transitions {
        let count = if is_sorted { self.kept } else { self.written_out };
        let mut transitions = Transitions::new(self.places(), self.states, count, is_sorted);
        for (inputs, output) in self.rows() {
            self.symmetry.for_each_arrangement(&inputs[1..], |neighbours| {
                if !is_sorted || self.can_ascend(neighbours) {
                    let sets = inputs[..1].iter().chain(neighbours);
                    transitions.push(sets.map(|&set| &self.sets[set as usize][..]), output);
                }
            });
        }
        transitions
    }

    /// Where the neighbours' order makes no difference they can be sorted first. Then only the
    /// arrangements that allow ascending states are needed: one of 40,320 if all differ.
    fn can_ascend(&self, neighbours: &[u32]) -> bool {
        let least_from = |least, &set: &u32| {
            self.sets[set as usize].iter().copied().filter(|&state| state >= least).min()
        };
        neighbours.iter().try_fold(0, least_from).is_some()
    }

    fn note(&mut self, line: Line, warning: &str) {
        self.warning.get_or_insert_with(|| line.error(warning).message);
    }

    /// A `;` or a bracket after a state is harmless, but `1-2` and `1O` are hardly meant as 1.
    fn note_odd_state(&mut self, line: Line, word: &str) {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '+');
        if !self.variables.contains_key(word) && rest.contains(char::is_alphanumeric) {
            self.note(line, &format!("{} is read without {}", quoted(word), quoted(rest)));
        }
    }

    fn set_number(&mut self, states: Vec<State>) -> usize {
        *self.set_numbers.entry(states).or_insert_with_key(|states| {
            self.sets.push(states.clone());
            self.sets.len() - 1
        })
    }

    fn set_of(&self, line: Line, word: &str) -> Result<usize, Cause> {
        match self.variables.get(word) {
            Some(&set) => Ok(set),
            None => line.value(word, 0..=self.states - 1, "a variable defined above, or a state"),
        }
    }

    /// A variable inside another is replaced by its states at once, so nesting costs nothing.
    fn define(&mut self, line: Line, definition: &'a str) -> Result<(), Cause> {
        let words = words(definition, "={,}");
        let (name, members) = (words.split_first())
            .filter(|(_, members)| !members.is_empty())
            .ok_or_else(|| line.unexpected(line.text, "a variable such as `var a={0,1}`"))?;
        let (mut states, mut is_in) = (Vec::new(), [false; 256]);
        for word in members {
            self.note_odd_state(line, word);
            let is_new =
                |state: &&State| !std::mem::replace(&mut is_in[usize::from(**state)], true);
            states.extend(self.sets[self.set_of(line, word)?].iter().filter(is_new));
        }
        let set = self.set_number(states);
        self.variables.insert(name, set);
        Ok(())
    }

    fn add(&mut self, line: Line) -> Result<(), Cause> {
        let words = self.entries(line)?;
        let (output, mut sets) = (words.len() - 1, Vec::new());
        for word in &words {
            self.note_odd_state(line, word);
            sets.push(self.set_of(line, word)?);
        }
        // A variable that stands more than once has the same state in all its places.
        let first_use =
            |place: usize| words.iter().position(|word| *word == words[place]).unwrap_or(place);
        if first_use(output) == output && sets[output] >= self.states {
            return Err(
                line.unexpected(words[output], "a state, or a variable that is among the inputs")
            );
        }
        let mut bound: Vec<usize> = (0..output)
            .filter(|&place| {
                first_use(place) == place && words[place + 1..].contains(&words[place])
            })
            .collect();
        // Two ways can match one cell. As in Golly, the name that sorts first changes fastest.
        bound.sort_by_key(|&place| words[place]);
        let ways = bound
            .iter()
            .fold(1usize, |ways, &place| ways.saturating_mul(self.sets[sets[place]].len()));

        for mut way in 0..ways {
            let mut chosen = sets.clone();
            for &place in &bound {
                let states = &self.sets[sets[place]];
                chosen[place] = states[way % states.len()].into();
                way /= states.len();
            }
            self.push(&Vec::from_iter((0..=output).map(|place| chosen[first_use(place)] as u32)));
            if self.written_out.max(ways) > MAX_TRANSITIONS {
                return Err(line.error("the table is over the limit of 1,000,000 transitions, with variables and symmetries written out"));
            }
        }
        Ok(())
    }

    fn push(&mut self, row: &[u32]) {
        let (mut written_out, mut kept) = (self.written_out, self.kept);
        self.symmetry.for_each_arrangement(&row[1..row.len() - 1], |neighbours| {
            written_out += 1;
            kept += usize::from(!self.symmetry.permutes() || self.can_ascend(neighbours));
        });
        (self.written_out, self.kept) = (written_out, kept);
        self.rows.extend(row);
    }

    /// Where every state is one digit, the commas may be left out.
    fn entries<'b>(&mut self, line: Line<'b>) -> Result<Vec<&'b str>, Cause> {
        let (count, mut entries) = (self.symmetry.ring.len() + 2, words(line.text, ","));
        let digits = line.text.bytes().take_while(u8::is_ascii_digit).count();
        if self.states <= 10 && digits >= count {
            entries = line.text[..digits].split_inclusive(|_| true).collect();
        }
        let found = entries.len();
        let miscount = || {
            format!(
                "found {found} entries, expected {count}: the cell, its neighbours and its next state"
            )
        };
        if found < count {
            return Err(line.error(&miscount()));
        }
        // Words after the last entry are a remark, but one more number is a typo.
        if entries.get(count).is_some_and(|extra| self.set_of(line, extra).is_ok()) {
            self.note(line, &format!("{}; the rest is left out", miscount()));
        }
        let unbraced = |entry: &'b str| entry.strip_prefix('{')?.strip_suffix('}');
        Ok(entries[..count].iter().map(|&entry| unbraced(entry).unwrap_or(entry)).collect())
    }
}
