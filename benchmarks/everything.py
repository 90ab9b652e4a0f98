"""Time every feature, through the command line, Python and the app, small and large.

Arguments go to speed.py. The large part needs UMWE_LARGE.
"""

import os
import subprocess
import sys
from pathlib import Path


def main() -> None:
    parts = [["speed.py", *sys.argv[1:]], ["clicks.py"], ["classroom.py"], ["scaling.py"]]
    for script, *arguments in parts + [["large.py"]] * ("UMWE_LARGE" in os.environ):
        print(f"\n{script}", flush=True)
        subprocess.run([sys.executable, Path(__file__).with_name(script), *arguments], check=True)


if __name__ == "__main__":
    main()
