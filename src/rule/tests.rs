//! Spellings, symmetries and rule files. What the rules do is tested against Golly's results, in
//! `tests/cli/rules.rs`.

use super::*;
use crate::geometry::Orientation;
use crate::pattern::random::Random;

impl Rule {
    /// A random rule without B0 in which about `share` of the conditions hold.
    pub(crate) fn random(random: &mut Random, totalistic: bool, share: f64) -> Self {
        let mut conditions = |first| {
            let mut text = String::new();
            for count in first..=8 {
                let whole_count = random.chance(share);
                for (letter, _) in hensel::classes(count) {
                    if if totalistic { whole_count } else { random.chance(share) } {
                        text += &format!("{count}{letter}");
                    }
                }
            }
            text
        };
        format!("B{}/S{}", conditions(1), conditions(0)).parse().unwrap()
    }
}

fn canonical(text: &str) -> String {
    let RuleSpec { rule, board } = text.parse().unwrap();
    format!("{rule}{}", board.unwrap_or_default().suffix())
}

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn spellings_give_gollys_canonical_rule() {
    for (spellings, expected) in [
        ("B36/S23 | b36s23 | 23/36 | S23/B36 | HighLife", "B36/S23"),
        ("B2/S | /2", "B2/S"),
        ("B234", "B234/S"),
        ("B3_S23 | B3/S2aceikn3 | 23/3/2 | Conway's Life", "B3/S23"),
        ("Day & Night | day_and_night | DayNight", "B3678/S34678"),
        ("tlife | T-Life", "B3/S2-i34q"),
        ("LeapLife", "B2n3/S23-q"),
        ("Pedestrian Life | pedestrianlife", "B38/S23"),
        ("Conway--", "B3/S2-ei3"),
        ("Conway++", "B3/S234c"),
        ("Conway--History", "B3/S2-ei3History"),
        ("B2ceikn/S12 | B22-a/S12", "B2-a/S12"),
        ("B2-a2-c/S | B2a2-c/S", "B2-ac/S"),
        ("B2a2c/S", "B2ac/S"),
        ("B2-3/S", "B23/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("b017s01", "B017/S01"),
        ("34/2h | B2/S34H", "B2/S34H"),
        ("b2/s013v", "B2/S013V"),
        ("w110", "W110"),
        ("mapfSkBEA== | MAPfSkBEB", "MAPfSkBEA"),
        ("MAPfSkBEA/3", "MAPfSkBEA/3"),
        ("MAPfSk//A/256", "MAPfSk//A/256"),
        ("345/2/4 | B2/S345/C4 | g4b2s345 | B2/S345/4 | 345_2_4 | StarWars", "345/2/4"),
        ("Brian's Brain | B2/S/C3", "/2/3"),
        ("B2/S34/C3H | 34/2/3h | g3b2s34h", "34/2/3H"),
        ("1e2-a3/2-i3/4", "1e2-a3/2-i3/4"),
        ("lifehistory | Life_History | B3/S23History", "LifeHistory"),
        ("HighLifeHistory", "B36/S23History"),
        ("b3/s2-i34qsuper", "B3/S2-i34qSuper"),
        ("Bosco | 5,34,45,34,58 | r5,c2,m1,s34..58,b34..45,nm", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R5,C2,S33-57,B34-45,NM", "R5,C0,S33-57,B34-45"),
        ("R2,C3,S,B8,7,11,N#", "R2,C3,S,B7-8,11,N#"),
        ("R2,C0,S2,B3,N@891891h", "R2,C0,S2,B3,N@891891H"),
        ("wire world", "WireWorld"),
        ("Life:t8", "B3/S23:T8,8"),
        ("Life:T30+37,20", "B3/S23:T30+7,20"),
        ("Life:T30,20-2", "B3/S23:T30,20-2"),
        ("Life:K30,20", "B3/S23:K30,20*"),
        ("Life:K30*-5,20", "B3/S23:K30*+1,20"),
        ("Life:K31*+1,20", "B3/S23:K31*,20"),
        ("Life:c4,3", "B3/S23:C4,3"),
        ("Life:S30", "B3/S23:S30"),
        ("R5,C0,S1,B1:T4,40", "R5,C0,S1,B1:T10,40"),
    ] {
        for text in spellings.split(" | ").chain([expected]) {
            assert_eq!(canonical(text), expected, "{text}");
            assert_eq!(RuleSpec::recognise(text), text.parse().ok(), "{text}");
        }
    }
    assert_eq!("Life".parse(), Ok(Rule::LIFE));
    assert_eq!(canonical(LIFE_AS_MAP), LIFE_AS_MAP);
    assert_eq!(LIFE_AS_MAP.parse::<Rule>().unwrap().table(), Some(Table::LIFE));
}

#[test]
fn any_rule_is_read_back_from_its_name() {
    let mut random = Random::new(1);
    for totalistic in [true, false].repeat(100) {
        let rule = Rule::random(&mut random, totalistic, 0.5);
        assert_eq!(rule.to_string().parse(), Ok(rule));
        assert_eq!(rule.life_like().is_some(), totalistic);
    }
}

#[test]
fn each_name_gives_its_own_rule() {
    for (name, rule) in names::all() {
        assert_eq!(name.parse(), Ok(rule.parse::<Rule>().unwrap()), "{name}");
    }
}

#[test]
fn boards_are_where_golly_puts_them() {
    let board = "Life:t8,5".parse::<RuleSpec>().unwrap().board.unwrap();
    assert_eq!((board.columns.start, board.rows.start), (-4, -2));
}

#[test]
fn b0_is_run_as_the_rules_that_golly_names() {
    let table = |text: &str| text.parse::<Rule>().unwrap().table().unwrap();
    assert_eq!(table("B0123478/S01234678"), Table::LIFE);
    assert_eq!(
        "B0124-k/S1c25".parse::<Rule>().unwrap().tables(),
        Some([table("B34k5678/S01-c34678"), table("B367c/S4-k678")])
    );
}

#[test]
fn a_rule_knows_which_of_the_eight_symmetries_it_has() {
    for (text, expected) in [
        ("B2-a/S12", 8),
        ("B2/S013V", 8),
        ("B2/S34H", 4),
        ("W22", 2),
        ("W30", 1),
        ("WireWorld", 8),
        ("R3,C0,S2,B3,NC", 8),
        ("R3,C0,S2,B3,N3", 2),
    ] {
        let rule: Rule = text.parse().unwrap();
        let has = |turn: &Orientation| rule.is_symmetric_under(|cell| turn.apply(cell));
        assert_eq!(Orientation::all().filter(has).count(), expected, "{text}");
    }
    let turns_by_a_sixth =
        |text: &str| text.parse::<Rule>().unwrap().is_symmetric_under(|(x, y)| (x - y, x));
    assert_eq!(["B2/S34H", "R3,C0,S2,B3,NH", "Life"].map(turns_by_a_sixth), [true, true, false]);
}

#[test]
fn what_cannot_be_run_is_refused_with_its_cause() {
    use RuleErrorKind::*;
    for (text, kind, words) in [
        ("JvN29", Unsupported, "JvN"),
        ("Hutton32", Unsupported, "Hutton"),
        ("LifeInvestigator", Unsupported, "Investigator"),
        ("3D5..7/6", Unsupported, "3D"),
        ("W31", Unsupported, "odd Wolfram"),
        ("B2o/S2m34H", Unsupported, "hexagonal"),
        ("B4/S3L", Unsupported, "triangular"),
        ("2/0/3", Unsupported, "B0"),
        ("B0/S2History", Unsupported, "B0"),
        ("Bosco:K40*,40", Unsupported, "twisted"),
        ("R1,D0,S2-3,B3,NM", Unsupported, "deficient"),
        ("R1,I8,S2-3,B3,NM", Unsupported, "integer"),
        ("R1,B3,S2-3,G0-2-1,NM", Unsupported, "extended Generations"),
        ("R1,G3,L1,B3,S2-3,B6,S5,NM", Unsupported, "regenerating Generations"),
        ("Life--", UnknownName, "unknown name"),
        ("_Seeds", UnknownName, "unknown name"),
        ("Life--History", UnknownName, "unknown name"),
        ("HihgLife", UnknownName, "did you mean HighLife"),
        ("", UnknownName, "unknown name"),
        ("Life:T4,x", Malformed, "expected a board"),
        ("Life:S4,5", Malformed, "equal sides"),
        ("Life:T4+1,4+1", Malformed, "one pair"),
        ("Life:K0,4", Malformed, "endless"),
        ("B9/S23", Malformed, "expected births"),
        ("B7/S2H", Malformed, "6 neighbours"),
        ("B1a/S", Malformed, "`a`"),
        ("/2/257", Malformed, "2 to 256"),
        ("MAPabc", Malformed, "86, 22 or 6"),
        ("R501,C0,S1,B1", Malformed, "1 to 500"),
        ("R1,C0,S9,B1", Malformed, "0 to 8"),
        ("R1,C0,S1,B1,NW12", Malformed, "9 or 18"),
    ] {
        let error = text.parse::<RuleSpec>().unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
    }
}

const TABLE: &str = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

#[test]
fn the_first_transition_that_matches_decides_and_a_repeated_variable_is_bound() {
    let lines =
        "var a={1,2}\nvar b={0,a}\n0,a,0,a,0,a # between two alike\n0,1,b,1,0,0\n0,2,2,0,0,1\n";
    let rule = Rule::from_file(&format!("{TABLE}{lines}@COLORS\n0 0 0 9 9 9\n@NAMES\n2 the last"))
        .unwrap();
    let next =
        |centre, [n, e, s, w]: [State; 4]| rule.next(&[2, n, 1, w, centre, e, 1, s, 2], false);
    assert_eq!(next(0, [1, 0, 1, 0]), 1);
    assert_eq!(next(0, [0, 2, 0, 2]), 2);
    assert_eq!(next(0, [0, 2, 0, 1]), 0);
    assert_eq!(next(0, [2, 0, 0, 2]), 1);
    assert_eq!(next(2, [1, 0, 1, 0]), 2);
    assert_eq!((rule.colour(1), rule.colour(2)), (Some([0; 3]), Some([9; 3])));
    assert_eq!((rule.state_name(1), rule.state_name(2)), (None, Some("the last")));
}

#[test]
fn a_table_too_large_for_a_tree_matches_neighbours_in_any_order() {
    let head = "@RULE T\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n";
    let lines = "var a={9,2}\nvar b={200,2,0}\n1,8,7,6,5,4,3,a,b,2\n1,8,7,6,5,4,3,9,9,3";
    let rule = Rule::from_file(&format!("{head}{lines}")).unwrap();
    let Family::File(file) = rule.0 else { unreachable!() };
    assert!(matches!(*file.logic(), Logic::Transitions(_)));
    let mut random = Random::new(5);
    for (pair, expected) in
        [([9, 0], 2), ([2, 2], 2), ([9, 2], 2), ([2, 200], 2), ([9, 9], 3), ([0, 200], 1)].repeat(9)
    {
        let mut around = [3, 4, 5, 6, 7, 8, pair[0], pair[1], 1];
        around[..8].sort_by_cached_key(|_| random.next());
        around.swap(4, 8);
        assert_eq!(rule.next(&around, false), expected, "{around:?}");
    }
}

#[test]
fn a_tree_asks_north_first_and_the_centre_last() {
    let nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";
    let text = format!("@RULE Falling\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n{nodes}");
    assert_eq!(
        Rule::from_file(&text).unwrap().table(),
        Some(Table::from_fn(|block| block & 2 != 0))
    );
}

#[test]
fn a_broken_rule_file_gets_its_line_and_cause() {
    let tree = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n";
    let wide = Vec::from_iter((0..200).map(|state| state.to_string())).join(",");
    let wide = format!("var a={{{wide}}}\nvar b={{a}}\nvar c={{a}}\na,a,b,b,c,c");
    assert_eq!(Rule::from_file("").unwrap_err().to_string(), "expected a line `@RULE name`");
    for (text, words) in [
        ("@TABLE".to_owned(), "@RULE name"),
        ("@RULE T\nprose".to_owned(), "no @TABLE"),
        ("@RULE T\n@TABLE\nn_states:3".to_owned(), "line 2: the table lacks `neighborhood:`"),
        (TABLE.replace("neighbor", "neighbour"), "line 4: found `neighbourhood:"),
        (TABLE.replace("symmetries", "symmetry"), "expected `symmetries:`"),
        (TABLE.replace("rotate4", "rotate8"), "line 5: found `rotate8`"),
        (format!("{TABLE}0,1,0,0,3,1"), "line 6: found `3`"),
        (format!("{TABLE}0,1,0,0,a,1"), "line 6: found `a`"),
        (format!("{TABLE}0,1,0,0,1"), "line 6: found 5 entries, expected 6"),
        (format!("{TABLE}0,{{1,2}},0,0,1"), "line 6: found `{1`"),
        (format!("{TABLE}var a={{1,2}}\n0,1,0,0,1,a"), "line 7: found `a`"),
        (format!("{TABLE}000001"), "empty space comes alive"),
        (TABLE.replace(":3", ":200") + &wide, "line 9: the table is over the limit"),
        (tree.to_owned(), "line 5: 2 nodes are announced, and 1 follow"),
        (format!("{tree}2 0 1"), "line 7: found `1`, expected an earlier node"),
        (format!("{tree}2 0 0"), "line 7: the last node is the root"),
    ] {
        let error = Rule::from_file(&text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

impl Rule {
    /// The one table of a two-state rule of range 1 that does not alternate.
    pub(crate) fn table(&self) -> Option<Table> {
        self.tables().filter(|_| self.states() == 2 && !self.alternates()).map(|[even, _]| even)
    }
}
