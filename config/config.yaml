# The bundled example. `hemicycle init` writes a config that explains every setting.
datasets:
  senate109:
    title: 109th US Senate
    path: ../resources/senate109.csv.gz
    credit: Keith Poole and Jeffrey Lewis (Voteview), by way of Simon Jackman's pscl package
    window: {length: 1 month}
    party_colours: {Democrat: "#0072b2", Republican: "#d55e00"}
    positions: {right: [Republican]}
