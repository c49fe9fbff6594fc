// The neighbourhood graph, with the links that the colouring cuts.

function drawGraph(scene) {
  const { graph } = scene.detail;
  const seatsAt = graph.places.map(() => []);
  graph.vertex.forEach((vertex, seat) => seatsAt[vertex].push(seat));
  const groupAt = seatsAt.map((seats) => tally(seats.map((s) => scene.colouring.groupOf[s]))[0][0]);

  const places = graph.places.map((place) => place.map((share) => 100 * share));
  const links = (cut) =>
    graph.edges
      .filter(([a, b]) => (groupAt[a] !== groupAt[b]) === cut)
      .map(([a, b]) => `M${places[a]}L${places[b]}`)
      .join("");

  const unit = Math.min(1.5, 0.3 + 11 / Math.sqrt(graph.vertex.length));
  const dots = range(places.length)
    .sort((a, b) => seatsAt[b].length - seatsAt[a].length)
    .map((vertex) => {
      const [cx, cy] = places[vertex];
      const r = Math.min(unit * Math.cbrt(seatsAt[vertex].length), 5);
      return memberDot(scene, seatsAt[vertex], { cx, cy, r });
    });
  return element(
    "svg",
    { class: "graph", viewBox: "-6 -6 112 112", role: "img", "aria-label": "Neighbourhood graph" },
    element("path", { d: links(false) }),
    element("path", { d: links(true), class: "cut" }),
    dots,
  );
}

function graphLimits({ edges, nEdges }) {
  return edges.length < nEdges ? `${thousands(edges.length)} of ${counted(nEdges, "link")} are drawn.` : "";
}
