// A saved chart travels without the page, so it carries its own title, legend, notes and credit.

const PLOT_WIDTH = 760;
const LEGEND_WIDTH = 290;
const LINE_HEIGHT = 16;

const linesOf = (text, length) => text.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S{${length}}`, "gu")) ?? [];
const asLines = (lines) => lines.map(asText).join("<br>");

async function savePicture(chart, format) {
  const { spec, view, holder } = chart;
  const height = holder.clientHeight * Math.max(PLOT_WIDTH / holder.clientWidth, 1);
  const { data, layout } = chart.dress(PLOT_WIDTH, height);
  const labels = spec.legend.map(([label]) => linesOf(label, 34));
  const notes = [...(layout.meta?.footnotes ?? []), spec.note, view.credit && `Data: ${view.credit}`]
    .filter(Boolean)
    .flatMap((text) => linesOf(text, 145));
  const legendHeight = LINE_HEIGHT * labels.flat().length + 6 * labels.length;
  const [above, gap] = [56, 56 + Math.max(legendHeight - height + 40, 0)];
  // A heat map's slanted labels need more room than an axis.
  const axis = layout.xaxis.tickangle ? gap + 60 : gap;
  const below = axis + LINE_HEIGHT * notes.length;
  const { margin, annotations = [] } = layout;
  const corner = { xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "left", yanchor: "top", align: "left" };
  Object.assign(layout, {
    width: PLOT_WIDTH + LEGEND_WIDTH,
    height: height + above + below - margin.b,
    margin: { ...margin, t: margin.t + above, r: margin.r + LEGEND_WIDTH, b: below },
    title: { text: asText(spec.numbers.title), subtitle: { text: asText(view.title) }, x: 0.01, y: 1, yanchor: "top", pad: { t: 14 } },
    annotations: [...annotations, { ...corner, text: asLines(notes), yshift: 10 - axis, showarrow: false, font: { size: 11 } }],
    showlegend: true,
  });
  const keys = spec.legend.map(([, colour, shape], i) => drawKey(asLines(labels[i]), colour, shape));
  const figure = { data: [...data.map((trace) => ({ ...trace, showlegend: false })), ...keys], layout };
  const size = { width: layout.width, height: layout.height, scale: format === "png" ? 2 : 1 };
  download(await Plotly.toImage(figure, { format, ...size }), `${view.title} ${spec.numbers.title}`, format);
}

/** A trace that shows only in Plotly's legend. */
function drawKey(name, color, shape) {
  return {
    name,
    x: [null],
    y: [null],
    mode: ["line", "dashes"].includes(shape) ? "lines" : "markers",
    line: { color, dash: shape === "dashes" ? "dash" : "solid" },
    marker: { color, size: 10, symbol: { band: "square", ring: "circle-open" }[shape], opacity: shape === "band" ? 0.35 : 1 },
  };
}
