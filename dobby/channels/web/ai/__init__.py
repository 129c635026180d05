"""The AI's routes and pages: the switch and the bill, reviews, trust and memory."""
