//! `life render`: pictures are decoded and compared with the cells.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Cursor};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use life::{
    Bounds, Colouring, Document, Fit, ImageFormat, Limits, PictureError, PictureOptions,
    PictureWarning, Point, RunErrorKind, Theme,
};
use tempfile::TempDir;

use crate::support::{Cells, at_origin, cells, life};

const DARK_LIVE: [u8; 3] = [0x8f, 0xf5, 0xcf];
const LIGHT_LIVE: [u8; 3] = [0x14, 0x34, 0x52];

fn render(words: &str, extension: &str) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join(format!("picture.{extension}"));
    life(&format!("render {words} -o")).arg(&file).stdout();
    fs::read(file).unwrap()
}

struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn from_png(bytes: Vec<u8>) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut buffer).unwrap().width as usize;
        Self { width, pixels: buffer.as_chunks().0.to_vec() }
    }

    /// Each frame as a viewer shows it, laid over the ones before.
    fn from_gif(bytes: Vec<u8>) -> Vec<Self> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(Cursor::new(bytes)).unwrap();
        assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
        let width = usize::from(decoder.width());
        let (mut pixels, mut frames) =
            (vec![[0; 3]; width * usize::from(decoder.height())], vec![]);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let [left, top, side] = [frame.left, frame.top, frame.width].map(usize::from);
            for (index, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate()
            {
                if alpha > 0 {
                    pixels[(top + index / side) * width + left + index % side] = [red, green, blue];
                }
            }
            frames.push(Self { width, pixels: pixels.clone() });
        }
        frames
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The cells whose middle pixel has this colour.
    fn cells(&self, scale: usize, live: [u8; 3]) -> Cells {
        let middles = |side| (scale / 2..side).step_by(scale);
        middles(self.height())
            .flat_map(|y| middles(self.width).map(move |x| (x, y)))
            .filter(|(x, y)| self.pixels[y * self.width + x] == live)
            .map(|(x, y)| ((x / scale) as i64, (y / scale) as i64))
            .collect()
    }
}

fn shape_after(pattern: &str, generations: usize) -> Cells {
    at_origin(&life(&format!("run {pattern} --engine sparse -g {generations}")).cells())
}

#[test]
fn a_png_shows_the_cells_in_either_theme_at_any_scale() {
    for (theme, live, scale) in [("dark", DARK_LIVE, 1), ("light", LIGHT_LIVE, 7)] {
        let png = render(&format!("acorn -g 300 --theme {theme} --scale {scale}"), "png");
        let shown = Picture::from_png(png).cells(scale, live);
        assert_eq!(at_origin(&shown), shape_after("acorn", 300));
    }
}

#[test]
fn a_gif_has_the_frames_that_were_asked_for() {
    let frames = Picture::from_gif(render("acorn -g 10 --frames 5 --step 20 --scale 3", "gif"));
    let shapes = frames.iter().map(|frame| at_origin(&frame.cells(3, DARK_LIVE)));
    assert_eq!(Vec::from_iter(shapes), [10, 30, 50, 70, 90].map(|g| shape_after("acorn", g)));
}

#[test]
fn oscillators_and_ships_make_one_loop() {
    for (name, period) in [("pulsar", 3), ("pentadecathlon", 15), ("glider", 4), ("lwss", 4)] {
        let frames = Picture::from_gif(render(&format!("{name} --scale 8"), "gif"));
        assert_eq!(frames.len(), period, "{name}");
        for (generation, frame) in frames.iter().enumerate() {
            let area = frame.pixels.iter().filter(|&&pixel| pixel == DARK_LIVE).count();
            assert_eq!(area, shape_after(name, generation).len() * 7 * 7, "{name}");
        }
    }
}

