"""Bulk work in shards: the prose, ingest, build and extract jobs."""
