"""Reading the data that runs are tested on: dictionaries, similarity sets and sentences."""
