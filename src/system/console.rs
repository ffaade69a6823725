//! The keys of a Windows console, as a Unix terminal would report them.
//!
//! A console does not mark a paste, so it is told from typing by its speed.

use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

/// Three characters this close are not typed.
const BURST_GAP: Duration = Duration::from_millis(5);
const LEAST_PASTE: usize = 3;

/// A long paste comes in parts, with pauses shorter than this.
const PASTE_GAP: Duration = Duration::from_millis(100);

/// How a console reports the AltGr key.
const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

/// The events that start with `first` and come without a pause. `next` waits so long for another.
pub(super) fn burst(
    first: Event,
    mut next: impl FnMut(Duration) -> io::Result<Option<Event>>,
) -> io::Result<Vec<Event>> {
    let (mut keys, mut text, mut is_paste) = (Vec::new(), String::new(), false);
    let mut event = Some(without_alt_gr(first));
    while let Some(character) = event.as_ref().and_then(character) {
        text.push(character);
        if !is_paste {
            keys.extend(event);
            // A held key also comes in bursts, over a slow connection.
            is_paste = keys.len() >= LEAST_PASTE && keys.iter().any(|key| *key != keys[0]);
        }
        event = next(if is_paste { PASTE_GAP } else { BURST_GAP })?.map(without_alt_gr);
    }
    let mut events = if is_paste { vec![Event::Paste(text)] } else { keys };
    events.extend(event);
    Ok(events)
}

/// No layout types a plain letter with AltGr, so with one of those it is Ctrl and Alt.
fn without_alt_gr(mut event: Event) -> Event {
    if let Event::Key(KeyEvent { code: KeyCode::Char(character), modifiers, .. }) = &mut event
        && modifiers.contains(ALT_GR)
        && !character.is_ascii_alphabetic()
    {
        modifiers.remove(ALT_GR);
    }
    event
}

/// The character of a pasted text that would arrive as this key.
fn character(event: &Event) -> Option<char> {
    let Event::Key(key) = event else { return None };
    match (key.code, key.modifiers.difference(KeyModifiers::SHIFT)) {
        (KeyCode::Char(character), KeyModifiers::NONE) => Some(character),
        (KeyCode::Tab, KeyModifiers::NONE) => Some('\t'),
        (KeyCode::Enter, KeyModifiers::NONE) => Some('\r'),
        (KeyCode::Enter | KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new(code, modifiers))
    }

    fn keys(text: &str) -> Vec<Event> {
        Vec::from_iter(text.chars().map(|character| match character {
            '\r' => key(KeyCode::Enter, KeyModifiers::NONE),
            '$' => key(KeyCode::Char('$'), KeyModifiers::SHIFT),
            _ => key(KeyCode::Char(character), KeyModifiers::NONE),
        }))
    }

    /// The first burst of these parts, which come so many milliseconds apart.
    fn first_burst(parts: &[Vec<Event>], pause: u64) -> Vec<Event> {
        let pause_before = |at| Duration::from_millis(if at == 0 { pause } else { 0 });
        let mut events = parts.iter().flat_map(|part| part.iter().cloned().enumerate());
        let first = events.next().unwrap().1;
        let mut next = |wait| events.next().filter(|(at, _)| pause_before(*at) <= wait);
        burst(first, |wait| Ok(next(wait).map(|(_, event)| event))).unwrap()
    }

    #[test]
    fn a_burst_of_characters_is_a_paste_even_in_parts() {
        let pasted = first_burst(&[keys("x = 3, y = 3\rbo$"), keys("2bo$3o!")], 50);
        assert_eq!(pasted, [Event::Paste("x = 3, y = 3\rbo$2bo$3o!".to_owned())]);
        assert_eq!(first_burst(&[keys("éé!")], 0), [Event::Paste("éé!".to_owned())]);
    }

    #[test]
    fn typed_and_held_keys_stay_keys() {
        assert_eq!(first_burst(&[keys("g"), keys("5"), keys("0")], 30), keys("g"));
        assert_eq!(first_burst(&[keys("qy")], 0), keys("qy"));
        assert_eq!(first_burst(&[keys("nnnnn")], 0), keys("nnnnn"));
    }

    #[test]
    fn a_key_that_is_no_character_ends_a_paste() {
        let ctrl_c = key(KeyCode::Char('c'), KeyModifiers::CONTROL);
        let events = first_burst(&[keys("3o!"), vec![ctrl_c.clone()]], 0);
        assert_eq!(events, [Event::Paste("3o!".to_owned()), ctrl_c]);
    }

    #[test]
    fn alt_gr_types_a_character() {
        assert_eq!(first_burst(&[vec![key(KeyCode::Char('['), ALT_GR)]], 0), keys("["));
        let ctrl_alt_s = vec![key(KeyCode::Char('s'), ALT_GR)];
        assert_eq!(first_burst(std::slice::from_ref(&ctrl_alt_s), 0), ctrl_alt_s);
    }
}
