"""The chances at which the network's claims change a reading.

Each trades needless questions against misreadings. They were chosen on the held-out sets.
"""

from pbem.reader.weighing.support import Support

# An order with any figure below its bar is asked about.
DISPUTED = Support(gist=0.35, details=0.2, name=0.2, tally=0.1)
DISPUTED_BEFORE_TALK = Support(gist=0.8, details=0.6, name=0.2, tally=0.4)

# A plan with every figure at its bar is an order: one that the grammar left in doubt, or did not see.
CONFIRMED = Support(gist=0.9, details=0.8, name=0.5, tally=0.5)
UNAIDED = Support(gist=0.95, details=0.9, name=0.5, tally=0.8)
CERTAIN = Support(gist=0.99, details=0.9, name=0.5, tally=0.9)  # where the grammar does not know the verb
RIVAL = 0.3  # a question stays if two of its readings are so likely

# Of two claims: that the message has an unclear order, and that it has an order which the reading does not meet.
CLEAR_ENOUGH_TO_SETTLE = 0.3
CLEAR_ENOUGH_TO_DROP, MET_ENOUGH_TO_DROP = 0.03, 0.04
EARNEST = 0.2  # a question on words that only an order would use is dropped at this share of those bars
UNCLEAR, UNMET = 0.4, 0.45
UNCLEAR_ALONE, UNMET_ALONE = 0.1, 0.15  # where the reading has no order at all
UNMET_SET_ASIDE = 0.7  # in a clause that the grammar reads as a denial, a condition or a plan for later
