//! Makes one provider's calls acceptable to another.

use std::collections::{HashMap, HashSet};

use crate::{Reply, ToolCall, ToolResult};

/// OpenAI takes ids of 40 characters. This leaves room for a suffix.
const ID_CHARS: usize = 32;
const NAME_CHARS: usize = 64;

/// Some providers repeat ids from turn to turn, or make them long or put dots in them, and others
/// refuse all three. An id depends only on the history before it, so requests keep their prefix.
#[derive(Default)]
pub struct CallIds<'a> {
    taken: HashSet<String>,
    /// For the latest reply only.
    renamed: HashMap<&'a str, String>,
}

impl<'a> CallIds<'a> {
    /// Notes a reply that is replayed as it came.
    pub fn keep(&mut self, reply: &Reply) {
        self.renamed.clear();
        self.taken.extend(reply.calls().map(|call| call.id.clone()));
    }

    /// The call, with an id and a name that every provider takes.
    pub fn adopt(&mut self, call: &'a ToolCall) -> ToolCall {
        let stem = identifier(&call.id, ID_CHARS);
        let (mut id, mut suffix) = (stem.clone(), self.taken.len());
        while id.is_empty() || !self.taken.insert(id.clone()) {
            id = format!("{stem}_{suffix}");
            suffix += 1;
        }
        self.renamed.insert(&call.id, id.clone());
        ToolCall { id, name: identifier(&call.name, NAME_CHARS), arguments: call.arguments.clone() }
    }

    /// The id that a result of the latest reply answers.
    pub fn answered_by<'b>(&'b self, result: &'b ToolResult) -> &'b str {
        self.renamed.get(result.call_id.as_str()).unwrap_or(&result.call_id)
    }
}

fn identifier(text: &str, most: usize) -> String {
    let tame = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    text.chars().take(most).map(tame).collect()
}
