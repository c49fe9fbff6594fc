# The European Parliament since 2019. The publisher releases everything anew each week.
# Nine votes in ten are on amendments or parts of a text; `keep: {is_main: true}` leaves them out.
datasets:
  european_parliament:
    source: howtheyvote
