// Finding a member, and showing their path through the blocs.

const MAX_MATCHES = 12;

class MemberSearch {
  /** `onShow(member)` is told of each member who is shown. */
  constructor(article, view, onShow) {
    Object.assign(this, { view, onShow, section: article.querySelector(".members") });
    this.parts = partsOf(this.section);
    this.keys = view.members.map(({ name, id }) => fold(`${name} ${id}`));
    this.parts.search.addEventListener("input", () => this.search());
    this.parts.search.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.parts.matches.querySelector("button")?.click();
    });
    for (const button of this.section.querySelectorAll("[data-member]")) {
      button.addEventListener("click", () => this.open(Number(button.dataset.member)));
    }
  }

  search() {
    const words = fold(this.parts.search.value).split(/[\s,]+/).filter(Boolean);
    if (!words.length) return this.parts.matches.replaceChildren();
    const found = range(this.keys.length).filter((i) => words.every((w) => this.keys[i].includes(w)));
    const buttons = found.slice(0, MAX_MATCHES).map((member) => {
      const { name, id } = this.view.members[member];
      const hasNamesake = [member - 1, member + 1].some((i) => this.view.members[i]?.name === name);
      return element("button", { onclick: () => this.show(member) }, hasNamesake ? `${name} (${id})` : name);
    });
    const more = found.length - buttons.length;
    const nobody = `Nobody of that name voted often enough to enter a ${this.view.unit}.`;
    const remark = more ? `and ${thousands(more)} more` : found.length ? "" : nobody;
    this.parts.matches.replaceChildren(...buttons, note(remark));
    if (found.length === 1) this.show(found[0]);
  }

  open(member) {
    this.parts.search.value = "";
    this.search();
    this.show(member);
    this.section.scrollIntoView();
  }

  show(member) {
    const { parts, view } = this;
    const { name, spells } = view.members[member];
    const steps = spells.flatMap(([first, length, bloc, party, sure]) =>
      range(length).map((i) => ({ window: view.windows[first + i], bloc, party, sure })),
    );
    const blocs = tally(steps.map(({ bloc }) => bloc));
    parts.member.hidden = false;
    parts.name.textContent = name;
    parts.story.textContent = tellPath(view, steps, blocs);
    parts.path.style.height = `${4.5 + 2.2 * blocs.length}rem`;
    plot(parts.path, chartPath(view, steps, blocs.map(([bloc]) => bloc).sort((a, b) => a - b)));
    Plotly.Plots.resize(parts.path);
    this.onShow(member);
  }
}

/** Without case or accents, so that "jose" finds "José". */
function fold(text) {
  return text.normalize("NFKD").replace(/\p{Mark}/gu, "").toLowerCase();
}

function tellPath(view, steps, blocs) {
  const parties = steps.map(({ party }) => view.parties[party].name).filter((p, i, all) => p !== all[i - 1]);
  const stays = blocs.slice(0, 3).map(([bloc, n]) => `“${view.blocs[bloc].name}” in ${counted(n, view.unit)}`);
  if (blocs.length > 3) stays.push("other blocs in the rest");
  const party = view.hasParties ? `Party: ${parties.join(", then ")}. ` : "";
  const voted = new Intl.ListFormat("en-GB").format(stays);
  return `${party}Voted with the bloc ${voted}.`;
}

function chartPath(view, steps, rows) {
  const trace = {
    x: steps.map(({ window }) => window.time),
    y: steps.map(({ bloc }) => rows.indexOf(bloc)),
    hovertext: steps.map(({ window }) => window.hover),
    hoverinfo: "text",
    mode: "lines+markers",
    line: { color: view.palette.greys[2], width: 1 },
    marker: {
      size: steps.length < 100 ? 9 : 5,
      color: steps.map(({ bloc }) => view.blocs[bloc].colour),
      symbol: steps.map(({ sure }) => (sure ? "circle" : "circle-open")),
    },
  };
  const above = { xref: "paper", x: 0, xanchor: "left", yshift: 14, showarrow: false };
  const layout = {
    xaxis: { type: "date", range: view.charts.flows.layout.xaxis.range },
    yaxis: { range: [rows.length - 0.5, -0.5], tickvals: range(rows.length), showticklabels: false },
    annotations: rows.map((bloc, y) => ({ ...above, y, text: view.blocs[bloc].tick })),
  };
  return { traces: [trace], layout };
}
