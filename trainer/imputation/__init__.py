"""Learning what silence means: the paper's tables, the calibration and the rating predictor."""
