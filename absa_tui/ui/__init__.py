"""The terminal app. Nothing heavy is imported until the first frame is on screen."""
