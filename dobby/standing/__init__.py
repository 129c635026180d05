"""What schedules and watches share: a name, an author, a history, and who may change them."""
