"""Stuck Assist: the earlier idea that is most likely missing, and why Buddy thinks so."""
