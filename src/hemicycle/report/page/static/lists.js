// One window's classifications, cores and dividing roll calls.

const N_CLASSIFICATIONS = 7;
const VOTES = [
  { name: "yes", colour: "#1d2330" },
  { name: "no", colour: "#e69f00" },
  { name: "abstained", colour: "#56b4e9" },
  { name: "did not vote", colour: "#dcdee2" },
];

/** `choose(button, colouring)` is called with the one that the reader picks. */
function listClassifications(view, detail, choose) {
  const { labels, counts, nGenerated } = detail.family;
  if (!labels.length) return [note("There is none, as every member voted alike.")];
  return labels.slice(0, N_CLASSIFICATIONS).map((_, rank) => {
    const classes = byClassification(view, detail, rank);
    const sizes = [...classes.groups.values()].map(({ size }) => size);
    return choice(
      (button) => choose(button, classes),
      `${thousands(counts[rank])} of ${counted(nGenerated, "time")}`,
      `${sizes.map(thousands).join(" + ")} members`,
      stackedBar([...classes.groups.values()]),
    );
  });
}

function listCores(view, detail, choose) {
  const levels = [...new Set(detail.cores.map(({ level }) => level))];
  if (!levels.length) return [note("No group was close enough, and large enough, to be a core.")];
  const name = (level) =>
    level ? `Differing on at most ${counted(level, "roll call")}` : "Never differing";
  const list = (level) =>
    detail.cores
      .filter((core) => core.level === level)
      .map((core) =>
        choice(
          (button) => choose(button, byCore(view, detail, core)),
          counted(core.seats.length, "member"),
          view.hasParties ? core.makeup : someNames(view, detail, core.seats),
        ),
      );
  return chooseAmong("Level", levels, name, list, Math.floor(levels.length / 2));
}

function someNames(view, detail, seats) {
  const names = seats.map((seat) => view.members[detail.member[seat]].name).sort();
  return names.slice(0, 3).join(", ") + (names.length > 3 ? " and others" : "");
}

function listDivides(view, { divides }) {
  const pairs = [...new Map(divides.map(({ blocs }) => [`${blocs}`, blocs])).values()];
  if (!pairs.length) return [note(`There was only one bloc in this ${view.unit}.`)];
  const name = (pair) => pair.map((bloc) => view.blocs[bloc].name).join(" against ");
  const list = (pair) => {
    const rows = divides.filter(({ blocs }) => `${blocs}` === `${pair}`);
    return [element("ol", {}, rows.map((row) => describeDivide(view, row)))];
  };
  const key = element("ul", { class: "legend" }, VOTES.map((v) => element("li", {}, mark(v.colour), v.name)));
  const [menu, shown] = chooseAmong("Pair of blocs", pairs, name, list);
  return [menu, key, shown];
}

function describeDivide(view, { blocs, rollcall, date, title, shares, attendance }) {
  const sides = blocs.map((bloc, side) => {
    const pieces = VOTES.map((vote, i) => ({ ...vote, size: 100 * shares[side][i] }));
    const most = pieces.reduce((a, b) => (b.size > a.size ? b : a));
    const told = element("b", {}, `${percent(most.size / 100)} ${most.name}`);
    return element("div", {}, stackedBar(pieces), told, " ", view.blocs[bloc].name);
  });
  const facts = [date, title && `roll call ${rollcall}`, attendance && "mostly a difference in who voted"];
  const heading = element("p", {}, title || `Roll call ${rollcall}`);
  const about = element("div", {}, heading, note(facts.filter(Boolean).join(" · ")));
  return element("li", { class: "rollcall" }, about, element("div", { class: "sides" }, sides));
}

function choice(onChoice, lead, rest, ...more) {
  const attributes = { "aria-pressed": false, onclick: (event) => onChoice(event.currentTarget) };
  const text = [element("b", {}, lead), element("span", {}, rest && ` · ${rest}`)];
  return element("button", attributes, text, more);
}

/** A menu of `items`, and an element that shows `list` of the chosen one. */
function chooseAmong(label, items, name, list, first = 0) {
  const shown = element("div", { style: "margin-top:.5rem" });
  const show = () => shown.replaceChildren(...list(items[menu.selectedIndex]));
  const options = items.map((item) => element("option", {}, name(item)));
  const menu = element("select", { "aria-label": label, onchange: show }, options);
  menu.selectedIndex = first;
  show();
  return [menu, shown];
}
