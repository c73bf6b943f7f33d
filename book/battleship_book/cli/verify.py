"""`battleship verify`."""

import argparse
import json

from battleship.core.errors import counted
from battleship.core.rules import Rules
from battleship.verify import FaultReport, Finding, trials, verdicts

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


def run(args: argparse.Namespace, rules: Rules) -> int:
    judged = []
    for finding in verdicts(None if rules == Rules() else rules):
        judged.append(finding)
        if not args.json:
            _print_finding(finding)
    checks = sum(finding.checks for finding in judged)
    wrong = sum(len(finding.disagreements) for finding in judged)
    if not args.json:
        claims, failures = counted(len(judged), "claim"), counted(wrong, "disagreement")
        print(f"\n{counted(checks, 'check')} of {claims}: {failures}.")

    # While a claim fails with no fault planted, every fault would seem to be caught.
    tried = list(trials()) if args.mutate and not wrong else []
    ok = not wrong and all(trial.caught_by for trial in tried)
    if args.json:
        report = {"ok": ok, "checks": checks, "claims": [finding._asdict() for finding in judged]}
        if args.mutate:
            report["faults"] = [trial._asdict() for trial in tried]
        print(json.dumps(report))
    elif args.mutate:
        _print_trials(tried)
    return 0 if ok else 1


def _print_finding(finding: Finding) -> None:
    word = "FAIL" if finding.disagreements else "ok"
    print(f"{word:4} {finding.checks:4}  {finding.claim}", flush=True)
    for line in finding.disagreements[:_MOST_SHOWN]:
        print(f"{'':11}{line}")
    if len(finding.disagreements) > _MOST_SHOWN:
        print(f"{'':11}and {len(finding.disagreements) - _MOST_SHOWN} more")


def _print_trials(tried: list[FaultReport]) -> None:
    if not tried:
        print("No faults were planted: the claims must hold first.")
        return
    print()
    for trial in tried:
        print(f"{'caught' if trial.caught_by else 'MISSED'}  {trial.module}: {trial.fault}")
        print(f"{'':10}{trial.evidence}")
    caught = sum(bool(trial.caught_by) for trial in tried)
    print(f"\n{caught} of {counted(len(tried), 'planted fault')} caught.")
