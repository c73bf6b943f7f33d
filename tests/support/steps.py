"""Read a stepper as a page would."""

from bs4 import BeautifulSoup


def steps_of(stepper):
    return BeautifulSoup(stepper._repr_html_(), "html.parser").select("li")


def sentences(stepper):
    return [step.text for step in steps_of(stepper)]


def titles(stepper):
    return [step.img["alt"] for step in steps_of(stepper)]
