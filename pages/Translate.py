from typing import cast, get_args

import streamlit as st

from umwe.analysis.view import View
from umwe.core.choices import Finish
from umwe.ui.choices import choose_one
from umwe.ui.frame import link_to, page
from umwe.ui.pickers import choose_run
from umwe.ui.translation import choose_source, choose_word, show_candidates
from umwe.ui.verdicts import show_verdicts, warn_of_failures

with page("Translate"):
    for_word, for_source, for_run, for_finish = st.columns([4, 2, 3, 2])
    with for_run:
        run = choose_run()
    record = run.record()
    if record.state != "finished":
        st.info(f"This run is {record.state}, so it cannot translate. Choose a finished one.")
        link_to("Train", "See it on the Train page")
        st.stop()
    with for_finish:
        finish = choose_one("Finish", "finish", ["the run's own", *get_args(Finish)])
    view = View(run, cast(Finish, finish) if finish in get_args(Finish) else None)
    with for_source:
        source = choose_source(view)
    with for_word:
        word = choose_word(view, source)

    warn_of_failures(record)
    show_candidates(view, source, word, k=8)
    show_verdicts(record)
