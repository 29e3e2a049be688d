"""absa-train fit and suggest: a new pack from a shipped one and the user's own labels."""
