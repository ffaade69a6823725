//! The `@TABLE` section: variables, and transitions that list a cell, its neighbours and its fate.

use rustc_hash::FxHashMap;

use super::line::Line;
use super::symmetry::Symmetry;
use super::transitions::Transitions;
use crate::rule::State;
use crate::rule::error::Cause;

/// Once variables that repeat, and symmetries, are written out.
const MAX_TRANSITIONS: usize = 1_000_000;
const CENTRE: usize = 4;
const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

pub(super) struct TableSection<'a> {
    pub states: usize,
    pub symmetry: Symmetry,
    pub transitions: Transitions,
    /// Each different set of states that is in use. Set number n is state n alone, if there is one.
    sets: Vec<Vec<State>>,
    set_numbers: FxHashMap<Vec<State>, usize>,
    variables: FxHashMap<&'a str, usize>,
}

/// `lines` start with the section's heading.
pub(super) fn parse<'a>(lines: &[Line<'a>]) -> Result<TableSection<'a>, Cause> {
    let [states, neighbourhood, symmetries] = SETTINGS.map(|key| setting(lines, key));
    let settings = [states?, neighbourhood?, symmetries?];
    let states = settings[0].0.value(settings[0].1, 2..=256, "a number of states")?;
    let symmetry = Symmetry::parse(settings[1], settings[2])?;
    let mut table = TableSection {
        states,
        transitions: Transitions::new([&[CENTRE], symmetry.ring].concat(), states),
        symmetry,
        sets: Vec::new(),
        set_numbers: FxHashMap::default(),
        variables: FxHashMap::default(),
    };
    (0..states).for_each(|state| _ = table.set_number(vec![state as State]));
    for &line in &lines[1..] {
        match line.text.split_once(char::is_whitespace) {
            _ if settings.iter().any(|setting| setting.0.number == line.number) => {}
            Some(("var", definition)) => table.define(line, definition)?,
            _ => table.add(line)?,
        }
    }
    Ok(table)
}

/// The line `key: value`, and the value. If there is none, a line with an unknown key is blamed.
fn setting<'a>(lines: &[Line<'a>], key: &str) -> Result<(Line<'a>, &'a str), Cause> {
    let mut pairs = lines.iter().filter_map(|&line| {
        let (name, value) = line.text.split_once(':')?;
        Some((line, name.trim().to_lowercase(), value.trim()))
    });
    if let Some((line, _, value)) = pairs.clone().find(|(_, name, _)| name == key) {
        return Ok((line, value));
    }
    Err(match pairs.find(|(_, name, _)| !SETTINGS.contains(&name.as_str())) {
        Some((line, ..)) => line.unexpected(line.text, &format!("`{key}:`")),
        None => lines[0].error(&format!("the table lacks `{key}:`")),
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",{}".contains(c)).filter(|word| !word.is_empty())
}

impl<'a> TableSection<'a> {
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
        let (name, members) = definition
            .split_once('=')
            .filter(|(name, members)| words(name).count() == 1 && words(members).count() > 0)
            .ok_or_else(|| line.unexpected(line.text, "a variable such as `var a={0,1}`"))?;
        let (mut states, mut is_in) = (Vec::new(), [false; 256]);
        for word in words(members) {
            let is_new =
                |state: &&State| !std::mem::replace(&mut is_in[usize::from(**state)], true);
            states.extend(self.sets[self.set_of(line, word)?].iter().filter(is_new));
        }
        let set = self.set_number(states);
        self.variables.insert(name.trim(), set);
        Ok(())
    }

    fn add(&mut self, line: Line) -> Result<(), Cause> {
        let words = self.entries(line)?;
        let (output, mut sets) = (words.len() - 1, Vec::new());
        for word in &words {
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
        let bound: Vec<usize> = (0..output)
            .filter(|&place| {
                first_use(place) == place && words[place + 1..].contains(&words[place])
            })
            .collect();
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
            let chosen = Vec::from_iter((0..=output).map(|place| chosen[first_use(place)]));
            for neighbours in self.symmetry.arrangements(&chosen[1..output]) {
                if self.transitions.len() == MAX_TRANSITIONS || ways > MAX_TRANSITIONS {
                    return Err(line.error("the table is over the limit of 1,000,000 transitions, with variables and symmetries written out"));
                }
                let inputs = chosen[..1].iter().chain(&neighbours).map(|&set| &self.sets[set][..]);
                self.transitions.push(inputs, chosen[output] as State);
            }
        }
        Ok(())
    }

    /// Where every state is one digit, the commas may be left out.
    fn entries<'b>(&self, line: Line<'b>) -> Result<Vec<&'b str>, Cause> {
        let (count, mut entries) = (self.symmetry.ring.len() + 2, Vec::from_iter(words(line.text)));
        if self.states <= 10
            && entries
                .first()
                .is_some_and(|first| first.len() == count && first.parse::<u64>().is_ok())
        {
            entries = entries[0].split_inclusive(|_| true).collect();
        }
        // Words after the last entry are a remark, but one more number is a slip.
        if entries.len() < count
            || entries.get(count).is_some_and(|extra| self.set_of(line, extra).is_ok())
        {
            return Err(line.error(&format!(
                "found {} entries, expected {count}: the cell, its neighbours and its next state",
                entries.len()
            )));
        }
        entries.truncate(count);
        Ok(entries)
    }
}
