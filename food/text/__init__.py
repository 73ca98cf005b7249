"""This package normalises text, finds phrases in it and spells it in pinyin. It knows nothing of the dictionary."""
