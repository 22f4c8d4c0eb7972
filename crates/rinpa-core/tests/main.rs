//! One program for all of core's tests, since each would compile and link the same code again.

mod composition;
mod garden;
mod growth;
mod plant;
mod pond;
mod scene;
