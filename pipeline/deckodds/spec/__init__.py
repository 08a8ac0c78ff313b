"""Job files: YAML in, a checked and frozen job with its points out."""