#[test]
fn an_svg_has_the_cells_and_keeps_a_name_as_text() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("named.svg");
    life("render -o").arg(&file).input("#N <b> & co\nx = 3, y = 3\nbo$2bo$3o!").stdout();
    let svg = fs::read_to_string(file).unwrap();
    assert!(svg.contains("<title>&lt;b&gt; &amp; co</title>"), "{svg}");
    assert_eq!(at_origin(&cells_of_svg(&svg)), cells("1 0, 2 1, 0 2, 1 2, 2 2"));
}

#[test]
fn an_svg_keeps_the_cells_that_a_png_would_merge() {
    let svg = String::from_utf8(render("acorn -g 5206", "svg")).unwrap();
    assert_eq!(at_origin(&cells_of_svg(&svg)), at_origin(&life("run acorn -g 5206").cells()));
    // ImageMagick outlines a shape that does not say otherwise.
    assert_eq!(svg.matches("stroke=\"none\"").count(), svg.matches("fill=").count());
}

/// Each run of cells is `Mx yhNv1h-Nz`.
fn cells_of_svg(svg: &str) -> Cells {
    let path = svg.split_once("fill=\"#8ff5cf\" d=\"M").unwrap().1.split('"').next().unwrap();
    let runs = path.split('M').flat_map(|run| {
        let numbers = run.split([' ', 'h', 'v']).take(3).map(|word| word.parse().unwrap());
        let [x, y, length]: [i64; 3] = Vec::from_iter(numbers).try_into().unwrap();
        (x..x + length).map(move |x| (x, y))
    });
    runs.collect()
}

