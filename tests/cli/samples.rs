//! Files that releases wrote must open, whole, in every later one. Add samples; never change one.

use crate::support::{Call, at_origin, cells, data, life};

const CELLS: &str = "-4 7, -3 8, -5 9, -4 9, -3 9, 100 -20, 101 -20, 102 -20";

fn sample(name: &str) -> Call {
    life("run").arg(data("samples/0.1.0").join(name))
}

#[test]
fn formats_with_positions_keep_them() {
    for name in ["sample.txt", "sample.rle", "sample-105.lif", "sample-106.lif", "sample.mc"] {
        assert_eq!(sample(name).cells(), cells(CELLS), "{name}");
    }
}

#[test]
fn a_picture_keeps_its_shape() {
    assert_eq!(sample("sample.cells").cells(), at_origin(&cells(CELLS)));
}

#[test]
fn rle_and_macrocell_keep_everything() {
    let expected = std::fs::read_to_string(data("samples/0.1.0/sample.rle")).unwrap();
    for part in ["#N Two objects", "#C A glider and a blinker.", "Gen=100", "B36/S23:T400,300"] {
        assert!(expected.contains(part), "{part}");
        for name in ["sample.rle", "sample.rle.gz", "sample.mc", "sample.mc.gz"] {
            assert!(sample(name).arg("--to=rle").stdout().contains(part), "{name}: {part}");
            assert_eq!(sample(name).cells(), cells(CELLS), "{name}");
        }
    }
}

#[test]
fn names_comments_and_rules_are_kept_where_they_fit() {
    for (name, part) in [
        ("sample.cells", "#N Two objects"),
        ("sample.cells", "A glider and a blinker."),
        ("sample-105.lif", "A glider and a blinker."),
        ("sample-105.lif", "B36/S23"),
    ] {
        assert!(sample(name).arg("--to=rle").stdout().contains(part), "{name}: {part}");
    }
}

#[test]
fn the_empty_pattern_is_empty_in_every_format() {
    for name in
        ["empty.txt", "empty.rle", "empty.cells", "empty-105.lif", "empty-106.lif", "empty.mc"]
    {
        assert_eq!(sample(name).json()["population"], 0, "{name}");
    }
}

#[test]
fn states_marks_and_rule_files_are_kept() {
    for (name, runs) in [
        (
            "states",
            "Pos=-4,7 Gen=100\n#N Five states\nx = 5, y = 3, rule = 345/2/256:K40*,30\nA2B.X2$pA3.yO!",
        ),
        ("marks", "Pos=-4,7\nx = 5, y = 3, rule = LifeHistory\nBA$.BC$AEADF!"),
        ("rule-file", "Pos=-4,7\nx = 3, y = 2, rule = Drift\nAB$2.pE!\n@RULE Drift\n"),
    ] {
        for extension in ["rle", "mc"] {
            let text = life("run --to rle")
                .arg(data(&format!("samples/states/{name}.{extension}")))
                .stdout();
            assert!(text.contains(runs), "{name}.{extension}: {text}");
        }
    }
}
