"""The phrasebook: sentences that the household has taught Dobby, and what each means."""
