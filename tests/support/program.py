"""Runs the ridgewarp program in a temporary folder."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Optional

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RIDGEWARP_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "ridgewarp"
SANITIZERS = os.environ.get("RIDGEWARP_SANITIZE", "")


class ProgramTest(unittest.TestCase):
    """Each test gets an empty `folder`. A `line` is what follows `ridgewarp` in a shell."""

    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory(prefix="ridgewarp-")
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)

    def ridgewarp(self, line: str, status: int = 0, environment: Optional[dict[str, str]] = None
                  ) -> "subprocess.CompletedProcess[bytes]":
        """Runs the program, with additions to the environment, and checks its exit status."""
        result = subprocess.run([str(PROGRAM), *shlex.split(line)], cwd=self.folder, timeout=600,
                                env={**os.environ, **(environment or {})},
                                stdin=subprocess.DEVNULL, capture_output=True, check=False)
        self.assertEqual(result.returncode, status,
                         f"ridgewarp {line}\n{result.stderr.decode(errors='replace')}")
        return result

    def output(self, line: str) -> str:
        return self.ridgewarp(line).stdout.decode()

    def json(self, line: str) -> Any:
        return json.loads(self.output(line + " --json"))

    def fingerprint(self, line: str) -> str:
        return str(self.json(f"stats {line} --backend cpu")["fingerprint"])

    def contents(self) -> dict[str, Optional[bytes]]:
        """Everything under the folder, by relative name; None stands for a folder."""
        return {str(path.relative_to(self.folder)): path.read_bytes() if path.is_file() else None
                for path in self.folder.rglob("*")}

    def assert_refused(self, line: str, *phrases: str) -> None:
        """Checks for exit 2, one line that holds each phrase, and no change to any file."""
        before = self.contents()
        result = self.ridgewarp(line, status=2)
        message = result.stderr.decode(errors="replace")
        self.assertRegex(message, r"\Aridgewarp: [^\n]+\n\Z")
        for phrase in phrases:
            self.assertIn(phrase, message)
        self.assertEqual(result.stdout, b"")
        self.assertEqual(self.contents(), before)
