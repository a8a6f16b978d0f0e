//! The page's types are generated from the protocol and committed.

use std::collections::BTreeMap;
use std::path::Path;

use burnish_engine::Problem;
use burnish_engine::exchange::{FORMATS, Format};
use burnish_engine::protocol::{Event, Reply, Request};
use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
        if self.0.insert(T::ident(&config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

fn export_formats() -> String {
    let entry = |format: &Format| {
        format!("  \"{}\": {{ tracksChanges: {} }},\n", format.ending(), format.tracks_changes)
    };
    format!(
        "export const EXPORT_FORMATS = {{\n{}}};\n",
        String::from_iter(FORMATS.iter().map(entry))
    )
}

#[test]
fn the_pages_types_match_the_protocol() {
    let mut found = Declarations::default();
    found.visit::<Request>();
    found.visit::<Reply>();
    found.visit::<Event>();
    found.visit::<Problem>();
    let declarations: Vec<String> = found.0.into_values().chain([export_formats()]).collect();
    let fresh = format!(
        "// Generated from the engine's protocol by `cargo test -p burnish-engine`.\n\n{}",
        declarations.join("\n")
    );

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/src/engine/protocol.ts");
    if std::fs::read_to_string(&path).ok().as_ref() != Some(&fresh) {
        std::fs::write(&path, fresh).unwrap();
        panic!("{} was out of date and has been rewritten; commit it", path.display());
    }
}
