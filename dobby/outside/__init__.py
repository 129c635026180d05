"""The MCP servers that the house file names, and the tools of theirs that it allows."""
