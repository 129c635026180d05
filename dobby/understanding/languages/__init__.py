"""What Dobby reads in German, French, Spanish and Dutch, beyond the stock sentences.

Each language is one module of templates, in the shape of `phrasing.Phrasing`.
"""
