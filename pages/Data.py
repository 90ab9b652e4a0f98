import streamlit as st

from umwe.ui.common.choices import choose_section
from umwe.ui.common.frame import page
from umwe.ui.common.rights import full_rights
from umwe.ui.data.adding import show_add, show_download, show_import, show_library
from umwe.ui.data.export import show_export
from umwe.ui.data.runs import show_runs

SECTIONS = {
    "Add a file": show_add,
    "Download": show_download,
    "Import results": show_import,
    "Export": show_export,
    "Runs": show_runs,
}

with page("Data"):
    if full_rights():
        SECTIONS[choose_section(list(SECTIONS))]()
    else:
        st.info("Only the host can add, download or export data. These vectors come with umwe.")
        show_library()
