// One conversation: the component that the bubble, a subject's link and the staff page all show.

import { answerView, plainText, questionView } from "./answer.js";
import { newRequest } from "./api.js";
import { button, form, html, when } from "./dom.js";

const LONGEST_MESSAGE = 2000;

export class Chat {
  #api;
  #onOpened;
  #conversation = null;
  #turns = [];
  #isBusy = false;
  #unanswered = null;

  constructor(api, onOpened = () => {}) {
    this.#api = api;
    this.#onOpened = onOpened;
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
    if (this.#isBusy) return;
    const request = newRequest();
    await this.#attempt(async () => {
      const said = conversation ? await this.#api(`conversations/${conversation}`).catch(unlessMissing) : [];
      const answered = said.filter((turn) => turn.answer);
      if (answered.length) return this.#restart(conversation, await this.#withNews(conversation, answered));
      const answer = await this.#api("conversations", { ...topic, request });
      this.#restart(answer.conversation, [{ asked_at: Date.now(), answer }]);
    });
  }

  // A review that was closed since the last answer is what the person came back for.
  async #withNews(conversation, turns) {
    const { answer, asked_at } = turns.at(-1);
    const isNews = (one) =>
      one.decider === answer.decider &&
      one.decision === answer.decision &&
      new Date(one.closed_at) > new Date(asked_at);
    const news = (await this.#api("reviews?state=closed")).find(isNews);
    if (!news) return turns;
    const greeting = await this.#api("conversations", { conversation, request: `review-${news.id}-${conversation}` });
    return [...turns, { asked_at: Date.now(), answer: greeting }];
  }

  ask(text) {
    if (this.#isBusy) return;
    // Typing a question again that got no answer is a retry too.
    const request = this.#unanswered?.text === text ? this.#unanswered.request : newRequest();
    this.#unanswered?.node.remove();
    const node = questionView(text);
    this.#unanswered = { text, request, node };
    this.log.append(node);
    this.#attempt(async () => {
      const answer = await this.#api("chat", { text, conversation: this.#conversation, request });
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
    this.#onOpened(conversation);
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
  }
}

function unlessMissing(failure) {
  if (failure.status === 404) return [];
  throw failure;
}
