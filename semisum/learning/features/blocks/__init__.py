"""The default method's dense features, a block to a module. See docs/architecture.md."""

from semisum.learning.features.blocks import figures, place, structure, talk, topic, worded_like

_BLOCKS = [structure.BLOCK, talk.BLOCK, place.BLOCK, worded_like.BLOCK, topic.BLOCK, figures.BLOCK]
BLOCKS = {block.name: block for block in _BLOCKS}
