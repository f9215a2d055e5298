"""What people have said of themselves: facts over time, and the graph that they make."""
