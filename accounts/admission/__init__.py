"""Who gets in: by invitation, by approval, and what a members-only site shows to everyone else."""
