// One conversation: the component that the bubble, a subject's link and the staff page all show.

import { answerView, plainText, questionView } from "./answer.js";
import { newRequest } from "./api.js";
import { button, form, html, kept, when } from "./dom.js";

const LONGEST_MESSAGE = 2000;

export class Chat {
  #api;
  #isStaff;
  #topic = {};
  #next = null;
  #conversation = null;
  #turns = [];
  #isBusy = false;
  #unanswered = null;

  constructor(api, isStaff) {
    this.#api = api;
    this.#isStaff = isStaff;
    this.log = html("div", { role: "log", "aria-label": "Conversation" });
    this.status = html("div", { role: "status", class: "status" });
    this.suggestions = html("div", { role: "group", "aria-label": "Suggested questions", class: "suggestions" });
    this.input = html("input", {
      "aria-label": "Your question",
      placeholder: "Ask in your own words",
      autocomplete: "off",
    });
    this.scroller = html(
      "div",
      { class: "scroller", tabindex: 0, role: "region", "aria-label": "Messages" },
      this.log,
      this.status,
      this.suggestions,
    );
    const asking = form(
      { class: "ask" },
      () => this.#submit(),
      this.input,
      html("button", { class: "primary" }, "Ask"),
    );
    this.node = html("div", { class: "chat" }, this.scroller, asking);
  }

  // Takes up `conversation` where it was left, or else starts one about `topic`.
  async open(conversation, topic = {}) {
    if (this.#isBusy) return void (this.#next = () => this.open(conversation, topic));
    const request = newRequest();
    // Should the greeting fail, a question that is typed is still about this topic.
    [this.#conversation, this.#topic] = [null, topic];
    await this.#attempt(async () => {
      const said = conversation ? await this.#api(`conversations/${conversation}`).catch(unlessMissing) : [];
      const turns = said.filter((turn) => turn.answer);
      if (!turns.length)
        turns.push({ asked_at: Date.now(), answer: await this.#api("conversations", { ...topic, request }) });
      const id = turns[0].answer.conversation ?? conversation;
      this.#restart(id, [...turns, ...(await this.#news(id, turns, topic))]);
      // A question that was under way when the page was reloaded is taken up, and not asked anew.
      const pending = JSON.parse(kept.get("pending"));
      if (pending?.conversation === id && pending.after === turns.length)
        this.#next ??= () => this.ask(pending.text, pending.request);
    });
  }

  // An amendment, or a review that has been closed, is what a subject comes back for.
  async #news(conversation, turns, topic) {
    if (this.#isStaff) return [];
    const news = [];
    const greet = async ({ decider, decision }, what) => {
      const request = `${what}-${conversation}`;
      news.push({
        asked_at: Date.now(),
        answer: await this.#api("conversations", { conversation, decider, decision, request }),
      });
    };
    const isOf = ({ decision, facts }, id) =>
      decision === id || facts.decision?.course?.steps.some((step) => step.decision_id === id);
    const wasTold = (review) =>
      [...turns, ...news].some(
        ({ answer }) =>
          answer.kind === "greet" &&
          isOf(answer, review.decision) &&
          new Date(answer.facts.decision?.review?.closed_at) >= new Date(review.closed_at),
      );
    if (topic.decision && !turns.some(({ answer }) => answer.decision === topic.decision))
      await greet(topic, `amended-${turns.length}`);
    for (const review of await this.#api("reviews?state=closed"))
      if (!wasTold(review)) await greet(review, `review-${review.id}`);
    return news;
  }

  // Typing a question again that got no answer is a retry too.
  ask(text, request = this.#unanswered?.text === text ? this.#unanswered.request : newRequest()) {
    if (this.#isBusy) return;
    const conversation = this.#conversation;
    this.#unanswered?.node.remove();
    const node = questionView(text);
    this.#unanswered = { text, request, node };
    kept.set("pending", JSON.stringify({ text, request, conversation, after: this.#turns.length }));
    this.log.append(node);
    this.#attempt(async () => {
      const answer = await this.#api("chat", { text, request, ...(conversation ? { conversation } : this.#topic) });
      kept.set("pending", null);
      this.#unanswered = null;
      this.#conversation = answer.conversation;
      this.#turns.push({ question: text, asked_at: Date.now(), answer });
      this.log.append(answerView(answer));
      this.#offer(answer, node);
    });
  }

  download() {
    const lines = this.#turns.flatMap(({ question, asked_at, answer }) => [
      ...(question ? [`You, ${when(asked_at)}:\n${question}`] : []),
      `Assistant, ${when(asked_at)}:\n${plainText(answer.text)}`,
    ]);
    const address = URL.createObjectURL(new Blob([lines.join("\n\n"), "\n"], { type: "text/plain;charset=utf-8" }));
    html("a", { href: address, download: "conversation.txt" }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  }

  #submit() {
    const text = this.input.value.trim();
    if ([...text].length > LONGEST_MESSAGE) {
      this.status.replaceChildren(`That is too long. Please keep to ${LONGEST_MESSAGE} characters.`);
    } else if (text && !this.#isBusy) {
      this.input.value = "";
      this.ask(text);
    }
  }

  #restart(conversation, turns) {
    [this.#conversation, this.#turns, this.#unanswered] = [conversation, turns, null];
    // A new log, so that a screen reader does not read out the whole history.
    const log = this.log.cloneNode();
    log.append(
      ...turns.flatMap(({ question, answer }) => [...(question ? [questionView(question)] : []), answerView(answer)]),
    );
    this.log.replaceWith(log);
    this.log = log;
    this.#offer(turns.at(-1).answer, log.lastChild);
    // The server knows a subject's latest conversation, but a key may be shared.
    if (this.#isStaff) kept.set("conversation", conversation);
  }

  #offer(answer, top) {
    this.suggestions.replaceChildren(...answer.suggestions.map((text) => button(text, () => this.ask(text))));
    this.suggestions.hidden = false;
    this.status.replaceChildren();
    // Not scrollIntoView, which would move the page around the frame as well.
    this.scroller.scrollTop = top.offsetTop - 8;
  }

  async #attempt(work) {
    // The button that was pressed is about to go. Not to the input, which would bring up a phone's keyboard.
    if (this.scroller.contains(document.activeElement)) this.scroller.focus({ preventScroll: true });
    this.#isBusy = this.suggestions.hidden = true;
    this.status.replaceChildren(html("span", { class: "waiting" }, "Working it out…"));
    this.scroller.scrollTop = this.scroller.scrollHeight;
    try {
      await work();
    } catch (failure) {
      this.status.replaceChildren(
        html("span", {}, failure.message),
        " ",
        button("Try again", () => this.#attempt(work)),
      );
      this.scroller.scrollTop = this.scroller.scrollHeight;
    } finally {
      this.#isBusy = this.suggestions.hidden = false;
    }
    const next = this.#next;
    this.#next = null;
    next?.();
  }
}

function unlessMissing(failure) {
  if (failure.status === 404) return [];
  throw failure;
}
