//! The whole arena through its HTTP interface, on a simulated clock: minutes of play in milliseconds.
#![allow(
    clippy::indexing_slicing,
    clippy::panic,
    clippy::unwrap_used,
    reason = "a panic fails the test"
)]

mod accounts;
mod brackets;
mod check;
mod contests;
mod cost;
mod credentials;
mod dodging;
mod explanations;
mod exports;
mod faults;
mod fights;
mod finding;
mod fixtures;
mod following;
mod guidance;
mod health;
mod hiding;
mod hosting;
mod judging;
mod lean;
mod limits;
mod lobby;
mod logs;
mod loops;
mod mistakes;
mod names;
mod operator;
mod outages;
mod own_match;
mod picks;
mod ratings;
mod repeats;
mod rooms;
mod secrecy;
mod sessions;
mod slurs;
mod support;
mod trips;
mod untimed;
mod waiting;
