"""The calculator's pages."""
