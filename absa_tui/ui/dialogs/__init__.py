"""What opens over a screen to ask or show one thing."""
