"""The compiled game. All of it runs inside Numba, on the records of `layout` and `state`."""
