"""The parts of `gdlab grade`, from reading an export to writing the pages."""
