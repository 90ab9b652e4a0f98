"""The version of umwe, which every run records."""

VERSION = "0.2.0"
