//! Lists `patterns/` for the compiler, so that adding a built-in pattern means adding one file.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=patterns");
    // The tests of the stack need to know.
    println!("cargo::rustc-env=OPT_LEVEL={}", env::var("OPT_LEVEL")?);
    let mut files = Vec::new();
    for entry in fs::read_dir("patterns")? {
        if let Some((key, ending @ ("txt" | "rle"))) =
            entry?.file_name().to_str().and_then(|name| name.rsplit_once('.'))
        {
            files.push((key.to_owned(), format!("/patterns/{key}.{ending}")));
        }
    }
    files.sort();
    let entry = |(key, path): &(String, String)| {
        format!("({key:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")
    };
    let list = format!("&[{}]", files.iter().map(entry).collect::<String>());
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("patterns.rs"), list)?)
}
