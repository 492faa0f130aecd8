// Everything from the server or the person enters the page as text nodes, never as HTML.

const [log, status, suggestions, form, input] = ["log", "status", "suggestions", "ask", "question"].map((id) =>
  document.getElementById(id),
);
const token = new URLSearchParams(location.hash.slice(1)).get("token");
let conversation = null;
let waiting = false;

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

// An answer's text has two marks, **bold** and "- " for a list item; a backslash keeps the next character as it is.
function inline(line) {
  const runs = [""];
  for (const [part] of line.matchAll(/\\.|\*\*|[^\\*]+/g)) {
    if (part === "**") runs.push("");
    else runs[runs.length - 1] += part.replace(/^\\/, "");
  }
  return runs.map((run, place) => (place % 2 ? element("strong", "", run) : run));
}

function blocks(text) {
  const nodes = [];
  for (const line of text.split("\n").filter(Boolean)) {
    if (!line.startsWith("- ")) {
      nodes.push(element("p", "", ...inline(line)));
      continue;
    }
    if (nodes.at(-1)?.tagName !== "UL") nodes.push(element("ul", ""));
    nodes.at(-1).append(element("li", "", ...inline(line.slice(2))));
  }
  return nodes;
}

function show(answer) {
  conversation = answer.conversation;
  const message = element("div", "message answer", ...blocks(answer.text));
  log.append(message);
  suggestions.replaceChildren(
    ...answer.suggestions.map((text) =>
      Object.assign(element("button", "", text), { type: "button", onclick: () => ask(text) }),
    ),
  );
  message.scrollIntoView({ block: "start" });
}

function close(reason) {
  status.textContent = reason;
  suggestions.replaceChildren();
  for (const control of form.elements) control.disabled = true;
}

async function send(path, body) {
  waiting = true;
  status.textContent = "Working it out…";
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    if (response.status === 401 || response.status === 403) {
      close("This link has expired or is not valid. Please ask whoever sent it for a new one.");
      return false;
    }
    if (!response.ok) throw new Error(response.statusText);
    status.textContent = "";
    show(await response.json());
    return true;
  } catch {
    status.textContent = "The assistant cannot answer just now. Please try again in a moment.";
    return false;
  } finally {
    waiting = false;
  }
}

async function ask(text) {
  if (waiting || !text) return;
  const question = element("div", "message question", element("p", "", text));
  log.append(question);
  input.value = "";
  if (!(await send("api/chat", { text, conversation }))) {
    question.remove();
    input.value = text;
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask(input.value.trim());
});
// Pasting another link into the address bar changes only the part after the #, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

if (token) send("api/conversations", {});
else close("This page needs the personal link that you were sent.");
