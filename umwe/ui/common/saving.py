"""Saving a figure. The browser draws the PNG and the SVG, as it has the figure now."""

import html
import textwrap

import plotly.graph_objects as go
import streamlit as st

from umwe.ui.common.frame import offer_file
from umwe.ui.common.text import for_plot

BUTTONS = """
<style>
.saving button {{
  font: inherit; font-size: 14px; color: inherit; background: none; cursor: pointer; height: 2.5rem;
  padding: 0 .75rem; margin-right: .5rem; border: 1px solid #8a8f9866; border-radius: .5rem;
}}
</style>
<div class="saving" id="save-{key}" data-about="{about}">
  <button value="png">Save PNG</button><button value="svg">Save SVG</button>
</div>
<script>
document.getElementById("save-{key}").onclick = ({{target, currentTarget}}) => {{
  const chart = document.querySelector(".st-key-{key} .js-plotly-plot"), format = target.value;
  if (!format || !chart) return;
  // WebGL would be a bitmap inside the SVG.
  const data = chart.data.map(one => one.type == "scattergl" ? {{...one, type: "scatter"}} : one);
  const title = {{text: currentTarget.dataset.about, font: {{size: 11}}, x: 0.01, y: 0.97}};
  const margin = {{...chart.layout.margin, t: 70}};
  const layout = {{...chart.layout, title, margin, sliders: [], updatemenus: []}};
  const size = {{width: Math.max(chart.clientWidth, 800), height: chart.clientHeight + 60}};
  const scale = format == "png" ? 2 : 1;
  Plotly.downloadImage({{data, layout}}, {{format, scale, filename: "umwe-{key}", ...size}});
}};
</script>
"""


def offer_figure(chart: go.Figure, key: str, about: str) -> None:
    title = "<br>".join(map(for_plot, textwrap.wrap(about, 130)))

    def page() -> str:
        alone = go.Figure(chart).update_layout(
            template="plotly_white",
            title={"text": title, "font": {"size": 12}},
            height=None,
            margin={"t": 80},
        )
        return alone.to_html(config={"displaylogo": False, "scrollZoom": True}, auto_play=False)

    with st.container(horizontal=True, gap=None):
        st.html(
            BUTTONS.format(key=key, about=html.escape(title)),
            unsafe_allow_javascript=True,
            width="content",
        )
        offer_file("Save HTML", f"umwe-{key}.html", page)
