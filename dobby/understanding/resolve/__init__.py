"""Resolvers: from frames to intents. Only here are names, places, times and amounts bound."""
