// The three pictures. Each says in words, or by shape and place, whatever it says by colour.

import { html, svg } from "./dom.js";

const PUSHES = { 1: ["for", "▲"], 0: ["level", "●"], [-1]: ["against", "▼"] };
const percent = (share) => `${100 * share}%`;

// From the axis in the middle, to the right for a positive share of its side.
function track(share, look) {
  const style = { width: percent(Math.abs(share) / 2), [share > 0 ? "left" : "right"]: "50%" };
  return html("span", { class: "track split" }, html("span", { class: `fill ${look}`, style }));
}

function bar(one, scale) {
  const [look, sign] = PUSHES[one.push];
  const parts = [
    html("span", { class: "name" }, one.label),
    // An answer that an earlier release stored has no contributions, and its title speaks of importance.
    track((one.contribution ?? one.importance * (one.push || 1)) / scale, look),
    html(
      "span",
      { class: "words" },
      html("span", { class: `sign ${look}`, "aria-hidden": "true" }, sign),
      " ",
      one.words,
    ),
  ];
  if (!one.members.length) return html("div", { class: "bar" }, parts);
  const members = one.members.map((member) => bar(member, scale));
  return html("details", {}, html("summary", { class: "bar" }, parts), html("div", { class: "members" }, members));
}

function bars(chart) {
  const [features, concepts] = [chart.bars, chart.concepts].map((group) => group.map((one) => bar(one, chart.scale)));
  const sides = chart.sides && between(`← ${chart.sides[0]}`, `${chart.sides[1]} →`);
  return [sides, ...features, concepts.length > 0 && html("p", { class: "title" }, chart.concepts_title), ...concepts];
}

function contrast(chart) {
  const reach = Math.max(...chart.leads.map((one) => Math.abs(one.lead)));
  const rows = chart.leads.map(({ label, lead }) => {
    const [look] = PUSHES[lead > 0 ? chart.push : -chart.push];
    return html("div", { class: "bar" }, html("span", { class: "name" }, label), track(lead / reach, look));
  });
  return drawing(chart, between(`← ${chart.foil}`, `${chart.fact} →`), rows);
}

// Shapes are drawn in percentages and labels are HTML, so that text keeps its size at any width.
function curve(chart) {
  const [bottom, top] = chart.ends;
  const height = (y) => (y - bottom.y) / (top.y - bottom.y || 1);
  const key = html(
    "ul",
    { class: "key" },
    (chart.legend ?? []).map((name, place) =>
      html(
        "li",
        {},
        html("span", { class: `sign ${place ? "level" : "for"}` }, (chart.is_category ? "●○" : "━┈")[place]),
        " ",
        name,
      ),
    ),
    html("li", {}, html("span", { class: "sign against" }, "◆"), " ", chart.own_level.label),
    chart.cutoffs.map((one) => html("li", {}, html("span", { class: "dashes" }), " ", one.label)),
  );
  return drawing(chart, chart.is_category ? levels(chart, height) : line(chart, height), key);
}

function line(chart, height) {
  const [first, last] = [chart.points[0], chart.points.at(-1)];
  const across = (x) => (x - first.x) / (last.x - first.x);
  const path = (points) => points.map(({ x, y }) => `${across(x)},${1 - height(y)}`).join(" ");
  const at = (y) => ({ bottom: percent(height(y)) });
  const own = chart.points[chart.own];
  const plot = html(
    "div",
    { class: "plot" },
    svg(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
      svg("polyline", { points: path(chart.average), class: "average" }),
      svg("polyline", { points: path(chart.points) }),
    ),
    chart.cutoffs.map((one) => html("span", { class: "cutoff", style: at(one.y) })),
    html("span", { class: "own", style: { ...at(chart.own_level.y), left: own ? percent(across(own.x)) : "100%" } }),
  );
  const ticks = html(
    "div",
    { class: "ticks" },
    chart.ends.map((end) => html("span", {}, end.label)),
  );
  return html("div", { class: "axes" }, ticks, plot, html("span"), between(first.label, last.label));
}

function levels(chart, height) {
  const rows = chart.points.map((point, place) => {
    const marks = chart.cutoffs.map((one) =>
      html("span", { class: "cutoff", style: { left: percent(height(one.y)) } }),
    );
    const means = chart.average
      .filter(({ x }) => x === point.x)
      .map(({ y }) => html("span", { class: "dot average", style: { left: percent(height(y)) } }));
    const dot = html("span", { class: place === chart.own ? "own" : "dot", style: { left: percent(height(point.y)) } });
    return html(
      "div",
      { class: "bar" },
      html("span", { class: "name" }, point.label),
      html("span", { class: "track" }, marks, means, dot),
    );
  });
  return html("div", { class: "levels" }, rows, between(...chart.ends.map((end) => end.label)));
}

const between = (left, right) => html("div", { class: "between" }, html("span", {}, left), html("span", {}, right));

const drawing = (chart, ...parts) => html("div", { role: "img", "aria-label": chart.summary }, ...parts);

export function picture(chart) {
  const draw = { bars, contrast, curve }[chart.type];
  return html("figure", { class: chart.type }, html("figcaption", { class: "title" }, chart.title), draw(chart));
}
