"""Text is normalised, segmented and spelt in pinyin here."""
