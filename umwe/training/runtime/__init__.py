"""What the algorithms run on: devices, threads, CUDA graphs and the optimiser."""
