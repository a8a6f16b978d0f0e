//! The engine, driven through its protocol against the scripted model.

mod failures;
mod limits;
mod planning;
mod providers;
mod reviewing;
mod rounds;
mod runaways;
mod sessions;
mod spending;
mod stopping;
mod tools;

use burnish_tests::Api;

const FORMATS: [Api; 3] = [Api::Anthropic, Api::OpenaiChat, Api::OpenaiResponses];

const ESSAY: &str = "# Tides\n\nThe boats come in.\n\nNobody wears a watch.\n\n\
    The fleet has actually shrunk. Two boats are in the ownership of one man.\n";
