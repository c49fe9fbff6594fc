// Charts that can be read by pointer, finger and keyboard, and saved as pictures or numbers.
// One is {traces, layout, numbers, legend, label, note}: see charts/parts.py.

const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

/** Plotly reads tags and $formulas$ in all text. */
const asText = (text) => text.replace(/[&<>$]/g, (sign) => `&#${sign.charCodeAt(0)};`);

class Chart {
  static byHolder = new WeakMap();

  /** Fills `parent`. Several `variants` get buttons that switch between them. */
  constructor(view, parent, variants) {
    this.view = view;
    const switches = variants.map((spec, i) =>
      button(spec.label, () => (press(switches, switches[i]), this.show(spec)), { "aria-pressed": !i }),
    );
    this.legend = element("div", { class: "legend" });
    this.holder = element("div", { class: "chart", tabindex: 0, role: "application" });
    this.readout = element("p", { class: "readout", "aria-live": "polite" });
    this.note = note();
    this.numbers = element("div", { hidden: "" });
    this.toggle = button("Numbers", () => this.showNumbers(this.numbers.hidden));
    const savers = ["svg", "png"].map((form) => button(`Save as ${form.toUpperCase()}`, () => savePicture(this, form)));
    parent.replaceChildren(
      variants.length > 1 ? element("div", { class: "switch" }, switches) : "",
      this.holder,
      this.legend,
      this.readout,
      this.note,
      element("p", { class: "tools" }, this.toggle, savers),
      this.numbers,
    );
    this.holder.addEventListener("keydown", (event) => this.onKey(event));
    Chart.byHolder.set(this.holder, this);
    this.show(variants[0]);
    whenNear(this.holder, () => new ResizeObserver(() => this.fit()).observe(this.holder));
  }

  show(spec) {
    Object.assign(this, { spec, isolated: undefined, step: -1 });
    const help = spec.traces.some(({ hovertext }) => hovertext) ? "The arrow keys step through" : "The button Numbers gives";
    this.holder.setAttribute("aria-label", `${spec.numbers.title}. ${help} its values.`);
    this.holder.style.setProperty("--rows", spec.layout.meta?.rows ?? 1);
    this.note.textContent = spec.note ?? "";
    this.readout.replaceChildren();
    this.legend.replaceChildren(...spec.legend.map((key) => this.describeKey(key)));
    this.showNumbers(!this.numbers.hidden);
    if (this.width) this.draw();
  }

  /** A key that names a group of traces is a button, which shows that group alone. */
  describeKey([label, colour, shape, group]) {
    if (group === null) return element("span", {}, mark(colour, shape), label);
    const isolate = ({ currentTarget }) => {
      this.isolated = this.isolated === group ? undefined : group;
      press(this.legend.querySelectorAll("button"), this.isolated !== undefined && currentTarget);
      this.step = -1;
      this.draw();
    };
    return button([mark(colour, shape), label], isolate, { "aria-pressed": false });
  }

  showNumbers(shown) {
    this.numbers.hidden = !shown;
    this.toggle.setAttribute("aria-expanded", shown);
    this.numbers.replaceChildren(shown ? new Table(this.view, this.spec.numbers).element : "");
  }

  isMuted(trace) {
    return this.isolated !== undefined && (trace.legendgroup ?? this.isolated) !== this.isolated;
  }

  /** Draw, unless that was already done at this width. */
  fit() {
    if (this.holder.clientWidth && this.holder.clientWidth !== this.width) this.draw();
  }

  async draw() {
    const { holder } = this;
    const isFirst = !this.width;
    this.width = holder.clientWidth;
    const { data, layout } = this.dress(this.width, holder.clientHeight);
    await Plotly.react(holder, data, layout, { displayModeBar: false, showTips: false, doubleClick: "reset" });
    if (isFirst) holder.on("plotly_click", ({ points: [point] }) => this.pick(point.data, point.pointNumber));
    holder.dataset.state = "ready";
  }

  /** The chart in the page's common look, at a size in pixels. */
  dress(width, height) {
    const page = getComputedStyle(document.body);
    const [ink, muted, rule] = ["--ink", "--muted", "--rule"].map((name) => page.getPropertyValue(name));
    const { traces, layout: own } = structuredClone({ traces: this.spec.traces, layout: this.spec.layout });
    // On a touch screen, dragging must scroll the page.
    const zooms = Boolean(own.meta?.zooms) && matchMedia("(pointer: fine)").matches;
    const axis = { automargin: true, gridcolor: rule, zeroline: false, fixedrange: true };
    const layout = {
      width,
      height,
      font: { family: page.fontFamily, size: 12, color: muted },
      margin: { l: 8, r: 14, t: own.annotations?.length ? 22 : 8, b: 36 },
      hoverlabel: { bgcolor: ink, bordercolor: ink, align: "left", font: { color: "white" } },
      hovermode: "closest",
      dragmode: zooms && "zoom",
      showlegend: false,
      barmode: "overlay",
      ...own,
    };
    const across = { showgrid: false, ticks: "outside", tickcolor: muted, tickangle: 0, fixedrange: !zooms };
    layout.xaxis = { ...axis, ...across, ...layout.xaxis };
    for (const name of ["yaxis", "yaxis2"]) if (layout[name]) layout[name] = { ...axis, ...layout[name] };
    for (const trace of traces) {
      if (trace.meta?.diameter) trace.marker.size = trace.meta.diameter * width;
      if (this.isMuted(trace)) Object.assign(trace, { opacity: 0.1, hoverinfo: "skip" });
    }
    return { data: traces, layout };
  }

  /** Nothing here moves the page: a member's card opens over it, and a window is offered as a link. */
  pick(trace, point) {
    this.tell(trace, point);
    if (trace.meta?.opens === "member") go({ member: trace.customdata[point] });
  }

  tell(trace, point) {
    if (!trace.hovertext) return;
    const text = new DOMParser().parseFromString(trace.hovertext[point].replaceAll("<br>", " "), "text/html");
    const id = trace.customdata?.[point];
    const links = {
      member: () => linkTo({ member: id }, "Open the card"),
      window: () => linkTo({ window: id, section: "window" }, `Look inside this ${this.view.unit}`),
    };
    this.readout.replaceChildren(`${text.body.textContent} `, (id && links[trace.meta.opens]()) || "");
  }

  onKey(event) {
    if (event.key === "Enter") return this.readout.querySelector("a")?.click();
    if (!(event.key in ARROWS) || !this.width) return;
    event.preventDefault();
    const points = this.spec.traces.flatMap((trace, curveNumber) =>
      this.isMuted(trace) ? [] : (trace.hovertext ?? []).map((_, pointNumber) => ({ curveNumber, pointNumber })),
    );
    if (!points.length) return;
    this.step = Math.max(0, Math.min(this.step + ARROWS[event.key], points.length - 1));
    const point = points[this.step];
    const trace = this.spec.traces[point.curveNumber];
    this.tell(trace, point.pointNumber);
    Plotly.Fx.hover(this.holder, [point], `x${trace.yaxis ?? "y"}`);
  }
}
