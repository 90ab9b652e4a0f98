"""The run folder and the workspace; launching, watching and stopping a trainer."""
