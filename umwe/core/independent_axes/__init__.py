"""Aligning two languages by matching their independent axes, from geometry and frequency alone.

Independent component analysis (ICA) turns a language's space so that each axis picks out one kind
of word: foods, first names, numbers. Many such axes recur in other languages (Yamagiwa, Oyama and
Shimodaira, 2023, who match them with a dictionary). Finding a rotation thus becomes finding a
permutation of under 100 axes, which their shapes and their relations to each other give away.
"""
