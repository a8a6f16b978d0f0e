//! Asks axe-core what would keep someone from using the screen that is shown.

use std::fs;

use super::Window;

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/node_modules/axe-core/axe.min.js");

const AUDIT: &str = "return (async () => {
    const root = document.documentElement.dataset;
    const [before, found] = [root.theme, []];
    for (root.theme of ['light', 'dark']) {
        const options = { preload: false, resultTypes: ['violations'] };
        for (const { id, impact, nodes } of (await axe.run(options)).violations) {
            if (impact !== 'serious' && impact !== 'critical') continue;
            for (const { target, failureSummary } of nodes)
                found.push(`${root.theme} theme, ${id} at ${target}: ${failureSummary}`);
        }
    }
    root.theme = before;
    return found;
})()";

impl Window {
    /// What is serious or critical, in either theme.
    pub async fn barriers(&self) -> Vec<String> {
        if self.run("return 'axe' in window").await == false {
            self.run(&fs::read_to_string(AXE).expect("scripts/test installs axe-core")).await;
        }
        serde_json::from_value(self.run(AUDIT).await).expect("a list of findings")
    }
}
