from umwe.ui.common.choices import choose_section
from umwe.ui.common.frame import page
from umwe.ui.learn.methods import show_failure, show_hubs, show_routes
from umwe.ui.learn.training import show_game, show_problem, show_refinement

LESSONS = {
    "1. The problem": show_problem,
    "2. The game": show_game,
    "3. Refinement": show_refinement,
    "4. Hubs": show_hubs,
    "5. Pivot, direct, joint": show_routes,
    "6. When it fails": show_failure,
}

with page("Learn"):
    lesson = choose_section(list(LESSONS), "lesson")
    LESSONS[lesson]()
