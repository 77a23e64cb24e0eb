"""The exact part of a report, for the games other than Magic."""
