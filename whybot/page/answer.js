// An answer's text has two marks, **bold** and "- " for a list item; a backslash keeps the next character as it is.

import { picture } from "./charts.js";
import { html } from "./dom.js";

function runs(line) {
  const found = [""];
  for (const [part] of line.matchAll(/\\.|\*\*|[^\\*]+/g)) {
    if (part === "**") found.push("");
    else found[found.length - 1] += part.replace(/^\\/, "");
  }
  return found;
}

const inline = (line) => runs(line).map((run, place) => (place % 2 ? html("strong", {}, run) : run));

function paragraphs(text) {
  const nodes = [];
  for (const line of text.split("\n").filter(Boolean)) {
    if (!line.startsWith("- ")) {
      nodes.push(html("p", {}, inline(line)));
      continue;
    }
    if (nodes.at(-1)?.tagName !== "UL") nodes.push(html("ul"));
    nodes.at(-1).append(html("li", {}, inline(line.slice(2))));
  }
  return nodes;
}

const speaker = (name) => html("span", { class: "unseen" }, `${name}: `);

export const questionView = (text, asker = "You") =>
  html("div", { class: "message question" }, speaker(asker), html("p", {}, text));

export const answerView = (answer) =>
  html(
    "div",
    { class: "message answer" },
    speaker("Assistant"),
    paragraphs(answer.text),
    answer.chart && picture(answer.chart),
  );

export const plainText = (text) => runs(text).join("");
