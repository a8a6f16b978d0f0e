//! OpenAI-style Chat Completions. A reply's `raw` is its assistant message.

mod calls;
mod request;
mod turn;

pub const FORMAT: super::Format = super::Format {
    path: "chat/completions",
    models_path: "models",
    headers: request::headers,
    body: request::body,
    decoder: || Box::<turn::Turn>::default(),
};
