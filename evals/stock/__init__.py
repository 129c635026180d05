"""Scoring the stock sentences by the tests of the project that keeps them, OHF-Voice/intents."""
