//! Lists `patterns/` for the compiler, so that adding a built-in pattern means adding one file.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=patterns");
    let mut keys = Vec::new();
    for entry in fs::read_dir("patterns")? {
        keys.extend(
            entry?
                .file_name()
                .to_str()
                .and_then(|name| name.strip_suffix(".txt"))
                .map(str::to_owned),
        );
    }
    keys.sort();
    let entry = |key: &String| {
        format!(
            "BuiltIn {{ key: {key:?}, text: include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/patterns/\", {key:?}, \".txt\")) }},"
        )
    };
    let list = format!("&[{}]", keys.iter().map(entry).collect::<String>());
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("patterns.rs"), list)?)
}
