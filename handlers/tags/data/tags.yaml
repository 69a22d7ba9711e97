# The vocabulary. A tag that you put on a paper is part of it, listed here or not. An entry may say more:
#   voice-quality:
#     description: How a voice sounds, apart from pitch and loudness
#     aliases: [phonation-type]
tags:

# Names that are never guessed or proposed, nor are their children.
rejected:

# Proposed for several papers. Decide with `papersd tags review`, or move a name to a list above.
# papersd:begin proposals
# papersd:end
