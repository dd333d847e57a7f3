"""Labels to and from other tools and other copies of semisum. See docs/labels.md."""
