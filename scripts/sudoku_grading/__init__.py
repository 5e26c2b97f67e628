"""What the grading scripts share."""
