"""Learn: short lessons on how languages are aligned, each with one figure to handle."""

from umwe.ui.common.frame import page
from umwe.ui.components import add_style
from umwe.ui.learn.course import show_course

with page("Learn"):
    add_style("learn/page.css")
    show_course()
