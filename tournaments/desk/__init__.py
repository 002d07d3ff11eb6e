"""The organiser's desk: draws, results, corrections and printouts."""