#[test]
fn a_huge_pattern_is_drawn_zoomed_out() {
    let picture = Picture::from_png(render("gosper -g 2^40", "png"));
    assert!((500..=2048).contains(&picture.width.max(picture.height())));
    let ground = picture.pixels[picture.width - 1];
    let lit_rows = picture.pixels.chunks(picture.width).filter(|r| r.iter().any(|&p| p != ground));
    assert!(lit_rows.count() > picture.height() * 9 / 10, "the stream of gliders is a diagonal");
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let folder = TempDir::new().unwrap();
    let to = |words: &str, name| life(&format!("render {words} -o")).arg(folder.path().join(name));
    to("glider", "a.jpg").fails(2, ".png, .svg or .gif");
    to("glider --frames 2", "a.png").fails(2, ".gif");
    to("gosper --scale 1000", "a.png").fails(1, "16,384");
    to("glider --region 0,0,0,5", "a.png").fails(2, "width");
    to("glider --region 0,0,5,5 --fit core", "a.png").fails(2, "--fit");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_region_is_drawn_exactly() {
    let picture = Picture::from_png(render("acorn -g 300 --region -20,-5,40,30 --scale 2", "png"));
    assert_eq!((picture.width, picture.height()), (80, 60));
    let all = life("run acorn --engine sparse -g 300").cells();
    let moved = all.iter().map(|(x, y)| (x + 20, y + 5));
    let within =
        Cells::from_iter(moved.filter(|(x, y)| (0..40).contains(x) && (0..30).contains(y)));
    assert!(!within.is_empty() && within.len() < all.len());
    assert_eq!(picture.cells(2, DARK_LIVE), within);
}

#[test]
fn the_core_of_the_acorn_is_its_ash_without_the_thirteen_gliders() {
    let picture = Picture::from_png(render("acorn -g 5206 --fit core --scale 1", "png"));
    assert_eq!(picture.cells(1, DARK_LIVE).len(), 633 - 13 * 5);
    assert!(picture.width.max(picture.height()) < 250);
}

#[test]
fn a_gun_loops_without_a_seam() {
    for options in ["--fit core", "--fit core --colours trails", "-g 300 --region 0,0,50,30"] {
        let frames = Picture::from_gif(render(&format!("gosper {options} --scale 1"), "gif"));
        assert_eq!(frames.len(), 30, "{options}");
        // Away from the picture's edge, the first frame is what Life makes of the last.
        let (first, last) = (frames[0].cells(1, DARK_LIVE), frames[29].cells(1, DARK_LIVE));
        let list = String::from_iter(last.iter().map(|(x, y)| format!("{x} {y}\n")));
        let next = life("run -g 1 --engine sparse").input(list).cells();
        let (width, height) = (frames[0].width as i64, frames[0].height() as i64);
        let is_inner =
            |(x, y): &(i64, i64)| (1..width - 1).contains(x) && (1..height - 1).contains(y);
        let inner = |cells: Cells| Cells::from_iter(cells.into_iter().filter(is_inner));
        assert!(first.len() > 36, "{options}: no glider shows");
        assert_eq!(inner(next), inner(first), "{options}");
    }
}

/// A file with a cell of each state from 1 in a row.
fn row_of_states(folder: &TempDir, rule: &str, states: u8) -> String {
    let letters = (0..states).map(|index| match index / 24 {
        0 => format!("{}", char::from(b'A' + index)),
        high => format!("{}{}", char::from(b'o' + high), char::from(b'A' + index % 24)),
    });
    let file = folder.path().join("states.rle");
    let rle = format!("x = {states}, y = 1, rule = {rule}\n{}!", String::from_iter(letters));
    fs::write(&file, rle).unwrap();
    file.display().to_string()
}

fn brightness([red, green, blue]: [u8; 3]) -> i32 {
    (2 * i32::from(red) + 7 * i32::from(green) + i32::from(blue)) / 10
}

#[test]
fn every_state_has_a_colour_of_its_own_in_both_themes_and_every_format() {
    let folder = TempDir::new().unwrap();
    for (rule, states) in [("BriansBrain", 2), ("LifeSuper", 25), ("WireWorld", 3), ("/2/40", 39)] {
        for theme in ["dark", "light"] {
            let file = row_of_states(&folder, rule, states);
            let words = format!("{file} --theme {theme} --scale 1 --frames 1");
            let png = Picture::from_png(render(&words, "png"));
            assert_eq!(Picture::from_gif(render(&words, "gif"))[0].pixels, png.pixels);
            let colours = BTreeSet::from_iter(png.pixels);
            assert_eq!(colours.len(), usize::from(states) + 1, "{rule} in {theme}");
            let svg = String::from_utf8(render(&words, "svg")).unwrap();
            for [red, green, blue] in colours {
                assert!(svg.contains(&format!("#{red:02x}{green:02x}{blue:02x}")), "{rule}");
            }
        }
    }
}

#[test]
fn a_rule_files_256_colours_fit_a_gif_and_show_on_either_ground() {
    let folder = TempDir::new().unwrap();
    let table = "@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n";
    let rule = format!("@RULE Greys\n{table}@COLORS\n0 0 0 255 255 255\n100 200 30 30\n");
    fs::write(folder.path().join("Greys.rule"), rule).unwrap();
    let file = row_of_states(&folder, "Greys", 255);
    for theme in ["dark", "light"] {
        let gif = render(&format!("{file} --theme {theme} --scale 1 --frames 1"), "gif");
        let picture = &Picture::from_gif(gif)[0];
        let (ground, row) = (picture.pixels[0], &picture.pixels[2 * picture.width + 2..][..255]);
        assert!(row.iter().all(|&pixel| (brightness(pixel) - brightness(ground)).abs() > 30));
        assert!(BTreeSet::from_iter(row).len() > 180, "{theme}");
        assert!(row[99][0] > 180 && row[99][1] < 70, "{theme}: red stays red");
    }
}

#[test]
fn the_six_neighbours_in_a_hexagonal_rule_are_drawn_in_a_ring() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("ring.rle");
    fs::write(&file, "x = 3, y = 3, rule = B2/S34H\n2o$obo$b2o!").unwrap();
    let words = format!("{} --scale 40", file.display());
    let picture = Picture::from_png(render(&words, "png"));
    let places = (0..picture.pixels.len()).filter(|&index| picture.pixels[index] == DARK_LIVE);
    let lit = Vec::from_iter(places.map(|index| [index % picture.width, index / picture.width]));
    let [x, y] =
        [0, 1].map(|axis| (lit.iter().map(|at| at[axis]).sum::<usize>() / lit.len()) as f64);
    let is_lit = |radius: f64, degrees: i32| {
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        lit.contains(&[(x + radius * cosine) as usize, (y + radius * sine) as usize])
    };
    for degrees in (0..360).step_by(60) {
        let along = [0.0, 16.0, 24.0, 56.0, 64.0].map(|radius| is_lit(radius, degrees));
        assert_eq!(along, [false, false, true, true, false], "at {degrees} degrees");
    }

    // The SVG starts each hexagon at its top tip.
    let svg = String::from_utf8(render(&words, "svg")).unwrap();
    let path = svg.split_once("fill=\"#8ff5cf\" d=\"M").unwrap().1.split('"').next().unwrap();
    assert_eq!(path.split('M').count(), 6);
    for hexagon in path.split('M') {
        let tip =
            Vec::from_iter(hexagon.split([' ', 'l']).take(2).map(|n| n.parse::<f64>().unwrap()));
        assert!(((tip[0] - x).hypot(tip[1] + 23.0 - y) - 40.0).abs() < 2.5, "{hexagon}");
    }
}

