"""This package is the one reader of what people type to refuse a food.

`tokens` cuts the words. `answers` reads a text that is a refusal as a whole, as forms and `avoid=` give it.
`sentences` finds the refusals in a text that also asks for something, as a search does.
"""
