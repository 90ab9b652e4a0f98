import threading

from umwe.core.settings.config import configure
from umwe.runs.starting import inputs


def test_very_long_vocabularies_are_read_one_at_a_time(monkeypatch):
    threads, second_has_begun = set(), threading.Event()

    def read(source, spelling, limit, counts):
        threads.add(threading.current_thread())
        if spelling.language == "de":
            second_has_begun.set()
        second_has_begun.wait(0.2)  # Time for another thread to take the second language.

    monkeypatch.setattr(inputs, "_read_input", read)
    inputs.read_inputs({"en": None, "de": None}, configure(max_vocab=2_000_000), {})
    assert len(threads) == 1
