"""Worked examples to start from."""

from dataclasses import dataclass

from bayesss.inputs.beliefs import Counts, MostLikely
from bayesss.inputs.design import Design, Herds
from bayesss.inputs.distributions import Beta, Uniform
from bayesss.inputs.loss import Loss
from bayesss.inputs.target import Decision, Target
from bayesss.planning.plan import Plan


@dataclass(frozen=True, kw_only=True)
class Example:
    """A plan, what its `source` gives, and what is `assumed` by us to complete it."""

    name: str
    plan: Plan
    source: str
    assumed: str


PAPER = Plan(prior=Beta(2, 10), loss=Loss("quadratic", ratio=2))
EXAMPLES = (
    Example(
        name="The paper's example",
        plan=PAPER,
        source="Stüger, Asymmetric Loss Functions and Sample Size Determination: A Bayesian "
        "Approach, Table 2: prior Beta(2, 10), ratio 2, width 10 points (±5), 95%.",
        assumed="Our assumption: quadratic loss, under which the table's sizes reproduce.",
    ),
    Example(
        name="Bovine brucellosis",
        plan=Plan(
            prior=MostLikely(0.15, "below", 0.30),
            sensitivity=0.94,
            specificity=0.88,
            target=Target(length=0.06),
        ),
        source="R package epiR, example of epi.sssimpleestb: prevalence 15%, width 6 points (±3), "
        "complement fixation test with sensitivity 94% and specificity 88%.",
        assumed="Our assumption: 95% sure that the prevalence is below 30%.",
    ),
    Example(
        name="Johne's disease ELISA",
        plan=Plan(
            prior=MostLikely(0.35, "below", 0.70),
            sensitivity=0.30,
            specificity=0.96,
            target=Target(length=0.2),
        ),
        source="R package epiR, diagnostic tests vignette: sensitivity 30%, specificity 96%. "
        "Its 26 positives among 200 cows point to a true prevalence of 35%.",
        assumed="Our assumptions: 95% sure that the prevalence is below 70%, and a width of "
        "20 points (±10).",
    ),
    Example(
        name="SARS-CoV-2 serology",
        plan=Plan(
            prior=MostLikely(0.01, "below", 0.05),
            sensitivity=Counts(103, 122),
            specificity=Counts(399, 401),
            target=Target(length=0.025),
        ),
        source="Gelman and Carpenter (2020): the test found 103 of 122 known positives and "
        "cleared 399 of 401 known negatives.",
        assumed="Our assumptions: a prevalence of most likely 1%, 95% sure to be below 5%, and a "
        "width of 2.5 points (±1.25).",
    ),
    Example(
        name="Free herds",
        plan=Plan(
            sensitivity=0.95,
            design=Design(herds=Herds(sampled=31, within=0.1)),
            decision=Decision(0.01, assumed=0),
        ),
        source="R package epiR, example of rsu.sssep.rs2st: 95% confidence of finding the disease "
        "if 1% of herds have it in 10% of their cows, with a sensitivity of 95% and no false "
        "positives. It gives 314 herds of 31 cows, taking the herd sensitivity as 95%. 31 cows "
        "give 95.5%, which saves one herd.",
        assumed="Our assumption: a neutral prior.",
    ),
    Example(
        name="Malaria sites",
        plan=Plan(design=Design(cluster_size=30, icc=0.05), decision=Decision(0.05, assumed=0.1)),
        source="R package DRpower, tutorial on designing a study: 80% power to show that pfhrp2/3 "
        "deletions are above 5% if they are at 10%, with an ICC of 0.05. It gives 10 sites of 30, "
        "by the posterior probability alone and with the ICC estimated from the results.",
        assumed="Our assumptions: the ICC is known, and false alarms at exactly 5% are also kept "
        "to 1 in 20, which takes more sites.",
    ),
    Example(
        name="Porcine cysticercosis (out of reach)",
        plan=Plan(
            prior=Beta(1, 1),
            sensitivity=Uniform(0.6, 1),
            specificity=Uniform(0.75, 1),
            target=Target(length=0.1),
        ),
        source="R package prevalence, example of truePrev: a flat prior, sensitivity anywhere "
        "from 60% to 100% and specificity from 75% to 100%.",
        assumed="Our assumption: a width of 10 points (±5).",
    ),
)
