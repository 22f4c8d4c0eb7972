//! Installs what a task lacks, saying so first. Where it cannot, it names what to install and carries on.

pub mod node;
pub mod python;
pub mod rust;
pub mod system;
