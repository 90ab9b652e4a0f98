"""Record the matched axes of English and Chinese, for the last lesson.

    umwe train en zh --out en-zh
    python scripts/record_axes.py en-zh

Any finished run on the two bundled languages will do.
"""

import argparse

import umwe
from umwe.analysis.lessons.axes import find_axes, write_axes

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("run")
    write_axes(find_axes(umwe.load_run(parser.parse_args().run).view()))