#[test]
fn age_tells_the_stator_from_the_rotor_and_trails_show_where_a_ship_was() {
    let blinker = &Picture::from_gif(render("blinker --colours age --scale 1", "gif"))[0];
    let count = |colour| blinker.pixels.iter().filter(|&&pixel| pixel == colour).count();
    let mut counts =
        Vec::from_iter(BTreeSet::from_iter(&blinker.pixels).into_iter().map(|&c| count(c)));
    counts.sort_unstable();
    assert_eq!(counts, [1, 2, 7 * 7 - 3]);

    let glider = Picture::from_png(render("glider -g 20 --colours trails --scale 1", "png"));
    let ground = glider.cells(1, glider.pixels[0]);
    let all =
        (0..glider.width as i64).flat_map(|x| (0..glider.height() as i64).map(move |y| (x, y)));
    let passed = (0..=20).flat_map(|g| life(&format!("run glider --engine sparse -g {g}")).cells());
    assert_eq!(at_origin(&(&Cells::from_iter(all) - &ground)), at_origin(&passed.collect()));
    assert_eq!(at_origin(&glider.cells(1, DARK_LIVE)), shape_after("glider", 20));
}

#[test]
fn each_period_has_a_colour_that_is_faint_while_its_cell_is_dead() {
    // The mold's stator, and its cells of periods 2 and 4.
    let expected = [(1, 7), (2, 2), (4, 10)];
    let frames = Picture::from_gif(render("mold --colours period --scale 1", "gif"));
    let ground = frames[0].pixels[0];
    let mut by_colours = BTreeMap::<BTreeSet<[u8; 3]>, Vec<usize>>::new();
    for at in 0..frames[0].pixels.len() {
        let colours = Vec::from_iter(frames.iter().map(|frame| frame.pixels[at]));
        let period = [1, 2].into_iter().find(|&wait| colours[wait..] == colours[..4 - wait]);
        by_colours.entry(colours.into_iter().collect()).or_default().push(period.unwrap_or(4));
    }
    by_colours.remove(&BTreeSet::from([ground]));
    assert!(by_colours.keys().all(|colours| !colours.contains(&ground)));
    assert!(by_colours.values().all(|periods| periods.iter().all(|&it| it == periods[0])));
    let found = by_colours.values().map(|periods| (periods[0], periods.len()));
    assert_eq!(BTreeSet::from_iter(found), BTreeSet::from(expected));

    let still = Picture::from_png(render("mold --colours period --scale 1", "png"));
    assert_eq!(still.pixels, frames[0].pixels);
    let folder = TempDir::new().unwrap();
    let call = life("render glider --colours period -o").arg(folder.path().join("a.png"));
    call.fails(2, "unless the pattern is an oscillator");
}

