"""Draws the lessons in their order: the row that chooses one, the lesson itself, and Next."""

from collections.abc import Callable

import streamlit as st

from umwe.core.choices import Pair
from umwe.data.bundled import PAPER_LANGUAGES
from umwe.data.languages import language_name
from umwe.ui.common.choices import choose_one, choose_section, keep, recall
from umwe.ui.common.frame import headline, link_to, meanwhile
from umwe.ui.components import mount
from umwe.ui.learn import axes, failure, game, hubs, refinement, routes, shapes
from umwe.ui.learn.lesson import Lesson

LESSONS_ON_A_PAIR: dict[str, Callable[[Pair], Lesson]] = {
    "1. Shapes": shapes.lesson,
    "2. Two players": game.lesson,
    "3. Refinement": refinement.lesson,
    "4. Hubs": hubs.lesson,
    "5. Many languages": routes.lesson,
}
OTHER_LESSONS: dict[str, Callable[[], Lesson]] = {
    "6. Failure": failure.lesson,
    "7. Chinese": axes.lesson,
}
NAMES = [*LESSONS_ON_A_PAIR, *OTHER_LESSONS]


def show_course() -> None:
    """Draw the chosen lesson. Lessons use the demo runs, whichever run the header shows."""
    if asked := recall("lesson"):  # A link finds its lesson by the number, whatever the name was.
        keep("lesson", next((name for name in NAMES if name[0] == asked[0]), None))
    with st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
        name = choose_section(NAMES, "lesson")
        pair = _choose_pair() if name in LESSONS_ON_A_PAIR else None
    with st.spinner("Preparing the lesson"):
        lesson = _build(name, pair)
    headline(lesson.title, lesson.opening)
    about = f"{lesson.title}. From umwe's lesson {name}."
    mount(f"learn/{lesson.script}", f"figure-{name[0]}", lesson.data | {"about": about})
    with st.container(key="takeaway", horizontal=True, vertical_alignment="center"):
        st.markdown(lesson.takeaway, width="stretch")
        if name == NAMES[-1]:
            link_to("Train", "Now train your own")
        else:
            following = NAMES[NAMES.index(name) + 1]
            st.button("Next", type="primary", on_click=keep, args=("lesson", following), width=110)
            meanwhile(lambda: _build(following, pair))


def _build(name: str, pair: Pair | None) -> Lesson:
    if name in OTHER_LESSONS:
        return OTHER_LESSONS[name]()
    assert pair
    return LESSONS_ON_A_PAIR[name](pair)


def _choose_pair() -> Pair:
    """Draw the two languages, which are the selection's own wherever the demo has them."""

    def choose(label: str, key: str, options: list[str]) -> str:
        return choose_one(
            label, key, options, format_func=language_name, label_visibility="collapsed", width=140
        )

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        source = choose("From", "from", list(PAPER_LANGUAGES))
        st.markdown("into", width="content")
        target = choose("Into", "to", [code for code in PAPER_LANGUAGES if code != source])
    return source, target
