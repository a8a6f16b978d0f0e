//! OpenAI's Responses format. A reply's `raw` is its array of output items.

mod request;
mod turn;

pub const FORMAT: super::Format = super::Format {
    path: "responses",
    models_path: "models",
    headers: super::chat::FORMAT.headers,
    body: request::body,
    decoder: || Box::<turn::Turn>::default(),
};
