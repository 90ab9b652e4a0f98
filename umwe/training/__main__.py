"""Starts the trainer process of `process.py`."""

import gc

if __name__ == "__main__":
    gc.disable()  # Collections would take a sixth of the time that importing torch does.
    from umwe.training.process import main

    gc.freeze()
    gc.enable()
    main()
