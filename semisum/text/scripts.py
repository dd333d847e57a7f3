"""The scripts that are written without spaces, as parts of the `regex` module's classes."""

HAN = r"\p{Han}"
KANA = r"\p{Hiragana}\p{Katakana}"
SOUTHEAST_ASIAN = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED = HAN + KANA + SOUTHEAST_ASIAN

# Signs that Chinese and Japanese share, which belong to no script.
FULL_WIDTH_SIGNS = r"\u3000-\u303f\u30fb\u30fc\uff00-\uffef"
