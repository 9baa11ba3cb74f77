"""Table talk before the play: estimates, a side's contract, and misdeals."""
