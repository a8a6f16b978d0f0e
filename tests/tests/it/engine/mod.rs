//! The engine, driven through its protocol against the scripted model.

mod limits;
mod planning;
mod rounds;
mod sessions;
mod stopping;
mod tools;

use burnish_tests::Api;

const FORMATS: [Api; 2] = [Api::Anthropic, Api::OpenaiChat];

const ESSAY: &str = "# Tides\n\nThe boats come in.\n\nNobody wears a watch.\n\n\
    The fleet has actually shrunk. Two boats are in the ownership of one man.\n";
