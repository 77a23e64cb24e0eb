"""The search for the best change of basic lands, by a rough count of sources."""
