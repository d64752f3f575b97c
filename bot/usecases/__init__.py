"""What each command and button does. A use-case checks rights itself and returns a reply."""
