"""How `battleship mark` grows with the class: 500 students against 50, with all ten problems."""

import io
import os
import tempfile
import time
from contextlib import chdir, redirect_stdout
from pathlib import Path

from battleship_book.cli import main as command
from battleship_book.homework.course import Homework
from battleship_book.homework.questions import KINDS
from battleship_book.homework.students import Student


def seconds_to_mark(homework):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["XDG_STATE_HOME"] = folder
        Path("key.json").write_text(str(homework), "utf-8")
        Path("in").mkdir()
        for number, issue in enumerate(homework.issues):
            problems = enumerate(homework.problems(issue), 1)
            lines = [f"{n}{x}: {getattr(p, x).answer}" for n, p in problems for x in "ab"]
            name = f"{issue.student.name}_{number}_assignsubmission_file_answers.txt"
            Path("in", name).write_text("\n".join([issue.code, *lines]))
        start = time.process_time()
        with redirect_stdout(io.StringIO()) as report:
            command(["mark", "in", "--key", "key.json"])
        assert report.getvalue().count("  40  Pupil") == len(homework.issues)
        return time.process_time() - start


def main():
    homework = Homework("a seed", list(KINDS))
    issues = homework.enrol(Student(f"Pupil {n}", str(1000 + n)) for n in range(500))
    seconds_to_mark(Homework(homework.seed, homework.kinds, issues[:1]))  # imports
    few = seconds_to_mark(Homework(homework.seed, homework.kinds, issues[:50]))
    many = seconds_to_mark(homework)
    print(f"50 students: {few:.1f} s. 500 students: {many:.1f} s, or {many / few:.1f} times that.")


if __name__ == "__main__":
    main()
