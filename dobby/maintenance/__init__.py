"""What keeps a house running for years: nightly backups, and the doctor."""
