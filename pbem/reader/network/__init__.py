"""A second reader: a small network, learnt from labelled messages, that gives the chance of each order."""
