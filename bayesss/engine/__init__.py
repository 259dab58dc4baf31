"""The numerical core. It trusts its arguments, which `bayesss.study` validates.

Everything works on many rows at once. Unless a shape is stated, an array has one entry for each
row. A chance comes with its complement (`z` and `rest`, `q` and `not_q`), since 1 - z would lose
its digits near 1.
"""
