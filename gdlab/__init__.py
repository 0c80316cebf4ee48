"""The course's command line: one module for each subcommand."""
