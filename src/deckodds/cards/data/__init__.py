"""The stored card data of every game: one store, one downloader, and a source for each."""
