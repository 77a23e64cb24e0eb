"""The query language and the options written in it: text in, goals over one deck's cards out."""
