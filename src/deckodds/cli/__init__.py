"""The command: gathers a request, shows an answer, and does no arithmetic."""
