// Inside one window: the graph, the heat map, the classifications and the cores. See details.py.

const MAX_HEATMAP_MEMBERS = 800;
const N_CLASSIFICATIONS = 10;
const BARE = { margin: { l: 0, r: 0, t: 0, b: 0 }, xaxis: { visible: false }, yaxis: { visible: false } };

/** Show a window, or the nearest one whose details the page holds. */
async function showWindow(view, wanted) {
  const part = (name) => view.article.querySelector(`[data-part="${name}"]`);
  const picker = part("windows");
  const number = view.windows.indexOf(view.windows.includes(wanted) ? wanted : view.firstWindow);
  const distances = [...picker.options].map(({ value }) => Math.abs(view.windows.indexOf(value) - number));
  picker.selectedIndex = distances.indexOf(Math.min(...distances));
  const id = picker.value;
  part("stand-in").hidden = view.windows[number] === id;
  if (view.shownWindow === id) return;
  view.shownWindow = id;
  const detail = await unpack(view.article.querySelectorAll("[data-details]")[picker.selectedIndex]);
  if (view.shownWindow !== id) return; // The reader has moved on.

  const groupings = [detail.blocs, ...detail.family.labels.slice(0, N_CLASSIFICATIONS).map((_, i) => classify(view, detail, i))];
  const graph = new Chart(view, part("graph"), [chartGraph(view, detail, groupings[0])]);
  const choose = () => {
    const grouping = groupings[menu.selectedIndex];
    graph.show(chartGraph(view, detail, grouping));
    part("classes").replaceChildren(...grouping.groups.map(({ name, colour, seats }) => listGroup(view, detail, [mark(colour), name], seats)));
  };
  const menu = element("select", { onchange: choose }, groupings.map(({ title }) => element("option", {}, title)));
  part("grouping").replaceChildren(element("label", {}, "Group the members by ", menu));
  choose();
  new Chart(view, part("heatmap"), [chartHeatmap(view, detail)]);
  part("facts").textContent = detail.facts;
  const cores = detail.cores.map(({ name, seats }) => listGroup(view, detail, name, seats));
  part("cores")?.replaceChildren(...(cores.length ? cores : [note("No group was close and large enough to be a core.")]));
}

function listGroup(view, detail, name, seats) {
  const ids = seats.map((seat) => detail.members[seat]);
  ids.sort((a, b) => compareNames(view, a, b));
  const names = element("p", { class: "names" });
  const ontoggle = () => names.replaceChildren(...listNames(view, ids));
  return element("details", { ontoggle }, element("summary", {}, name, `: ${counted(ids.length, "member")}`), names);
}

function classify(view, { family, members }, rank) {
  const classes = [...Map.groupBy(range(members.length), (seat) => family.labels[rank][seat]).values()];
  classes.sort((a, b) => b.length - a.length);
  return {
    title: `Classification ${rank + 1}, found ${family.counts[rank]} of ${counted(family.nGenerated, "time")}`,
    groups: classes.map((seats, i) => ({ name: `Class ${i + 1}`, colour: view.hues[i % view.hues.length], seats })),
  };
}

function chartGraph(view, { graph, members, label }, { groups }) {
  const groupAt = new Map(groups.flatMap(({ name, seats }) => seats.map((seat) => [graph.vertex[seat], name])));
  const links = (cut, color) => {
    const edges = graph.edges.filter(([a, b]) => (groupAt.get(a) !== groupAt.get(b)) === cut);
    const along = (axis) => edges.flatMap(([a, b]) => [graph.places[a][axis], graph.places[b][axis], null]);
    return { x: along(0), y: along(1), mode: "lines", line: { color, width: 0.7 }, hoverinfo: "skip" };
  };
  const placeOf = (seat) => graph.places[graph.vertex[seat]];
  const dots = groups.map(({ name, colour, seats }) => ({
    x: seats.map((seat) => placeOf(seat)[0]),
    y: seats.map((seat) => placeOf(seat)[1]),
    mode: "markers",
    marker: { color: colour, size: members.length > 200 ? 6 : 10, line: { color: "white", width: 0.5 } },
    hovertext: seats.map((seat) => asText(`${view.names.get(members[seat])}, ${name}`)),
    hoverinfo: "text",
    customdata: seats.map((seat) => members[seat]),
    meta: { opens: "member" },
    legendgroup: name,
  }));
  const title = `Nearest neighbours, ${label}`;
  const memberAt = new Map(graph.vertex.map((vertex, seat) => [vertex, members[seat]]));
  return {
    traces: [links(false, "#c4c8cf"), links(true, "#1d2330"), ...dots],
    layout: BARE,
    legend: groups.map(({ name, colour }) => [name, colour, "dot", name]),
    note: graph.edges.length < graph.nEdges ? `${thousands(graph.edges.length)} of ${counted(graph.nEdges, "link")} are drawn.` : "",
    numbers: { title, columns: [["Member", "member"], ["Linked to", "member"]], rows: graph.edges.map((ends) => ends.map((end) => memberAt.get(end))) },
  };
}

/** The seats shown, in an order that keeps classes together, and the share for each pair. */
function coassign({ blocs, family, members }) {
  const keys = members.map((_, seat) => family.labels.map((labels) => labels[seat]).join(""));
  const byClasses = (a, b) => (keys[a] > keys[b]) - (keys[a] < keys[b]);
  const step = Math.ceil(members.length / MAX_HEATMAP_MEMBERS);
  const seats = blocs.groups.flatMap((group) => group.seats.toSorted(byClasses)).filter((_, i) => i % step === 0);
  const total = family.counts.reduce((sum, count) => sum + count, 0);
  const counts = seats.map(() => seats.map(() => 0));
  family.labels.forEach((labels, k) => {
    for (const rows of Map.groupBy(range(seats.length), (i) => labels[seats[i]]).values()) {
      for (const i of rows) for (const j of rows) counts[i][j] += family.counts[k];
    }
  });
  // Without any classification, everyone votes alike and belongs together.
  return { seats, shares: counts.map((row) => row.map((count) => (total ? count / total : 1))) };
}

function chartHeatmap(view, detail) {
  const { seats, shares } = coassign(detail);
  const ids = seats.map((seat) => detail.members[seat]);
  const names = ids.map((id) => view.names.get(id));
  const axis = { visible: false, tickvals: range(ids.length), ticktext: names.map(asText) };
  const title = `Who ends up together, ${detail.label}`;
  const { labels, nDistinct } = detail.family;
  const limits = [
    ids.length < detail.members.length && `${thousands(ids.length)} of ${counted(detail.members.length, "member")} are shown.`,
    labels.length < nDistinct && `Only the ${labels.length} most frequent classifications are counted.`,
  ];
  const shading = { zmin: 0, zmax: 1, colorscale: [[0, "#f5f5f2"], [1, "#1d2330"]], showscale: false };
  return {
    traces: [{ type: "heatmap", z: shares, ...shading, hovertemplate: "%{y}<br>%{x}<br>%{z:.3f}<extra></extra>" }],
    layout: { ...BARE, xaxis: axis, yaxis: { ...axis, autorange: "reversed" } },
    legend: [["Never in one class", "#dcdee2", "dot", null], ["Always", "#1d2330", "dot", null]],
    note: limits.filter(Boolean).join(" "),
    numbers: {
      title,
      columns: [["Member", "member"], ...names.map((name) => [name, "percent"])],
      rows: shares.map((row, i) => [ids[i], ...row]),
    },
  };
}
