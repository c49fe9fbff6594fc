// A colouring sorts one window's members into groups. Members are known by their seat number.
// It has a `title`, each seat's group in `groupOf`, and `groups`: a Map to {name, colour, detail}.

function byBloc(view, detail) {
  const describe = (bloc) => ({ ...view.blocs[bloc], detail: view.hasParties && detail.makeup[bloc] });
  return { ...colouring("Blocs", detail.bloc, describe), showsDoubt: true };
}

function byParty(view, detail) {
  const order = range(detail.party.length).sort((a, b) => detail.party[a] - detail.party[b]);
  return { ...colouring("Parties", detail.party, (party) => view.parties[party]), order };
}

function byClassification(view, detail, rank) {
  const classOf = [...detail.family.labels[rank]].map((letter) => letter.charCodeAt(0));
  const spare = new Set([...view.palette.hues, ...view.palette.greys]);
  const classes = new Map();
  for (const [label] of tally(classOf)) {
    const seats = range(classOf.length).filter((seat) => classOf[seat] === label);
    // The largest class in a bloc keeps the bloc's colour.
    const wish = view.blocs[tally(seats.map((seat) => detail.bloc[seat]))[0][0]].colour;
    const name = `Class ${classes.size + 1}`;
    classes.set(label, { name, colour: spare.delete(wish) && wish, detail: makeup(view, detail, seats) });
  }
  const unused = spare.values();
  for (const group of classes.values()) group.colour ||= unused.next().value ?? view.palette.greys[0];
  return colouring(`Classification ${rank + 1}`, classOf, (label) => classes.get(label));
}

function byCore(view, detail, core) {
  const inside = new Set(core.seats);
  const groups = [
    { name: "In the core", colour: view.palette.hues[6], detail: view.hasParties && core.makeup },
    { name: "Others", colour: view.palette.greys[2] },
  ];
  const groupOf = range(detail.member.length).map((seat) => Number(!inside.has(seat)));
  return colouring(`A core of ${counted(inside.size, "member")}`, groupOf, (group) => groups[group]);
}

function colouring(title, groupOf, describe) {
  const sizes = tally(groupOf);
  const groups = new Map(sizes.map(([group, size]) => [group, { ...describe(group), size }]));
  return { title, groupOf, groups, colourOf: (seat) => groups.get(groupOf[seat]).colour };
}

function makeup(view, detail, seats) {
  const parties = tally(seats.map((seat) => view.parties[detail.party[seat]].name));
  return view.hasParties && parties.map((entry) => entry.join(" ")).join(", ");
}
