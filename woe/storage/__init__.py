"""Reading and writing files safely: compression, atomic output, manifests."""
