"""Standing watches. They read the latest readings, the record and the clock, and never act."""
