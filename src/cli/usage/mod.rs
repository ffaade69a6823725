//! The command line as people type it. clap reads it. Before that, typos that can only mean one
//! thing are mended; after it, common mistakes are explained and options without effect are named.

mod idle;
mod line;
mod mistakes;
pub(super) mod synonyms;

pub(super) use line::CommandLine;
