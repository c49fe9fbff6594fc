// The co-assignment matrix: how often the family puts two members in one class.

const MAX_HEATMAP_MEMBERS = 800;

/** The seats shown, in an order that keeps classes together, and the share for each pair. */
function coassign({ bloc, family }) {
  const keys = bloc.map((_, seat) => family.labels.map((labels) => labels[seat]).join(""));
  const byClasses = (a, b) => bloc[a] - bloc[b] || (keys[a] > keys[b]) - (keys[a] < keys[b]);
  const step = Math.ceil(bloc.length / MAX_HEATMAP_MEMBERS);
  const seats = range(bloc.length).sort(byClasses).filter((_, i) => i % step === 0);
  const n = seats.length;
  const total = family.counts.reduce((sum, count) => sum + count, 0);
  // Without any classification, everyone votes alike and belongs together.
  const shares = new Float32Array(n * n).fill(total ? 0 : 1);
  family.labels.forEach((labels, k) => {
    const share = family.counts[k] / total;
    const classes = {};
    seats.forEach((seat, i) => (classes[labels[seat]] ??= []).push(i));
    for (const rows of Object.values(classes)) {
      for (const i of rows) for (const j of rows) shares[i * n + j] += share;
    }
  });
  return { seats, shares };
}

function drawHeatmap(scene, { seats, shares }) {
  const n = seats.length;
  // Small chambers get several pixels for a cell, so that the strips of colour can be thin.
  const cell = Math.ceil(400 / n);
  const strip = Math.round(cell * n * 0.025);
  const margin = Math.round(strip * 1.4);
  const side = margin + cell * n;
  const tell = ({ offsetX, offsetY, target }) => {
    const at = (offset) => Math.floor(((offset / target.clientWidth) * side - margin) / cell);
    const [i, j] = [at(offsetY), at(offsetX)];
    if (!(i in seats && j in seats)) return [];
    const names = [i, j].map((k) => nameAt(scene, seats[k]));
    return [...names, `Together in ${percent(shares[i * n + j])} of classifications`];
  };
  const canvas = element("canvas", {
    class: "heatmap",
    width: side,
    height: side,
    role: "img",
    "aria-label": "Co-assignment of members",
    ...tooltip(tell),
  });
  const pen = canvas.getContext("2d");
  pen.putImageData(shade(shares, n, cell), margin, margin);
  seats.forEach((seat, i) => {
    pen.fillStyle = scene.colouring.colourOf(seat);
    pen.fillRect(margin + cell * i, 0, cell, strip);
    pen.fillRect(0, margin + cell * i, strip, cell);
  });
  return canvas;
}

function shade(shares, n, cell) {
  const [never, always] = [[245, 245, 242], [29, 35, 48]];
  const image = new ImageData(cell * n, cell * n);
  for (let y = 0, at = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++, at += 4) {
      const share = shares[Math.floor(y / cell) * n + Math.floor(x / cell)];
      for (let c = 0; c < 3; c++) image.data[at + c] = never[c] + share * (always[c] - never[c]);
      image.data[at + 3] = 255;
    }
  }
  return image;
}

function heatmapLimits({ member, family }, { seats }) {
  const limits = [
    seats.length < member.length &&
      `${thousands(seats.length)} of ${counted(member.length, "member")} are shown, evenly spaced.`,
    family.labels.length < family.nDistinct &&
      `Only the ${family.labels.length} most frequent classifications are counted.`,
  ];
  return limits.filter(Boolean).join(" ");
}
