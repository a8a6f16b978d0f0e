//! A session as a Markdown document.

use crate::transcript::{Body, Compaction, SessionId, ToolStatus};
use crate::{Error, Sessions, notes};

impl Sessions {
    pub fn export(&self, session: SessionId, chinese: bool) -> Result<String, Error> {
        let entry = self.list()?.into_iter().find(|entry| entry.id == session);
        let title = entry.ok_or(Error::NoSession { id: session.0 })?.title;
        let mut blocks = vec![format!("# {}", inert(&title))];
        let brief = self.store.brief(session)?;
        if !brief.is_empty() {
            let lines = brief.lines().filter(|line| !line.trim().is_empty());
            blocks.push(if chinese { "## 立意" } else { "## Brief" }.into());
            blocks.push(
                lines.map(|line| format!("- {}", inert(line))).collect::<Vec<_>>().join("\n"),
            );
        }
        for item in self.store.items(session, 1)? {
            let round = item.round;
            match item.body {
                Body::Prompt { text, selection, plan, attachments, .. } => {
                    blocks.push(if chinese {
                        format!("## 第 {round} 轮")
                    } else {
                        format!("## Round {round}")
                    });
                    blocks.extend(selection.as_deref().map(quoted));
                    blocks.push(inert(&(text + &notes::steps(&plan))));
                    blocks.extend(attachments.iter().map(|name| format!("- {}", inert(name))));
                    blocks.push("---".into());
                }
                Body::Thinking { text } | Body::Compaction(Compaction::Summarised { text }) => {
                    blocks.push(quoted(&text))
                }
                Body::Reply { text, revised, .. } => {
                    blocks.push(inert(&text));
                    if let Some(steps) = revised {
                        blocks.push(
                            if chinese {
                                "### 修改后的计划"
                            } else {
                                "### The plan as revised"
                            }
                            .into(),
                        );
                        blocks.push(inert(&notes::steps(&steps)));
                    }
                }
                Body::Tool(tool) if tool.status == ToolStatus::Done => {
                    let colon = if tool.detail.is_empty() { "" } else { ": " };
                    let line = format!("{} {}{colon}{}", tool.name, tool.target, tool.detail);
                    blocks.push(format!("- {}", inert(line.replace('\n', " ").trim())));
                }
                Body::Section { title, text, .. } => {
                    blocks.extend([format!("### {}", inert(&title)), inert(&text)])
                }
                Body::Tool(_)
                | Body::Brief { .. }
                | Body::Compaction(_)
                | Body::Pass { .. }
                | Body::Ending(_) => {}
            }
        }
        blocks.retain(|block| !block.is_empty());
        Ok(blocks.join("\n\n") + "\n")
    }
}

fn quoted(text: &str) -> String {
    inert(text).lines().map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n")
}

/// Keeps emphasis and lists, but no HTML, link or image that a viewer would act on.
fn inert(text: &str) -> String {
    text.trim().replace('\\', "\\\\").replace('<', "\\<").replace('[', "\\[")
}
