//! Patterns into and out of the library.

use std::collections::HashSet;

use life::{
    Bounds, Document, EngineKind, InputFormat, Limits, Loader, Point, ReadErrorKind, Rule,
    Simulation, TransformError, patterns,
};

use crate::support::{data, life};

fn loader() -> Loader {
    Loader::new(&Limits::default())
}

fn cells(document: &Document) -> crate::support::Cells {
    document
        .pattern()
        .cells(10_000)
        .unwrap()
        .into_iter()
        .map(|(x, y)| (x.into(), y.into()))
        .collect()
}

#[test]
fn a_loader_gives_what_the_command_does() {
    let file = data("inputs/more/bound.rle");
    for name in ["gosper", "xq4_153", "soup:k_abc0/b2s34h", file.to_str().unwrap()] {
        let loaded = loader().open(name).unwrap().document;
        assert_eq!(
            loaded,
            Document::read(life("run --to rle").arg(name).stdout().as_bytes()).unwrap(),
            "{name}"
        );
    }
    let soup = loader().random(&Bounds::new(Point::new(1, 1), 9, 7), 0.3, 5).unwrap();
    assert_eq!(
        cells(&soup),
        life("run --random --width 9 --height 7 --density 0.3 --seed 5").cells()
    );
    assert_eq!(patterns("gosper")[0].key(), "gosper-glider-gun");
}

#[test]
fn a_load_has_options_warnings_and_errors_with_a_place() {
    let column = b"0 1\n0 1\n0 1";
    assert_eq!(loader().read(column).unwrap_err().kind(), ReadErrorKind::Ambiguous);
    let grid = loader().format(InputFormat::Grid).alive("0").read(column).unwrap();
    assert_eq!(cells(&grid.document), crate::support::cells("0 0, 0 1, 0 2"));
    assert!(loader().read(b"x = 3, y = 3\nbo$2bo$3o").unwrap().warnings[0].contains("cut short"));
    let error = loader().read(b"1 1\n2 x").unwrap_err();
    assert_eq!(
        (error.position(), error.message()),
        (Some((2, 3)), "found `x`, expected a whole number")
    );
    let twice = loader().rule("WireWorld", None).unwrap().states(".HH#").read(b".H#");
    assert_eq!(twice.unwrap_err().message(), "states: `H` stands for two states");
    assert_eq!(loader().open("no such pattern").unwrap_err().kind(), ReadErrorKind::NotFound);
    let small = Loader::new(&Limits::default().max_memory(1));
    let huge = small.random(&Bounds::new(Point::default(), 30_000, 30_000), 0.5, 1);
    assert_eq!(huge.unwrap_err().kind(), ReadErrorKind::OutOfMemory);
}

#[test]
fn states_go_in_and_out_as_cells_and_as_arrays() {
    let rule: Rule = "/2/200".parse().unwrap();
    let array = Vec::from_iter((0..70 * 3).map(|index| (index * 7 % 200) as u8));
    let document = Document::from_array(&array, 70, rule).unwrap();
    assert_eq!(document.state_at(&Point::new(69, 2)), (209 * 7 % 200) as u8);
    assert_eq!(document.to_array(&Bounds::new(Point::default(), 70, 3)), Some(array));
    assert_eq!(document.to_array(&Bounds::new(Point::default(), 1u64 << 40, 1u64 << 40)), None);
    let again = Document::from_states(document.cells(1000).unwrap(), rule).unwrap();
    assert_eq!(HashSet::from([document.clone(), again]).len(), 1);
    assert!(matches!(
        document.with_rule(Rule::LIFE),
        Err(TransformError::NoSuchState { state: 199, .. })
    ));
    for (states, width) in [(&[2][..], 1), (&[1, 1, 1], 2), (&[1], 0)] {
        assert!(Document::from_array(states, width, Rule::LIFE).is_err());
    }
}

#[test]
fn a_simulation_counts_without_a_snapshot() {
    let mut simulation =
        Simulation::new(loader().open("r-pentomino").unwrap().document, EngineKind::Auto);
    simulation.advance(1103u32).unwrap();
    assert_eq!((simulation.population(), simulation.generation()), (116u8.into(), &1103u32.into()));
}
