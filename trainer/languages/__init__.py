"""Teach the English reader other languages."""
