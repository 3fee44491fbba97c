"""Secret hands: what they are dealt from, what rules may do with them, and guessing at what is in them."""
