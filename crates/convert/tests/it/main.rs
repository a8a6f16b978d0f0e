//! Word and HTML, in and out.

mod html;
