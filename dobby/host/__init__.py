"""The machine Dobby runs on: its folders, its secrets and the programs it fetches."""
