// Drawing the charts that Python specified, in the page's common look.

function plot(holder, { traces, layout }) {
  const page = getComputedStyle(document.body);
  const [ink, muted, rule] = ["--ink", "--muted", "--rule"].map((v) => page.getPropertyValue(v));
  // On a touch screen, dragging must scroll the page.
  const zooms = layout.xaxis.type === "date" && matchMedia("(pointer: fine)").matches;
  const axis = { automargin: true, gridcolor: rule, zeroline: false, fixedrange: true };
  const dressed = {
    font: { family: page.fontFamily, size: 12, color: muted },
    margin: { l: 8, r: 14, t: layout.annotations?.length ? 22 : 8, b: 36 },
    hoverlabel: { bgcolor: ink, bordercolor: ink, align: "left", font: { color: "white" } },
    hovermode: "closest",
    dragmode: zooms && "zoom",
    showlegend: false,
    barmode: "overlay",
    ...structuredClone(layout),
  };
  const time = { showgrid: false, ticks: "outside", tickcolor: muted, fixedrange: !zooms };
  dressed.xaxis = { ...axis, ...time, tickangle: 0, ...dressed.xaxis };
  for (const name of ["yaxis", "yaxis2"]) dressed[name] &&= { ...axis, ...dressed[name] };
  return Plotly.react(holder, traces, dressed, { displayModeBar: false, responsive: true });
}

/** Draw an article's charts, letting the page answer between them. */
async function drawCharts(article, charts, onWindow) {
  for (const holder of article.querySelectorAll("[data-chart]")) {
    await plot(holder, charts[holder.dataset.chart]);
    holder.on("plotly_click", ({ points: [point] }) => {
      if (point.customdata !== undefined) onWindow(point.customdata);
    });
    const buttons = holder.parentElement.querySelectorAll("[data-show]");
    for (const button of buttons) {
      button.addEventListener("click", () => {
        press(buttons, (other) => other === button);
        plot(holder, charts[button.dataset.show]);
      });
    }
    await new Promise((resume) => setTimeout(resume));
  }
}
