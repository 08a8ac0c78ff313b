"""The compiled loops. Importing any module here loads Numba, so the engines do it only when they must."""
