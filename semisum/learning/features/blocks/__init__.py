"""The default method's dense features, a block to a module. See docs/architecture.md."""

from semisum.learning.features.blocks import place, structure, talk, topic, worded_like

BLOCKS = {
    block.name: block
    for block in (structure.BLOCK, talk.BLOCK, place.BLOCK, worded_like.BLOCK, topic.BLOCK)
}
