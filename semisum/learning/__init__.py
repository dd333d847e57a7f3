"""From text and answers to scores, summaries and suggestions."""
