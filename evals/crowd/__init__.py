"""What real people say, scored by the calls that each sentence causes."""
