//! Anthropic's Messages format. A reply's `raw` is its array of content blocks.

mod request;
mod turn;

pub const FORMAT: super::Format = super::Format {
    path: "v1/messages",
    models_path: "v1/models?limit=1000",
    headers: request::headers,
    body: request::body,
    decoder: || Box::<turn::Turn>::default(),
};
