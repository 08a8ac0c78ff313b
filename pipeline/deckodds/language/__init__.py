"""The expression language: text in, circuit out."""
