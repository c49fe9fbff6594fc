"""Every threshold of the method. docs/blocs.md says on which chambers they were set."""

SEPARATION = 0.03
"""Two groups are different blocs from this separation on."""
FULL_SIZE = 25
"""A smaller group must lie further off to be a bloc, and not a wing. It is at least a tenth of the
chamber, and at most half."""
LEAST_GAP = 0.1
"""Groups that shade into each other count as having this gap, so that far ends are still apart."""
SURE = 2.5
"""Standard errors by which telling two groups apart must improve the prediction of ballots."""
OFTEN = 0.005
"""A wing votes apart in this share of the roll calls or more. Among thousands, much is sure."""
HANDFUL = 0.05
"""Even where absence is a position, it makes no bloc of less than this share of the members."""
LOYAL = 0.6
"""A bloc's members follow its line on at least this share of their ballots."""
SITTING_WEIGHT = 4
"""One sitting's roll calls hang together, so they count as this many at most."""
EVIDENCE = 10
"""The log likelihood ratio that a member's change needs."""
GROUP_EVIDENCE = 7
"""What a group's needs. There are some twenty times fewer groups to raise a false alarm."""
MIN_SITTINGS = 8
"""What comes before a change, and what comes after it, must each show in this many sittings."""
MIN_DAYS = 60
"""They must also each last this long, or else one bill could make a change."""
LASTING = 365
"""Days. A change that is undone sooner was an episode, and a drift needs as long on either side."""
JUMP = 0.4
"""How much more often a mover must side with their new bloc than before."""
MIN_CROWD = 3
"""So many movers between the same blocs at the same time are also an event."""
MARGIN = 2
"""In a split or merger, separation passes from under to over its threshold by this factor."""
ABRUPT = 0.6
"""The share of a change that must happen close to its day. A steady drift reaches a third."""
RENEWAL = 0.15
"""If this share of the seats changes hands between two sittings, there was an election."""
KINSHIP = 0.25
"""The least overlap, by Jaccard's index, for a bloc to continue one from before an election."""
