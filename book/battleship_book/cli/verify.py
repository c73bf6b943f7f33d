"""`battleship verify`."""

import argparse

from battleship.core.errors import counted
from battleship.core.rules import Rules
from battleship.verify import FaultReport, Finding, trials, verdicts

from .report import Report

HELP = (
    "check the book's exact claims against a second engine;"
    " rule settings add checks of placements, guarantees and answers under those rules"
)
_MOST_SHOWN = 5  # disagreements to a claim; JSON has them all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mutate",
        action="store_true",
        help="then plant faults one by one, and fail unless each is caught",
    )


def run(args: argparse.Namespace, rules: Rules) -> Report:
    judged = []
    for finding in verdicts(None if rules == Rules() else rules):
        judged.append(finding)
        if not args.json:
            _print_finding(finding)
    checks = sum(finding.checks for finding in judged)
    wrong = sum(len(finding.disagreements) for finding in judged)
    claims, failures = counted(len(judged), "claim"), counted(wrong, "disagreement")
    total = f"\n{counted(checks, 'check')} of {claims}: {failures}."
    data = {"ok": not wrong, "checks": checks, "claims": [finding._asdict() for finding in judged]}
    if not args.mutate:
        return Report(total, data, status=1 if wrong else 0)
    if not args.json:
        print(total, flush=True)  # now, since planting the faults takes long
    # While a claim fails with no fault planted, every fault would seem to be caught.
    tried = [] if wrong else list(trials())
    ok = not wrong and all(trial.caught_by for trial in tried)
    data |= {"ok": ok, "faults": [trial._asdict() for trial in tried]}
    return Report(_trials_in_words(tried), data, status=0 if ok else 1)


def _print_finding(finding: Finding) -> None:
    word = "FAIL" if finding.disagreements else "ok"
    print(f"{word:4} {finding.checks:4}  {finding.claim}", flush=True)
    for line in finding.disagreements[:_MOST_SHOWN]:
        print(f"{'':11}{line}")
    if len(finding.disagreements) > _MOST_SHOWN:
        print(f"{'':11}and {len(finding.disagreements) - _MOST_SHOWN} more")


def _trials_in_words(tried: list[FaultReport]) -> str:
    if not tried:
        return "No faults were planted: the claims must hold first."
    words = ""
    for trial in tried:
        words += f"\n{'caught' if trial.caught_by else 'MISSED'}  {trial.module}: {trial.fault}"
        words += f"\n{'':10}{trial.evidence}"
    caught = sum(bool(trial.caught_by) for trial in tried)
    return f"{words}\n\n{caught} of {counted(len(tried), 'planted fault')} caught."
