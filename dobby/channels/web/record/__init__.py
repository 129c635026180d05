"""The record's pages: the list, its export, and one command's three records."""
