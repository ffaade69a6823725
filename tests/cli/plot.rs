//! `life run --plot`.

use std::fs;
use std::io::Cursor;

use tempfile::TempDir;

use crate::support::life;

fn plot(words: &str, name: &str) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join(name);
    life(&format!("run {words} --plot")).arg(&file).stdout();
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    fs::read(file).unwrap()
}

fn svg(words: &str) -> String {
    String::from_utf8(plot(words, "plot.svg")).unwrap()
}

fn line_of(svg: &str) -> Vec<(f64, f64)> {
    let points = svg.split_once("<polyline points=\"").unwrap().1.split('"').next().unwrap();
    let pairs = points.split(' ').map(|point| point.split_once(',').unwrap());
    pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
}

#[test]
fn the_peaks_of_methuselahs_are_the_published_ones() {
    let acorn = svg("acorn -g 5206");
    assert!(acorn.contains("peak 1,057 at generation 4,408"), "{acorn}");
    assert!(acorn.contains("ends with 633 at generation 5,206"), "{acorn}");
    let text = life("run r-pentomino -g 1103 --every 500 --plot -").stdout();
    assert!(text.contains("peak 319 at generation 821"), "{text}");
}

#[test]
fn the_line_passes_through_every_population() {
    let summaries = life("run r-pentomino -g 200 --engine sparse --every 1 --json").stdout();
    let population =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["population"].as_f64();
    let populations = Vec::from_iter(summaries.lines().filter_map(population));
    let line = line_of(&svg("r-pentomino -g 200"));
    assert_eq!((line.len(), populations.len()), (201, 201));
    let (first, last) = (line[0], line[200]);
    for (generation, (point, population)) in line.iter().zip(&populations).enumerate() {
        let share = (population - populations[0]) / (populations[200] - populations[0]);
        assert!((first.0 + (last.0 - first.0) * generation as f64 / 200.0 - point.0).abs() < 0.2);
        assert!((first.1 + (last.1 - first.1) * share - point.1).abs() < 0.3, "at {generation}");
    }
}

#[test]
fn a_png_has_the_line_where_the_svg_has_it() {
    for (theme, colour) in [("dark", [0x8f, 0xf5, 0xcf]), ("light", [0x14, 0x34, 0x52])] {
        let words = format!("diehard -g 140 --theme {theme}");
        let mut reader = png::Decoder::new(Cursor::new(plot(&words, "a.png"))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        let pixels: &[[u8; 3]] = bytes.as_chunks().0;
        let is_drawn = |&&(x, y): &&(f64, f64)| {
            let pixel = pixels[y as usize * width + x as usize];
            pixel.iter().zip(colour).all(|(&part, wanted)| part.abs_diff(wanted) < 60)
        };
        // The dot on the peak hides a point or two.
        assert!(line_of(&svg(&words)).iter().filter(is_drawn).count() >= 139, "{theme}");
    }
}

#[test]
fn a_gun_is_a_straight_line_over_thirty_decades() {
    let svg = svg("gosper -g 1e30");
    assert!(svg.contains(">1e30<") && svg.contains("ends with 1.66e29 at"), "{svg}");
    let line = line_of(&svg);
    let (from, to) = (line[line.len() / 2], line[line.len() - 1]);
    for (x, y) in &line[line.len() / 2..] {
        assert!((from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0) - y).abs() < 2.0);
    }
}

#[test]
fn text_fits_the_screen_and_keeps_out_of_a_pipe_that_a_program_reads() {
    let text = life("run acorn -g 300 --plot -").stdout();
    assert!(text.lines().count() <= 24 && text.lines().all(|line| line.chars().count() <= 80));
    assert!(text.contains("population\n") && text.ends_with("generation\n"), "{text}");
    assert_eq!(life("run acorn -g 300 --plot -").json(), life("run acorn -g 300").json());
    assert_eq!(life("run acorn -g 300 --plot -").cells(), life("run acorn -g 300").cells());
    assert!(life("run acorn -g 300 --plot - --json").warnings().contains("population\n"));

    let output = life("run acorn -g 300 --plot -").command().env("LC_ALL", "C").output().unwrap();
    assert!(output.stdout.is_ascii() && output.stdout.contains(&b'*'));
}

#[test]
fn a_name_stays_text() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("named.svg");
    life("run -g 4 --plot").arg(&file).input("#N <b> & co\nx = 3, y = 1\n3o!").stdout();
    let svg = fs::read_to_string(file).unwrap();
    assert!(svg.contains(">&lt;b&gt; &amp; co</text>") && !svg.contains("<b>"), "{svg}");
}

#[test]
fn what_cannot_be_plotted_is_refused_before_the_run() {
    life("run acorn -g 1e30 --engine sparse --plot a.gif").fails(2, ".png or .svg");
    life("run acorn -g 1e30 --engine sparse --plot no/such/folder/a.png").fails(1, "cannot write");
    life("run acorn --plot -").fails(2, "-g");
}
