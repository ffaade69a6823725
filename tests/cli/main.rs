//! Tests of the real binary, as people and scripts use it.

mod answers;
mod api;
mod corpus;
#[cfg(unix)]
mod explorer;
mod game;
#[cfg(unix)]
mod game_in_terminal;
mod golly;
mod identify;
mod inputs;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod mishaps;
mod parts;
mod patterns;
mod plot;
#[cfg(unix)]
mod prompt;
mod react;
mod reading;
#[cfg(unix)]
mod readme;
#[cfg(unix)]
mod recipes;
mod render;
mod rules;
mod run;
mod samples;
#[cfg(target_os = "linux")]
mod saving;
mod search;
mod solve;
mod stack;
mod states;
mod support;
mod usage;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod workbench;
