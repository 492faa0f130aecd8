// The staff page: decisions and reviews, beside the chat.

import { decisionsView } from "./decisions.js";
import { button, html } from "./dom.js";
import { reviewsView } from "./reviews.js";

export function deskView(api, chat) {
  const panel = html("section", { class: "panel" });
  const views = { Decisions: decisionsView, Reviews: reviewsView };
  const tabs = [...Object.keys(views), "Chat"].map((name) => button(name, () => show(name), { class: "tab" }));
  const node = html("div", { class: "desk" }, html("nav", { "aria-label": "Staff" }, tabs), panel, chat.node);
  let shown = null;

  // On a narrow screen the chat is a tab of its own; on a wide one it is always there.
  async function show(name) {
    node.dataset.tab = name;
    for (const tab of tabs) tab.ariaCurrent = String(tab.textContent === name);
    if (name === "Chat") return;
    shown = panel.ariaLabel = name;
    const view = await Promise.resolve(views[name](api, askAbout)).catch((failure) =>
      html("p", { role: "alert" }, failure.message),
    );
    if (shown === name) panel.replaceChildren(view);
  }

  function askAbout(decider, decision) {
    if (!chat.node.offsetParent) show("Chat");
    chat.open(null, { decider, decision });
    chat.input.focus();
  }

  show("Decisions");
  return node;
}
