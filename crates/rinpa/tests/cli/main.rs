//! The `rinpa` command as a process. Nothing here depends on a default's value or on what a preset holds.
#![cfg(feature = "cli")]

mod bad_input;
mod blooms;
mod completions;
mod exports;
mod faults;
mod films;
mod folder;
mod interruptions;
mod models;
mod outputs;
mod pictures;
mod plants;
mod reports;
mod sheets;
mod side_files;
mod time;
mod videos;
mod words;
