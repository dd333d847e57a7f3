"""What every other package builds on: documents, the corpus, answers, arrays and errors."""