#[test]
fn a_picture_over_the_memory_limit_is_zoomed_out_or_refused() {
    let folder = TempDir::new().unwrap();
    let call = life("render acorn -g 5206 --scale 4 --frames 1 --max-memory 20M -o");
    call.arg(folder.path().join("a.gif")).fails(1, "--max-memory");
    let width = |limit| {
        let words = format!("block --region 0,0,2000,2000 --colours age --max-memory {limit}");
        Picture::from_png(render(&words, "png")).width
    };
    assert_eq!((width("1G"), width("32M")), (2000, 1000));
}

#[test]
fn a_region_that_no_cell_enters_gets_a_warning() {
    let folder = tempfile::TempDir::new().unwrap();
    let warnings = |words| life(&format!("render glider {words}")).inside(folder.path()).warnings();
    let missed = warnings("--region 1000,1000,5,5 -o e.png");
    assert!(missed.contains("holds no cells; at generation 0 they lie in 1,1,3,3"), "{missed}");
    assert_eq!(warnings("--region 6,6,5,5 --frames 30 --scale 1 -o later.gif"), "");
}

#[test]
fn a_gif_ends_when_its_pattern_has_died_or_settled() {
    // The diehard dies at generation 130, the pi-heptomino settles at 173 and the R-pentomino at 1,103.
    let cases = [
        ("heart", 16),
        ("heart -g 5 --colours trails", 11),
        ("heart --step 4", 5),
        ("heart --frames 30", 30),
        ("diehard", 131),
        ("pi-heptomino", 174 + 10),
        ("r-pentomino", 100),
        ("r-pentomino --step 100", 13 + 10),
        ("-c 2o$o! --edges wrap", 2 + 10),
        // Some 12,000 cells each: the first dies at once, and the second stays too large to study.
        ("--random --seed 1 --width 200 --height 120 --rule B/S", 2),
        ("--random --seed 1 --width 200 --height 120 --rule B/S12345678", 100),
        // A glider that flies away from a block.
        ("-c 2o$2o5$6bo$7bo$5b3o!", 100),
    ];
    for (words, frames) in cases {
        let gif = Picture::from_gif(render(&format!("{words} --scale 1"), "gif"));
        assert_eq!(gif.len(), frames, "{words}");
    }
    let heart = Picture::from_gif(render("heart --scale 1", "gif"));
    assert_eq!(heart.iter().position(|frame| frame.cells(1, DARK_LIVE).is_empty()), Some(15));
}

#[test]
fn a_warning_names_the_option_that_mends_a_speck_or_a_broken_loop() {
    let folder = TempDir::new().unwrap();
    let warnings = |words: &str| life(&format!("render {words}")).inside(folder.path()).warnings();
    let cases = [
        ("acorn -g 5206 -o a.png", "--fit core", "--fit core"),
        ("glider --edges wrap --width 900 --height 900 -o a.png", "--fit core", "--fit core"),
        ("gosper --scale 1 -o a.gif", "--fit core", "--fit core"),
        ("space-rake --scale 1 -o a.gif", "--fit core", "--fit core"),
        ("-c 1,9000,9000,1 -o a.png", "--region 8970,-29,60,60", "--region 8970,-29,60,60"),
    ];
    for (words, named, mended) in cases {
        assert!(warnings(words).starts_with(&format!("warning: {named} would")), "{words}");
        assert_eq!(warnings(&format!("{words} {mended}")), "", "{words}");
    }
    for words in ["acorn -g 300 -o a.png", "gosper -o a.png", "gosper --frames 2 -o a.gif"] {
        assert_eq!(warnings(words), "", "{words}");
    }

    for rest in ["-o a.png", "-o a.gif", "--region 0,0,9,9 -o a.svg"] {
        assert!(warnings(&format!("heart -g 50 {rest}")).contains("--generations 50 leaves no"));
    }

    let gun = "gosper --region 0,0,50,30 --scale 1";
    let early = warnings(&format!("{gun} -o a.gif"));
    let option = early.strip_prefix("warning: ").unwrap().split(" would").next().unwrap();
    assert_eq!(Picture::from_gif(render(&format!("{gun} {option}"), "gif")).len(), 30, "{early}");
}

