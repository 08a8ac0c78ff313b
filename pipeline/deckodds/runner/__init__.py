"""From a job to its answers: planning, tasks, Dask and kept work."""
