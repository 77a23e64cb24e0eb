"""Records in plain memory, the compiler and the loader: all that knows Numba."""
