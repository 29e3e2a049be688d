"""Cells as people and sites write them -> text, stars, dates, tiers and sources."""