#[test]
fn a_caption_and_the_generation_lie_below_the_same_picture() {
    let plain = Picture::from_gif(render("pulsar --scale 10", "gif"));
    let below = |words: &str| {
        let frames = Picture::from_gif(render(&format!("pulsar --scale 10 {words}"), "gif"));
        Vec::from_iter(frames.iter().zip(&plain).map(|(frame, plain)| {
            let (picture, text) = frame.pixels.split_at(plain.pixels.len());
            assert!(picture == plain.pixels && BTreeSet::from_iter(text).len() > 2, "{words}");
            text.to_vec()
        }))
    };
    let (captions, generations) = (below("--caption Pulsar"), below("--show-generation"));
    assert!(captions[0] == captions[2] && generations[0] != generations[2]);

    // The loops that are run first, for the ages, do not count.
    let aged =
        Picture::from_gif(render("pulsar --scale 10 --show-generation --colours age", "gif"));
    assert!(aged[2].pixels.ends_with(&generations[2]));
}

#[test]
fn a_narrow_picture_is_widened_for_a_caption_which_stays_text() {
    let folder = TempDir::new().unwrap();
    let written = |caption: &str, name: &str| {
        let call = life("render glider -g 1e20 --scale 1 --show-generation -o").arg(name);
        let warnings = call.arg("--caption").arg(caption).inside(folder.path()).warnings();
        (fs::read(folder.path().join(name)).unwrap(), warnings)
    };
    let (png, warnings) = written(&"long ".repeat(100), "a.png");
    let picture = Picture::from_png(png);
    assert!((300..500).contains(&picture.width) && picture.height() > 200 && warnings.is_empty());
    assert_eq!(at_origin(&picture.cells(1, DARK_LIVE)), shape_after("glider", 0));

    let caption = "<b> & \x1b \u{2192}";
    let (svg, warnings) = written(caption, "a.svg");
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains(">&lt;b&gt; &amp; \u{fffd} \u{2192}</text>"), "{svg}");
    assert!(svg.contains(">generation 1.00e20</text>") && warnings.is_empty(), "{svg}");
    assert!(written("a \u{2192} b", "a.gif").1.contains("'\u{2192}', which is drawn as '?'"));
}

fn options(format: ImageFormat, change: impl FnOnce(&mut PictureOptions)) -> PictureOptions {
    let mut options = PictureOptions::new(format);
    change(&mut options);
    options
}

fn glider(options: &PictureOptions, limits: &Limits) -> Result<life::Picture, PictureError> {
    life::Picture::new(Document::read(b"bo$2bo$3o!").unwrap(), options, limits)
}

#[test]
fn the_library_draws_what_the_command_draws() {
    let chosen = options(ImageFormat::Gif, |options| {
        (options.generations, options.step, options.delay) = (9u8.into(), 3u8.into(), 40);
        (options.frames, options.scale, options.fit) = (Some(3), Some(5), Fit::Core);
        (options.colours, options.theme) = (Colouring::Trails, Theme::LIGHT);
        (options.caption, options.show_generation) = ("Glider".to_owned(), true);
    });
    let words = "-g 9 --step 3 --delay 40 --frames 3 --scale 5 --fit core --colours trails --theme light \
        --caption Glider --show-generation";
    let cases = [
        (PictureOptions::new(ImageFormat::Png), "", "png"),
        (PictureOptions::new(ImageFormat::Svg), "", "svg"),
        (PictureOptions::new(ImageFormat::Gif), "", "gif"),
        (chosen, words, "gif"),
    ];
    for (options, words, extension) in cases {
        let mut bytes = Vec::new();
        let warnings = glider(&options, &Limits::default()).unwrap().write(&mut bytes).unwrap();
        assert!(bytes == render(&format!("-c bo$2bo$3o! {words}"), extension), "{options:?}");
        assert_eq!(warnings, []);
    }
}

