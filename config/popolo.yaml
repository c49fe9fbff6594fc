# Finland's Eduskunta from 2007 to 2014, as an example of data in the Popolo standard. Save the
# sittings and people.json from github.com/tmtmtmtm/eduskunta-popolo in the folder below.
datasets:
  eduskunta:
    source: popolo
    title: Parliament of Finland
    credit: Eduskunta, by way of github.com/tmtmtmtm/eduskunta-popolo
    path: ../data/popolo
    parties:  # The files have only ids.
      kd: Christian Democrats
      kesk: Centre
      kok: National Coalition
      m11: Change 2011
      ps: Finns
      r: Swedish People's Party
      sd: Social Democrats
      vas: Left Alliance
      vihr: Greens
      vr: Left Group
    party_colours:
      Centre: "#349a2b"
      Christian Democrats: "#7851a9"
      Finns: "#e8c400"
      Greens: "#61bf1a"
      Left Alliance: "#f00a64"
      National Coalition: "#006288"
      Social Democrats: "#e11931"
      Swedish People's Party: "#f0a53c"
    no_party: [emus, eyrt]  # groups of one
