"""One module a question: a typed request in, a typed answer out."""
