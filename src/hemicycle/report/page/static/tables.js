// Tables that can be sorted, searched and saved. One is {title, columns: [[heading, kind]], rows}.

const FIRST_ROWS = 10;
const MAX_WHOLE = 25; // So that every party shows.
const MORE_ROWS = 200;
const COLLATOR = new Intl.Collator("en", { numeric: true });

const compareNames = (view, a, b) => COLLATOR.compare(view.names.get(a), view.names.get(b));
const firstLimit = (rows) => (rows.length > MAX_WHOLE ? FIRST_ROWS : MAX_WHOLE);
const coloured = (kind) => (name, view) => [mark(view.colours[kind].get(name) ?? "transparent"), name];

/** For each kind of column: how a value is shown, and what it is sorted, found and saved as. */
const KINDS = {
  text: { show: (text) => text },
  date: { show: day, class: "unbroken" },
  count: { show: thousands, class: "number" },
  decimal: { show: (value) => decimal(value, 2), class: "number" },
  estimate: { show: (value) => decimal(value, 3), class: "number" },
  percent: { show: percent, class: "number" },
  chance: { show: chance, class: "number" },
  party: { show: coloured("party"), class: "party" },
  bloc: { show: coloured("bloc"), class: "bloc-name" },
  member: { show: (id, view) => memberLink(view, id), plain: (id, view) => view.names.get(id), id: (id) => id },
  rollcall: {
    show: ([id, title]) => linkTo({ rollcall: id }, shortened(title, 220)),
    plain: ([, title]) => title,
    id: ([id]) => id,
    class: "title",
  },
};

class Table {
  /** With a `searchLabel`, it gets a field that searches its column of members or roll calls. */
  constructor(view, spec, searchLabel) {
    Object.assign(this, { view, spec, rows: spec.rows, limit: firstLimit(spec.rows) });
    this.kinds = spec.columns.map(([, kind]) => KINDS[kind]);
    this.headings = spec.columns.map(([heading], column) =>
      element("th", { scope: "col", class: this.kinds[column].class ?? "" }, button(heading, () => this.sort(column))),
    );
    this.body = element("tbody");
    this.status = element("span", { "aria-live": "polite" });
    this.more = button("Show more", () => this.fill(this.limit + MORE_ROWS));
    const field = element("input", { type: "search", oninput: () => this.search(field.value) });
    const head = element("thead", {}, element("tr", {}, this.headings));
    this.element = element(
      "div",
      { class: "table" },
      searchLabel && element("label", {}, searchLabel, field),
      element("div", { class: "scroll" }, element("table", { "aria-label": spec.title }, head, this.body)),
      element("p", { class: "tools" }, this.status, this.more, button("Save as CSV", () => this.save())),
    );
    field.addEventListener("keydown", ({ key }) => key === "Enter" && this.body.querySelector("a")?.click());
    this.fill();
  }

  plain(row, column) {
    const value = row[column];
    return value === null ? null : (this.kinds[column].plain?.(value, this.view) ?? value);
  }

  fill(limit = this.limit) {
    const { rows, kinds, view } = this;
    this.limit = limit;
    const cell = (value, column) =>
      element("td", { class: kinds[column].class ?? "" }, value === null ? "–" : kinds[column].show(value, view));
    this.body.replaceChildren(...rows.slice(0, limit).map((row) => element("tr", {}, row.map(cell))));
    this.more.hidden = rows.length <= limit;
    const shown = this.more.hidden ? "" : `${thousands(limit)} of `;
    const caveat = this.partial ? "No exact match. The nearest: " : "";
    const size = this.spec.rows.length > MAX_WHOLE || this.find ? caveat + shown + counted(rows.length, "row") : "";
    this.status.textContent = rows.length ? size : "Nothing was found.";
  }

  /** Numbers start with the largest, text with A, and empty cells come last either way. */
  sort(column) {
    const numeric = this.kinds[column].class === "number";
    const before = this.headings[column].getAttribute("aria-sort");
    const sign = (before ? before === "ascending" : numeric) ? -1 : 1;
    this.forgetOrder();
    this.headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const compare = numeric ? (a, b) => a - b : COLLATOR.compare;
    this.rows = this.rows
      .map((row) => [this.plain(row, column), row])
      .sort(([a], [b]) => (a === null) - (b === null) || sign * compare(a, b))
      .map(([, row]) => row);
    this.fill();
  }

  forgetOrder() {
    for (const heading of this.headings) heading.removeAttribute("aria-sort");
  }

  search(query) {
    const { rows } = this.spec;
    const column = this.kinds.findIndex((kind) => kind.id);
    this.find ??= searchAmong(rows.map((row) => this.plain(row, column)), this.view.spellings);
    const { found, partial } = this.find(query);
    const byId = rows.filter((row) => this.kinds[column].id(row[column]) === query.trim());
    this.rows = [...new Set([...byId, ...found.map((i) => rows[i])])];
    this.partial = partial && !byId.length;
    this.forgetOrder();
    this.fill(firstLimit(this.rows));
  }

  /** All rows that match, in their present order, unrounded and with the ids of what they name. */
  save() {
    const { kinds, spec } = this;
    const headings = spec.columns.flatMap(([heading], i) => (kinds[i].id ? [heading, `${heading} id`] : [heading]));
    const cells = (row) => kinds.flatMap(({ id }, i) => [this.plain(row, i), ...(id ? [id(row[i])] : [])]);
    const lines = [headings, ...this.rows.map(cells)].map((line) => `${line.map(csvCell)}\r\n`);
    // Without the byte-order mark, Excel garbles accents.
    download(URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" })), `${this.view.title} ${spec.title}`, "csv");
  }
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
}
