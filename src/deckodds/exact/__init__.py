"""Goal to Fraction. `odds.chances` is the way in; docs/architecture.md has the method."""
