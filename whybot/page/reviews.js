// For staff: the review queue, and one review with the form that closes it.

import { answerView, questionView } from "./answer.js";
import { button, field, form, html, when } from "./dom.js";
import { Listing } from "./listing.js";

const OUTCOMES = { stands: "The decision stands", changed: "The decision is changed" };

export function reviewsView(api, askAbout) {
  const node = html("div");
  const listing = new Listing(["Review", "Opened", "What was said"], "There are none.");
  const state = html(
    "select",
    { onchange: list },
    ["open", "closed"].map((value) => html("option", {}, value)),
  );

  const row = (review) => [
    button(`${review.decider} ${review.decision}`, () => open(review.id), { class: "link" }),
    when(review.opened_at),
    html("span", { class: "clamped" }, review.is_withdrawn ? "Asks to withdraw." : (review.objections[0]?.words ?? "")),
  ];

  function list() {
    if (!state.isConnected) node.replaceChildren(html("div", { class: "filters" }, field("Show", state)), listing.node);
    listing.show(async (paging) => {
      const reviews = await api(`reviews?${new URLSearchParams({ state: state.value, ...paging })}`);
      return { rows: reviews.map(row) };
    });
  }

  async function open(id) {
    try {
      const review = await api(`reviews/${id}`);
      const heading = html("h2", { tabindex: -1 }, `Review of ${review.decider} ${review.decision}`);
      const turns = review.turns.flatMap(({ question, answer }) => [
        question && questionView(question, "Asker"),
        answer && answerView(answer),
      ]);
      node.replaceChildren(
        heading,
        html(
          "div",
          { class: "suggestions" },
          button("Back to the queue", () => (list(), state.focus())),
          button("Ask about it", () => askAbout(review.decider, review.decision)),
        ),
        ...review.objections.map(objection),
        html("details", { class: "said" }, html("summary", {}, "The conversation"), turns),
        review.closed_at ? ending(review) : closing(review),
      );
      heading.focus();
    } catch (failure) {
      listing.status.textContent = failure.message;
    }
  }

  function closing(review) {
    const problem = html("p", { role: "alert", class: "status" });
    const choice = ([value, text]) =>
      html("label", {}, html("input", { type: "radio", name: "outcome", value, required: true }), " ", text);
    const submit = (filled) =>
      api(`reviews/${review.id}/close`, Object.fromEntries(new FormData(filled))).then(
        () => open(review.id),
        (failure) => (problem.textContent = failure.message),
      );
    return form(
      { class: "closing" },
      submit,
      html("fieldset", {}, html("legend", {}, "Outcome"), Object.entries(OUTCOMES).map(choice)),
      field("Note, which the subject will see", html("textarea", { name: "note", rows: 3, maxlength: 2000 })),
      problem,
      html("button", { class: "primary" }, "Close the review"),
    );
  }

  list();
  return node;
}

const objection = (one) =>
  html(
    "blockquote",
    {},
    html("p", { class: "status" }, `${one.by_subject ? "The subject" : "Staff"}, ${when(one.made_at)}`),
    html("p", {}, one.words),
    one.withdraws ? html("p", {}, html("strong", {}, "Asks to withdraw the objection.")) : [],
    one.corrections.map(({ text }) => html("p", {}, html("strong", {}, "Asks to correct "), text)),
  );

const ending = (review) =>
  html(
    "p",
    { class: "closed" },
    html("strong", {}, `Closed ${when(review.closed_at)}. ${OUTCOMES[review.outcome]}. `),
    review.note,
  );
