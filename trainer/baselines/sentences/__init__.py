"""Chakraborty, Kim and Sudhir (2019): one attribute and one score for each sentence."""
