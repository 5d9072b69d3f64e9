import sys

from harness import ROOT

QSTONE = [sys.executable, str(ROOT / "clients/python/qstone")]
