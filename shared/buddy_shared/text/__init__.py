"""Rules about text that more than one service must apply in the same way."""
