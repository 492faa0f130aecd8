// Finds the credential, and shows what it is for.

import { connect } from "./api.js";
import { Chat } from "./chat.js";
import { button, field, form, html, kept } from "./dom.js";

const [main, tools] = [document.querySelector("main"), document.getElementById("tools")];
const isEmbedded = new URLSearchParams(location.search).has("embedded") && parent !== self;
const close = () => parent.postMessage("close", "*");
const closer = isEmbedded ? [button("Close", close)] : [];
let current = null;

function say(message, ...more) {
  current = null;
  tools.replaceChildren(...closer);
  main.replaceChildren(html("div", { class: "notice" }, html("p", { role: "alert" }, message), ...more));
}

function signIn(message) {
  const key = html("input", { type: "password", autocomplete: "off", required: true });
  const asking = form(
    { class: "filters" },
    () => start(key.value.trim()),
    field("Staff key", key),
    html("button", { class: "primary" }, "Sign in"),
  );
  kept.set("token", null);
  say(message, asking);
}

function expired(token) {
  if (current?.token !== token) return;
  if (isEmbedded) say("This chat has expired. Reload the page to go on.");
  else if (token.startsWith("wb_subject") || !token.startsWith("wb_"))
    say("This link has expired or is not valid. Please ask whoever sent it for a new one.");
  else signIn("That is not a staff key that still works.");
}

async function start(token) {
  const api = connect(token, () => expired(token));
  const session = (current = { token });
  main.replaceChildren();
  let me;
  try {
    me = await api("me");
  } catch (failure) {
    if (current === session)
      say(
        failure.message,
        button("Try again", () => start(token)),
      );
    return;
  }
  if (current !== session) return;
  const isStaff = me.role === "staff";
  const chat = (session.chat = new Chat(api, isStaff));
  const extra = [...closer];
  let view = chat.node;
  if (isStaff && !isEmbedded) {
    // A key opens every decision, so it does not stay in the address bar.
    if (kept.set("token", token)) history.replaceState(null, "", location.pathname);
    extra.push(button("Sign out", () => signIn("You are signed out.")));
    view = (await import("./desk.js")).deskView(api, chat);
  }
  const download = button("Download", () => chat.download(), { "aria-label": "Download the conversation" });
  tools.replaceChildren(download, ...extra);
  main.replaceChildren(view);
  if (isEmbedded) chat.input.focus();
  if (isStaff) chat.open(kept.get("conversation"));
  else chat.open(me.conversation, { decider: me.decider, decision: me.decision });
}

if (isEmbedded) {
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    document.documentElement.style.colorScheme = ["light", "dark"].includes(data.theme) ? data.theme : "";
    if (!data.token) say("This chat is not set up: it was given no token.");
    else if (data.token !== current?.token) start(data.token);
    else current.chat?.input.focus();
  });
  addEventListener("keydown", (event) => event.key === "Escape" && close());
  parent.postMessage("ready", "*");
} else {
  // Pasting another link into the address bar changes only the part after the #, which loads nothing by itself.
  addEventListener("hashchange", () => location.reload());
  const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? kept.get("token");
  if (token) start(token);
  else signIn("To ask about a decision, open the personal link that you were sent.");
}
