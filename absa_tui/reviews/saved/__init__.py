"""What the user has told the app about their files: column choices and the sites table."""
