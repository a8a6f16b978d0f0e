//! Which list of the new text is which of the old. Word counts items itself, so a list that goes
//! on must keep its identity.

use std::collections::{HashMap, HashSet};

use crate::flow::{Container, Flow};

#[derive(Default)]
pub(super) struct SameLists {
    old_by_new: HashMap<u32, u32>,
    taken: HashSet<u32>,
}

impl SameLists {
    /// Gives the new flow's lists and tables ids that the old does not use, and each item the
    /// number at which its list starts, since only that is a property of its paragraph.
    pub fn prepare(old: &mut Flow, new: &mut Flow) {
        let used = containers(old).filter_map(id).map(|id| *id).max().unwrap_or(0);
        containers(new).filter_map(id).for_each(|id| *id += used);
        let mut starts = HashMap::new();
        for container in containers(old).chain(containers(new)) {
            if let Container::Item(item) = container {
                item.number = *starts.entry(item.list).or_insert(item.number);
            }
        }
    }

    /// Whether a paragraph that both texts hold stands in the same containers. The first such
    /// paragraph in a list settles which list that is.
    pub fn same_place(&mut self, old: &[Container], new: &[Container]) -> bool {
        old.len() == new.len()
            && old.iter().zip(new).all(|pair| match pair {
                (Container::Item(old), Container::Item(new)) if old.number == new.number => {
                    if !self.old_by_new.contains_key(&new.list) && self.taken.insert(old.list) {
                        self.old_by_new.insert(new.list, old.list);
                    }
                    self.old_by_new.get(&new.list) == Some(&old.list) && old.opens == new.opens
                }
                (old, new) => old == new,
            })
    }

    pub fn unite(&self, flow: &mut Flow) {
        for id in containers(flow).filter_map(id) {
            *id = self.old_by_new.get(id).copied().unwrap_or(*id);
        }
    }
}

fn containers(flow: &mut Flow) -> impl Iterator<Item = &mut Container> {
    flow.all_paragraphs_mut().flat_map(|paragraph| {
        let before = paragraph.reshaped.iter_mut().flat_map(|before| &mut before.within);
        paragraph.within.iter_mut().chain(before)
    })
}

fn id(container: &mut Container) -> Option<&mut u32> {
    match container {
        Container::Item(item) => Some(&mut item.list),
        Container::Cell(cell) => Some(&mut cell.table),
        Container::Quote => None,
    }
}
