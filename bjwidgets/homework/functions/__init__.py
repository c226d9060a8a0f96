"""What each of the fourteen functions must do, and how a student's is tried."""
