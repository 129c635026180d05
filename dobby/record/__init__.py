"""The PostgreSQL record. All of Dobby's SQL is here."""
