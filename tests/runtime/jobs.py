"""Jobs for the worker processes, which import them by name."""

import os

from bayesss.dashboard.runtime.workers import report


def endless():
    report(0.5)
    while True:
        pass


def crash():
    os._exit(1)
