// For staff: the list of decisions, and its search.

import { button, field, form, html, when } from "./dom.js";
import { Listing } from "./listing.js";

export async function decisionsView(api, askAbout) {
  const deciders = await api("deciders");
  if (!deciders.length) return html("p", { class: "notice" }, "There is no decider yet. Add one with “whybot add”.");
  const option = (value, text) => html("option", { value }, text);
  const outcome = html("select", { name: "outcome" });
  const decider = html(
    "select",
    { name: "decider", onchange: fillOutcomes },
    deciders.map(({ name }) => option(name, name)),
  );

  function fillOutcomes() {
    const labels = Object.entries(deciders[decider.selectedIndex].outcomes);
    outcome.replaceChildren(option("", "any"), ...labels.map(([name, label]) => option(name, label)));
  }

  const row = (one) => [
    button(one.decision_id, () => askAbout(one.decider, one.decision_id), {
      class: "link",
      "aria-label": `Ask about ${one.decision_id}`,
    }),
    one.subject_id ?? "",
    one.decided_at ? when(one.decided_at) : "",
    one.label + (one.decided_by ? `, by ${one.decided_by}` : ""),
  ];
  const listing = new Listing(["Decision", "Subject", "When", "Result"], "No decision fits.");

  function search() {
    const wanted = Object.fromEntries([...new FormData(filters)].filter(([, value]) => value.trim()));
    listing.show(async (paging) => {
      const { count, decisions } = await api(`decisions?${new URLSearchParams({ ...wanted, ...paging })}`);
      return { count, rows: decisions.map(row) };
    });
  }

  const filters = form(
    { class: "filters", role: "search", onchange: (event) => event.target.name !== "id" && search() },
    search,
    field("Decider", decider),
    field("Decision or subject id", html("input", { name: "id", type: "search" })),
    field("Result", outcome),
    field("From", html("input", { name: "since", type: "date" })),
    field("To", html("input", { name: "until", type: "date" })),
    html("button", { class: "primary" }, "Search"),
  );
  fillOutcomes();
  search();
  return html("div", {}, filters, listing.node);
}
