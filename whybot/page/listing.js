// A table that is read a page at a time.

import { button, html } from "./dom.js";

const PAGE = 25;

export class Listing {
  #load;

  constructor(headings, whenEmpty) {
    this.whenEmpty = whenEmpty;
    this.body = html("tbody");
    this.table = html(
      "table",
      { hidden: true },
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          headings.map((text) => html("th", { scope: "col" }, text)),
        ),
      ),
      this.body,
    );
    this.status = html("p", { role: "status", class: "status" });
    this.more = button("Show more", () => this.#next(this.body.rows.length), { hidden: true });
    this.node = html("div", {}, this.status, this.table, this.more);
  }

  // `load` gives, for an offset and a limit, the `rows` as lists of cells, and their `count` in all if that is known.
  show(load) {
    this.#load = load;
    return this.#next(0);
  }

  async #next(offset) {
    const load = this.#load;
    try {
      const { count, rows } = await load({ offset, limit: PAGE });
      // A slow reply to an earlier search must not replace a later one.
      if (load !== this.#load || (offset && offset !== this.body.rows.length)) return;
      if (!offset) this.body.replaceChildren();
      this.body.append(
        ...rows.map((cells) =>
          html(
            "tr",
            {},
            cells.map((cell) => html("td", {}, cell)),
          ),
        ),
      );
      const shown = this.body.rows.length;
      this.table.hidden = !shown;
      if (offset) this.body.rows[offset]?.querySelector("button").focus();
      this.more.hidden = rows.length < PAGE || shown === count;
      this.status.textContent = !shown
        ? this.whenEmpty
        : count
          ? `Showing ${shown} of ${count.toLocaleString("en-GB")}`
          : "";
    } catch (failure) {
      this.status.textContent = failure.message;
    }
  }
}
