"""A voice with sound: Piper speaks, Whisper listens, and Home Assistant's pipeline joins them."""
