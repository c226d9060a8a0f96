"""The widgets that show what the learner knows, under Practice and Chart."""
