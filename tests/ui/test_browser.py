"""The app as a user meets it: installed from the wheel, in Chromium."""


import pytest

pytestmark = pytest.mark.browser
