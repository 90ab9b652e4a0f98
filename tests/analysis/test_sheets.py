import csv
import io

import pandas as pd
from hypothesis import example, given
from hypothesis import strategies as st

from umwe.analysis.sheets import to_csv


@given(st.lists(st.text('a=+,"\r\n '), min_size=1, max_size=4))
@example(["fine\r=2+2"])
def test_any_note_stays_one_cell_of_one_row_and_is_no_formula(notes):
    text = to_csv(pd.DataFrame({"word": "dog", "note": notes}))
    _, *rows = csv.reader(io.StringIO(text, newline=""))
    assert [[word, note.removeprefix("'")] for word, note in rows] == [["dog", x] for x in notes]
    assert not any(note.lstrip().startswith(("=", "+")) for _, note in rows)


def test_a_table_with_notes_reads_back_with_its_own_rows_and_number_types():
    table = pd.DataFrame({"errors": [3, 4]}, pd.Index(["hub", "name"], name="cause"))
    text = to_csv(table, ["Run demo, seed 6.", "Provisional."])
    back = pd.read_csv(io.StringIO(text), index_col="cause")
    assert back.pop("about this table")["hub"] == "Run demo, seed 6. Provisional."
    pd.testing.assert_frame_equal(back, table)
