"""Finding a word's best translations exactly, without computing every score exactly.

Start at `retriever.py`. It scans a language in 8-bit integers (`rounding.py`, `index.py`), and
charges each target a penalty for being a hub (`penalties.py`). Lower bounds (`cells.py`) stand in
for the penalties of all targets but the few that could win. `two_way.py` shares the scans between
a pair's two directions.
"""
