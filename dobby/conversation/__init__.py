"""From what somebody says to Dobby's reply. Start with `pipeline.py`."""
