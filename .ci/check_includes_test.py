"""The check of includes must pass a tidy tree, and fail on each kind of fault."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path


class CheckIncludes(unittest.TestCase):
    def faults(self, *includes):
        """Each of `includes` is "SOURCE TARGET", and a TARGET that starts with a dot is relative to its source."""
        with tempfile.TemporaryDirectory() as root:
            for source, target in map(str.split, includes):
                base = Path(root, source).parent if target.startswith(".") else Path(root)
                for file, text in ((Path(root, source), f'#include "{target}"\n'), (base / target, "")):
                    file.parent.mkdir(parents=True, exist_ok=True)
                    with file.open("a") as stream:
                        stream.write(text)
            command = [sys.executable, Path(__file__).with_name("check_includes.py"), root]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 1 if result.stderr else 0)
        return result.stderr

    def test_passes_includes_that_go_one_way(self):
        includes = ("app/cli/a.cpp app/viewer/a.hpp", "app/viewer/a.hpp app/viewer/core/a.hpp")
        self.assertEqual(self.faults(*includes, "app/viewer/core/a.hpp kernels/a.hpp"), "")

    def test_fails_against_the_order(self):
        for include in (
            "app/scene/a.cpp app/api/a.hpp",
            "app/scene/a.cpp ../api/a.hpp",
            "kernels/cuda/a.cu app/base/a.hpp",
            "app/cli/a.cpp tests/a.hpp",
        ):
            self.assertRegex(self.faults(include), r":1: includes .*against the order", include)

    def test_fails_on_cycles(self):
        for includes in (
            ("app/viewer/a.hpp app/viewer/core/b.hpp", "app/viewer/core/a.hpp app/viewer/b.hpp"),
            ("kernels/a/a.hpp kernels/b/b.hpp", "kernels/b/a.hpp kernels/c/b.hpp", "kernels/c/a.hpp kernels/a/b.hpp"),
            ("kernels/a/deep/a.hpp kernels/b/b.hpp", "kernels/b/a.hpp kernels/a/b.hpp"),
        ):
            faults = self.faults(*includes)
            self.assertIn("folders include each other", faults)
            for source, target in map(str.split, includes):
                self.assertIn(f"{source}:1: includes {target}", faults)

    def test_fails_on_an_unknown_room_and_on_an_empty_tree(self):
        self.assertIn("lies in no room", self.faults("app/attic/a.cpp app/base/a.hpp"))
        self.assertIn("no sources", self.faults())


if __name__ == "__main__":
    unittest.main()
