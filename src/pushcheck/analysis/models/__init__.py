"""What is known of code out of sight, as data, by import path."""
