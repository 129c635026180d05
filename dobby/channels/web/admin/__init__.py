"""The admin pages: the house file as forms, discovery, and who is signed in."""
