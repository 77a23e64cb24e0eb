"""What is printed on cards."""
