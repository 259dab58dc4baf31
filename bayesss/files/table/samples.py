"""A template, a blank table to type into, and an example. Their numbers are invented."""

from bayesss.files.table.grid import Grid

TEMPLATE = """\
region,tested,positive,sensitivity,specificity,population
Example A,200,26,,,
Example B,60,3,95%,99%,400
"""

_HEADER = TEMPLATE.splitlines()[0].split(",")
BLANK = Grid({1: _HEADER, 2: [""] * len(_HEADER)})

EXAMPLE = """\
region,tested,positive
Highlands,240,31
Lakes,180,9
River Valley,320,71
Northern Plains,150,5
Coast,410,37
Islands,45,0
Border,95,29
Capital,600,24
"""
