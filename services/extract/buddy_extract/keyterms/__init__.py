"""The concepts of Chinese text and of speech, which models learnt from English books do not fit.

A term is a phrase that the text defines, or uses far more than the language does.
Start at `reading`.
"""
