"""The calculator in a browser and its HTTP API: a door, which does no arithmetic."""
