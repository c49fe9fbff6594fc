// The hemicycle. A scene is {view, detail, colouring, followed, follow}: see explorer.js.

function drawSeating(scene) {
  const { view, detail, colouring } = scene;
  const { places, radius } = detail.seats;
  const seats = (colouring.order ?? range(places.length)).map((seat, place) => {
    const doubtful = colouring.showsDoubt && detail.confidence[seat] < view.sure;
    const [x, y] = places[place];
    return memberDot(scene, [seat], { cx: x, cy: -y, r: radius }, doubtful);
  });
  const caption = (y, text, more) => element("text", { transform: "scale(.01)", y, ...more }, text);
  const frame = { class: "seating", viewBox: "-1.02 -1.02 2.04 1.06", role: "img" };
  return element(
    "svg",
    { ...frame, "aria-label": `Seats: ${colouring.title}` },
    seats,
    caption(-11, thousands(seats.length), { class: "total" }),
    caption(-1, "members"),
  );
}

/** A circle for one member, or for several who voted alike. */
function memberDot(scene, seats, geometry, doubtful = false) {
  const { detail, colouring, followed, follow } = scene;
  const dot = element("circle", {
    ...geometry,
    fill: tally(seats.map(colouring.colourOf))[0][0],
    onclick: () => follow(detail.member[seats[0]]),
    ...tooltip(() => tellSeats(scene, seats)),
  });
  dot.classList.toggle("doubtful", Boolean(doubtful));
  dot.classList.toggle("followed", seats.some((seat) => detail.member[seat] === followed));
  return dot;
}

function tellSeats(scene, seats) {
  const { view, detail } = scene;
  const [seat] = seats;
  const twins = seats.length > 1 ? ` and ${thousands(seats.length - 1)} more who voted alike` : "";
  return [
    nameAt(scene, seat) + twins,
    view.hasParties && `Party: ${twins ? makeup(view, detail, seats) : view.parties[detail.party[seat]].name}`,
    `Bloc: ${view.blocs[detail.bloc[seat]].name}`,
    `Fits it in ${percent(detail.confidence[seat])} of resamples`,
  ];
}

function nameAt({ view, detail }, seat) {
  return view.members[detail.member[seat]].name;
}

function listGroups({ colouring }) {
  return [...colouring.groups.values()].map(({ name, colour, size, detail }) =>
    element("li", {}, element("b", {}, thousands(size)), mark(colour), name, detail ? note(detail) : ""),
  );
}