#[test]
fn the_library_refuses_options_that_are_out_of_range() {
    let gif = |change: fn(&mut PictureOptions)| options(ImageFormat::Gif, change);
    let cases = [
        ("frames", options(ImageFormat::Png, |options| options.frames = Some(2))),
        ("frames", gif(|options| options.frames = Some(0))),
        ("frames", gif(|options| options.frames = Some(u64::MAX))),
        ("step", gif(|options| options.step = 0u8.into())),
        ("delay", gif(|options| options.delay = u32::MAX)),
        ("scale", gif(|options| options.scale = Some(0))),
        ("scale", gif(|options| options.scale = Some(usize::MAX))),
        ("caption", gif(|options| options.caption = "x".repeat(501))),
        ("region", gif(|options| options.fit = Fit::Region(Bounds::new(Point::default(), 3, 0)))),
    ];
    for (option, options) in cases {
        let error = glider(&options, &Limits::default()).err();
        assert!(matches!(error, Some(PictureError::Option { name, .. }) if name == option));
    }
}

#[test]
fn the_library_keeps_to_its_limits() {
    let at_scale = |scale| options(ImageFormat::Gif, |options| options.scale = Some(scale));
    let error = glider(&at_scale(16_384), &Limits::default()).err();
    assert!(matches!(error, Some(PictureError::TooLarge { scale: 16_384, .. })));
    let error = glider(&at_scale(1000), &Limits::default().max_memory(20 << 20)).err();
    assert!(matches!(error, Some(PictureError::OutOfMemory { .. })));

    let is_cancelled = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_cancelled);
    let limits = Limits::default().cancel_when(move || flag.load(Ordering::Relaxed));
    let picture = glider(&at_scale(1), &limits).unwrap();
    is_cancelled.store(true, Ordering::Relaxed);
    for error in [picture.write(io::sink()).err(), glider(&at_scale(1), &limits).err()] {
        assert!(
            matches!(error, Some(PictureError::Run(run)) if run.kind() == RunErrorKind::Cancelled)
        );
    }
}

#[test]
fn a_picture_that_is_cancelled_in_the_search_for_its_core_is_an_error() {
    // Only the search asks so often.
    let asked = AtomicUsize::new(0);
    let limits = Limits::default().cancel_when(move || asked.fetch_add(1, Ordering::Relaxed) > 8);
    let error =
        glider(&options(ImageFormat::Png, |options| options.fit = Fit::Core), &limits).err();
    assert!(matches!(error, Some(PictureError::Run(run)) if run.kind() == RunErrorKind::Cancelled));
}

#[test]
fn the_library_tells_of_a_full_writer_and_an_empty_region() {
    let region = Bounds::new(Point::new(50, 50), 4, 4);
    for format in [ImageFormat::Png, ImageFormat::Svg, ImageFormat::Gif] {
        let options = options(format, |options| {
            (options.fit, options.frames) = (Fit::Region(region.clone()), Some(1));
        });
        let picture = || glider(&options, &Limits::default()).unwrap();
        let error = picture().write(&mut [0; 20][..]).err();
        assert!(
            matches!(error, Some(PictureError::Write(e)) if e.kind() == io::ErrorKind::WriteZero)
        );
        let cells = Bounds::new(Point::default(), 3, 3);
        assert_eq!(
            picture().write(io::sink()).unwrap(),
            [PictureWarning::EmptyRegion { region: region.clone(), generation: 0u8.into(), cells }]
        );
    }
}
