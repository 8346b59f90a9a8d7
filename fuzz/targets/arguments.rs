//! The arguments of every tool and route. An input is a line of method and path, then the body.
#![no_main]

use pinchline_fuzz::{head_and_body, serve};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some(((method, path), body)) =
        head_and_body(input).and_then(|(head, body)| Some((head.split_once(" /")?, body)))
    {
        serve(method, path, &[], body);
    }
});
