"""Turn facts into a knowledge base: the Assessor, Resolver, the store, queries and export."""
