"""A second reader: a small network, learnt from labelled messages, that gives the chance of each order."""

import os

# Its matrices are so small that more threads only spin, and take memory.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
