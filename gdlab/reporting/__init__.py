"""From a learner's notebooks to one lab report."""
