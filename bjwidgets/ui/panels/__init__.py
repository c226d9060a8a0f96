"""What the drawer can show."""
