// What the palette and the Ask menu offer of the conversation.

import { registerCommands } from "../../state/commands";
import { showConversation } from "../../state/panes";
import { focusComposer, runJob } from "../../state/sessions/compose";
import { describeJob, jobs } from "../../state/sessions/jobs";
import { openPass } from "../../state/sessions/pass";
import { busy, compact, stop } from "../../state/sessions/rounds";
import { exportSession, shownSession, showSession } from "../../state/sessions/store";
import { briefView } from "../brief/store";
import { listing } from "./SessionList";

function showThread(): void {
  showConversation();
  listing.value = false;
}

function goToPrompt(): void {
  showThread();
  // A panel that was hidden cannot take the focus until it is drawn.
  requestAnimationFrame(focusComposer);
}

registerCommands([
  { id: "ask.prompt", title: "composer.go", keys: "Mod+L", menu: "ask", run: goToPrompt },
  { id: "ask.stop", title: "composer.stop", menu: "ask", enabled: () => busy.value, run: stop },
  { id: "ask.pass", title: "pass.open", menu: "ask", run: () => openPass() },
  {
    id: "ask.brief",
    title: "brief.open",
    menu: "ask",
    run() {
      showThread();
      briefView.value = "text";
    },
  },
]);

registerCommands(() =>
  jobs.value.map((job) => ({
    id: `job.${job.name}`,
    title: () => (job.own ? `/${job.name}` : describeJob(job)),
    menu: "ask",
    run: () => runJob(job.name),
  })),
);

registerCommands([
  {
    id: "session.new",
    title: "sessions.new",
    keys: "Mod+Shift+N",
    menu: "ask",
    run() {
      goToPrompt();
      return showSession(null);
    },
  },
  {
    id: "session.list",
    title: "sessions.name",
    menu: "ask",
    run() {
      showConversation();
      listing.value = true;
    },
  },
  {
    id: "session.compact",
    title: "slash.compact",
    menu: "ask",
    enabled: () => shownSession.value !== null && !busy.value,
    run() {
      showThread();
      compact();
    },
  },
  {
    id: "session.export",
    title: "sessions.export",
    menu: "ask",
    enabled: () => shownSession.value !== null,
    run: () => shownSession.value !== null && exportSession(shownSession.value),
  },
]);
