"""Home Assistant's stock sentences, which native speakers keep, as a parser.

`recognizer` matches a text against one language's sentences, and `match_frames` turns each match
into frames. Importing either loads hassil, which a house that speaks only English does without.
"""
