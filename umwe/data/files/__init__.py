"""Opening users' files, and writing ours so that no reader sees half of one."""
