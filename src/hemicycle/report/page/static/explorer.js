// The section on one window: it holds what is picked, and redraws what depends on that.

class Explorer {
  /** `follow(member)` is called when the reader clicks on someone. */
  constructor(article, view, follow) {
    this.article = article;
    this.section = article.querySelector(".explorer");
    this.parts = partsOf(this.section);
    this.scene = { view, follow };
    this.mode = "bloc";
    const { picker } = this.parts;
    picker.addEventListener("change", () => this.load());
    this.steps = this.section.querySelectorAll("[data-step]");
    for (const button of this.steps) {
      button.addEventListener("click", () => {
        picker.selectedIndex += Number(button.dataset.step);
        this.load();
      });
    }
    for (const button of this.section.querySelectorAll("[data-colouring]")) {
      button.addEventListener("click", () => this.colourBy(button.dataset.colouring));
    }
  }

  /** Go to a window, or to the nearest one whose details the page holds. */
  open(number) {
    const distances = [...this.parts.picker.options].map(({ value }) => Math.abs(value - number));
    this.parts.picker.selectedIndex = distances.indexOf(Math.min(...distances));
    this.section.scrollIntoView();
    return this.load();
  }

  async load() {
    const { parts, scene } = this;
    const { value: number, selectedIndex, options } = parts.picker;
    for (const step of this.steps) step.disabled = !options[selectedIndex + Number(step.dataset.step)];
    const detail = await unpack(this.article.querySelector(`[data-window="${number}"]`));
    if (number !== parts.picker.value) return; // The reader has moved on.
    scene.detail = detail;
    this.window = scene.view.windows[number];
    this.coassignment = coassign(detail);
    const choose = (button, colouring) => {
      this.paint(button, colouring);
      parts.seating.scrollIntoView({ block: "center", behavior: "smooth" });
    };
    parts.facts.textContent = this.window.facts;
    parts["heatmap-limits"].textContent = heatmapLimits(detail, this.coassignment);
    parts["graph-limits"].textContent = graphLimits(detail.graph);
    parts.family.replaceChildren(...listClassifications(scene.view, detail, choose));
    parts.cores?.replaceChildren(...listCores(scene.view, detail, choose));
    parts.divides.replaceChildren(...listDivides(scene.view, detail));
    this.colourBy(this.mode);
  }

  colourBy(mode) {
    this.mode = mode;
    const { view, detail } = this.scene;
    const button = this.section.querySelector(`[data-colouring="${mode}"]`);
    this.paint(button, { bloc: byBloc, party: byParty }[mode](view, detail));
  }

  ring(member) {
    this.scene.followed = member;
    this.redraw();
  }

  paint(chosen, colouring) {
    const buttons = this.section.querySelectorAll("[data-colouring], .choices button");
    press(buttons, (button) => button === chosen);
    this.scene.colouring = colouring;
    this.redraw();
  }

  redraw() {
    const { parts } = this;
    const scene = { ...this.scene };
    document.querySelector(".tooltip").hidden = true;
    parts["seating-title"].textContent = `${scene.colouring.title}, ${this.window.label}`;
    parts.seating.replaceChildren(drawSeating(scene));
    parts.groups.replaceChildren(...listGroups(scene));
    parts.heatmap.replaceChildren(drawHeatmap(scene, this.coassignment));
    parts.graph.replaceChildren(drawGraph(scene));
  }
}
