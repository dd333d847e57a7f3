"""Files: documents in, labels in and out, and summaries out."""
