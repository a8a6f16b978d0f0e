//! Word and HTML, in and out.

mod back;
mod export;
mod html;
mod import;
mod readers;
