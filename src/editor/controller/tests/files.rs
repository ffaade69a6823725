//! Opening and saving.

use std::fs;

use tempfile::TempDir;

use super::*;

/// A folder with these files in it, and the editor on the first.
fn open_among(files: &[(&str, &str)]) -> (TempDir, Controller) {
    let (folder, mut controller) = (TempDir::new().unwrap(), open(EMPTY));
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    controller.input(Input::DroppedFile(folder.path().join(files[0].0)));
    (folder, controller)
}

fn text_in(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// Goes to the start of the suggested name, and deletes it but not its folder.
fn rename(name: &str, old: &str) -> String {
    format!("s{}\x0b{name}", "←".repeat(old.len()))
}

#[test]
fn a_file_over_the_memory_limit_is_not_opened() {
    let (folder, mut controller) = (TempDir::new().unwrap(), open(GLIDER));
    let path = folder.path().join("large.rle");
    fs::write(&path, format!("x = 1, y = 1\no!\n{}", " ".repeat(9 << 20))).unwrap();
    controller.jobs.resources.max_memory = 1 << 20;
    controller.input(Input::DroppedFile(path));
    assert_eq!(*controller.says("over the memory limit").cells(), pattern(GLIDER));
}

#[test]
fn unsaved_edits_and_existing_files_are_asked_about() {
    let (folder, mut controller) = open_among(&[("a.rle", GLIDER), ("work.cells", "precious")]);
    let (folder_name, path) = (folder.path().display(), folder.path().join("work.cells"));
    assert_eq!(controller.keys("e\nqq").exit(), None);
    assert_eq!(controller.keys(&format!("s{}\nn", path.display())).exit(), None);
    assert_eq!(text_in(&folder, "work.cells"), "precious");
    controller.keys(&format!("qs{folder_name}/no/such.rle\n")).says("cannot write");
    assert_eq!(controller.keys(&format!("\x15{}\ny", path.display())).exit(), Some(Exit::Quit));
    assert_eq!(pattern(&text_in(&folder, "work.cells")), *controller.cells());
    assert_eq!(open(GLIDER).keys("e\nqqy").exit(), Some(Exit::Quit));
}

#[test]
fn the_box_knows_the_file_and_asks_again_only_if_another_has_written_it() {
    let (folder, mut controller) = open_among(&[("a.rle", GLIDER)]);
    controller.keys("ns\n").says("exists").keys("yns\n").says("saved");
    assert_eq!(*document(&text_in(&folder, "a.rle")).generation(), 2u8.into());
    let file = fs::File::options().write(true).open(folder.path().join("a.rle")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    controller.keys("s\n").says("exists");
}

#[test]
fn tab_changes_the_extension_with_the_format() {
    let (folder, mut controller) = open_among(&[("a.rle", GLIDER)]);
    let starts =
        [("tab.cells", "."), ("tab.lif", "#Life 1.05"), ("tab.mc", "[M2]"), ("tab.txt", "1 0")];
    for ((name, start), keys) in
        starts.into_iter().zip([&rename("tab.rle\t", "a.rle"), "s\t", "s\t", "s\t"])
    {
        controller.keys(keys).keys("\n");
        assert!(text_in(&folder, name).starts_with(start), "{name}");
    }
    controller.keys(&format!("s\t\t{}\x0brle\n", "←".repeat(5)));
    assert!(text_in(&folder, "tab.rle").contains("x = 3"));
}

#[test]
fn the_box_takes_the_keys_of_a_shell() {
    open(GLIDER).keys("sb.rle⇤a\x05←←←←c").says("> abc.rle").keys("\x15").says("> .rle");
}

#[test]
fn an_edited_pattern_is_saved_without_its_name() {
    let (folder, mut controller) = open_among(&[("a.rle", "#N pulsar\n#O Conway\n#C xp3\n3o!")]);
    controller.keys("ns\ny");
    assert!(text_in(&folder, "a.rle").contains("#N pulsar"));
    let saved = controller.keys("eL\ns\n").says("saved").document().cells.clone();
    let text = text_in(&folder, "a.rle");
    assert!(!text.contains("pulsar") && !text.contains("xp3") && text.contains("Conway"), "{text}");
    assert_eq!(document(&text).cells, saved);
}

#[test]
fn a_save_that_loses_the_rule_does_not_quit_unseen() {
    let (_folder, mut controller) = open_among(&[("a.rle", "x = 3, y = 1, rule = B36/S23\n3o!")]);
    controller.keys("e\nqqs\t").says("cannot hold the rule").keys("\n");
    assert_eq!(controller.says("cannot hold the rule").says("Quit anyway?").exit(), None);
    assert!(controller.unsaved().is_some());
    assert_eq!(controller.keys("y").exit(), Some(Exit::Quit));
}

#[test]
fn neither_an_earlier_generation_nor_a_selection_saves_the_edits() {
    let (folder, mut controller) = open_among(&[("a.rle", GLIDER)]);
    let edited = controller.keys("nneL\n").document().clone();
    controller.keys("rs\ny").select_between((0, 2), (9, 9)).keys("S\n");
    assert_eq!(pattern(&text_in(&folder, "selection.rle")), pattern("0 2, 1 2, 2 2"));
    assert_eq!(controller.rescued(), Some(edited));
}

#[test]
fn files_are_opened_by_completion_and_by_clicks() {
    let files = [
        ("a.rle", GLIDER),
        ("ships/block.rle", "2o$2o!"),
        ("ships/blinker.rle", "3o!"),
        ("bad.rle", "3o?!"),
        ("a.doc", ""),
    ];
    let (_folder, mut controller) = open_among(&files);
    controller
        .keys("o\x05s\t\t")
        .says("ships/bl blinker.rle block.rle")
        .keys("o\t\n")
        .says("population 4 ");
    controller
        .keys("o")
        .input(Input::Choose(0))
        .input(Input::Choose(0))
        .says("../ a.rle bad.rle ships/ a.doc");
    controller
        .input(Input::Choose(2))
        .input(Input::Choose(2))
        .says("bad.rle: line 1")
        .says("population 4 ");
    controller
        .keys("eL\nopulsar\n")
        .says("Open it without saving?")
        .keys("y")
        .says("population 48 ");
}

#[test]
fn starting_afresh_asks_first_keeps_the_rule_and_can_be_undone() {
    let mut controller = open("x = 3, y = 1, rule = B36/S23\n3o!");
    let drawn = controller.keys("neL\nXn").says("population 4 ").document().clone();
    controller.keys("Xy").says("generation 0 population 0 ");
    assert!(controller.says("B36/S23").unsaved().is_none());
    assert_eq!(controller.keys("z").says("generation 1 population 4 ").rescued(), Some(drawn));
    controller.keys("z").says("population 3 ").keys("z").says("nothing to undo");
    assert!(controller.keys("ZZ").says("generation 0 population 0 ").unsaved().is_none());
}

#[test]
fn undoing_an_opening_brings_back_the_file_and_the_generations_of_each_pattern() {
    let late = "#CXRLE Pos=0,0 Gen=7\nx = 3, y = 1\n3o!";
    let (folder, mut controller) = open_among(&[("a.rle", GLIDER), ("late.rle", late)]);
    let fifth = controller.keys("g5\n").document().clone();
    controller.keys("g9\n").input(Input::DroppedFile(folder.path().join("late.rle")));
    controller.keys("nn").says("generation 9 population 3 ").keys("s\ny");
    controller.keys("z").says("generation 9 population 5 ").says("a.rle");
    assert_eq!(*controller.keys("g5\n").document(), fifth);
    controller.keys("s\n").says("a.rle exists").keys("nZ").says("generation 7 population 3 ");
    controller.keys("b").says("the first generation").keys("s\n").says("saved");
    assert_eq!(text_in(&folder, "a.rle"), GLIDER);
}

#[test]
fn a_save_of_another_generation_names_the_edit_that_it_lacks() {
    for (keys, generation) in [("r", 0), ("n", 51)] {
        let (folder, mut controller) = open_among(&[("a.rle", GLIDER)]);
        let warning = format!("edit at generation 50 is not in a file of generation {generation}");
        let drawn = controller.keys("g50\ne\n\x1b").document().clone();
        controller.keys(keys).keys("s").says(&warning).keys("\ny").says(&warning);
        assert_eq!(controller.keys("qs\x07\n").says(&warning).says("Quit anyway?").exit(), None);
        assert_eq!(controller.keys("s\n").exit(), Some(Exit::Quit));
        assert_eq!(document(&text_in(&folder, "a.rle")).cells, drawn.cells);
    }
}

#[test]
fn a_drawing_whose_file_is_replaced_is_unsaved_again() {
    let (_folder, mut controller) = open_among(&[("a.rle", GLIDER)]);
    let drawn = controller.keys("eL\ns\ny").document().clone();
    assert_eq!(controller.rescued(), None);
    assert_eq!(
        controller.keys("nns\n").says("holds generation 0 as edited").keys("y").rescued(),
        Some(drawn)
    );
}

#[test]
fn a_selection_replaces_the_whole_only_after_a_question() {
    let (folder, mut controller) = open_among(&[("a.rle", GLIDER)]);
    controller.keys("eL\ns\ny").select_between((0, 2), (9, 9));
    controller.keys(&format!("S{}\n", folder.path().join("a.rle").display()));
    controller.says("Replace it with the selection at generation 0, population 3?");
    assert!(controller.keys("y").rescued().is_some());
}

#[test]
fn what_floats_is_rescued_as_if_it_were_put_down() {
    for keys in ["aypL", "aVLt", "eL\n/blinker\nJ"] {
        let mut controller = open(GLIDER);
        let rescued = controller.keys(keys).rescued().unwrap();
        assert_eq!(rescued, *controller.keys("\n").document(), "{keys}");
        assert_ne!(*rescued.pattern(), pattern(GLIDER));
    }
    assert_eq!(open("x = 3, y = 1, rule = B3/S23:P6,6\n3o!").keys("aVL").rescued(), None);
    let mut controller = open(GLIDER);
    let edited = controller.keys("nneL\n").document().clone();
    assert_eq!(controller.keys("raVL").rescued(), Some(edited));
}

#[test]
fn the_boxes_show_their_folder() {
    let (folder, mut controller) = open_among(&[("ships/a.rle", GLIDER)]);
    let name = folder.path().file_name().unwrap().to_str().unwrap();
    for key in ["o", "s", "E"] {
        controller.keys(key).says("ships > ").click_on("../").keys("\n");
        controller.says(&format!("{name} > ")).keys("\x1b");
    }
}

#[test]
fn a_second_control_s_just_saves_the_edits() {
    let (folder, mut controller) = open_among(&[("a.rle", GLIDER)]);
    controller.keys("eL\nnn\x13").says("format: rle").keys("\ny").says("generation 0 as edited");
    assert!(controller.unsaved().is_none());
    for keys in ["rJ\n", "rH\n"] {
        let drawn = controller.keys(keys).document().cells.clone();
        controller.keys("n\x13").says("as edited");
        assert_eq!(document(&text_in(&folder, "a.rle")).cells, drawn);
        assert!(controller.unsaved().is_none());
    }
    let file = fs::File::options().write(true).open(folder.path().join("a.rle")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    controller.keys("\x13").says("exists");
}

#[test]
fn control_s_asks_before_it_replaces_one_generation_with_another() {
    // What comes before the first save, and after it.
    let cases = [
        ("\x13\ny", "nn", "holds generation 0. Replace it with generation 2"),
        ("eL\n\x13\ny", "nnJ\n", "holds generation 0 as edited"),
        ("eL\n\x13\ny", "nnRHighLife\n", "holds generation 0 as edited"),
        ("eL\nnns\ny", "", "holds generation 2. Replace it with generation 0 as edited"),
    ];
    for (first, then, question) in cases {
        let (folder, mut controller) = open_among(&[("a.rle", GLIDER)]);
        controller.keys(first);
        let saved = text_in(&folder, "a.rle");
        controller.keys(then).keys("\x13").says(question).keys("n");
        assert_eq!(text_in(&folder, "a.rle"), saved);
        controller.keys("\x13y").says("a.rle: generation");
        assert_ne!(text_in(&folder, "a.rle"), saved);
    }
}

#[test]
fn a_new_rule_is_saved_with_any_later_generation() {
    let (folder, mut controller) = open_among(&[("a.rle", GLIDER)]);
    controller.keys("nRHighLife\nrs").says("generation 0 as shown").says("generation 1 as edited");
    assert!(!controller.keys("\x1bnnns").says("generation 3, pop").said().contains("edit"));
    for keys in ["\ny", "r\x13y"] {
        assert!(controller.keys(keys).unsaved().is_none());
        assert!(text_in(&folder, "a.rle").contains("B36/S23"));
    }
}

#[test]
fn a_picture_is_saved_in_each_format_and_replaces_nothing_unasked() {
    let (folder, mut controller) = open_among(&[("a.rle", GLIDER), ("a.gif", "precious")]);
    controller.keys("E\t\n").says("a.gif exists").keys("n");
    assert_eq!(text_in(&folder, "a.gif"), "precious");
    let cases =
        [("E\t\ny", "a.gif", "GIF89a"), ("E\t\t\n", "a.svg", "<svg"), ("E\n", "a.png", "PNG")];
    for (keys, name, mark) in cases {
        controller.keys(keys).says("saved");
        assert!(
            String::from_utf8_lossy(&fs::read(folder.path().join(name)).unwrap()).contains(mark)
        );
    }
    controller.keys("Ea.jpg\n").says("end the name in .png");
}

#[test]
fn a_picture_that_may_not_be_what_was_wanted_says_what_to_do() {
    let gun = crate::format::library::find("gosper").unwrap().text();
    let (_folder, mut controller) = open_among(&[("a.txt", &gun)]);
    controller.keys("nE\t\n").says("a gun does if you select it");
    let said = controller.select_between((2, 1), (45, 25)).keys("E\t\ny").said();
    let (_, generation) = said.split_once("it would from generation ").expect(&said);
    let generation = generation.split(' ').next().unwrap();
    assert!(
        !controller.keys(&format!("g{generation}\nE\t\ny")).says("saved").said().contains("but")
    );

    let (_folder, mut controller) = open_among(&[("far.txt", "0 0, 9000 9000")]);
    controller.keys("E\n").says("select the part to show");
    let (_folder, mut controller) = open_among(&[("a.rle", GLIDER)]);
    controller.select_between((5, 5), (7, 7)).keys("E\n").says("the selection holds no cells");
}

#[test]
fn a_name_that_a_box_cannot_take_leads_to_what_was_meant() {
    open(GLIDER).keys("oglidr\n").says("did you mean glider?");
    open(GLIDER).keys("sa.png\n").says("for a picture, press Esc and then E");
}
