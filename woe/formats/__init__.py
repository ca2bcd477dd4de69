"""Readers of documents and writers of facts."""
