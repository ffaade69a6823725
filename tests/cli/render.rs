//! `life render`: pictures are decoded and compared with the cells.

use std::fs;
use std::io::Cursor;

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

    // Each run of cells is `Mx yhNv1h-Nz`.
    let path = svg.split_once("fill=\"#8ff5cf\" d=\"M").unwrap().1.split('"').next().unwrap();
    let runs = path.split('M').flat_map(|run| {
        let numbers = run.split([' ', 'h', 'v']).take(3).map(|word| word.parse().unwrap());
        let [x, y, length]: [i64; 3] = Vec::from_iter(numbers).try_into().unwrap();
        (x..x + length).map(move |x| (x, y))
    });
    assert_eq!(at_origin(&runs.collect()), cells("1 0, 2 1, 0 2, 1 2, 2 2"));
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
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
