"""What the questions that play games share."""
